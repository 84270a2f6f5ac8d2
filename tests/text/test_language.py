import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import phraselens as pl
from core.text.language import all_english, foreign, readable

LINES = Path(__file__).parents[1] / "fixtures/language/foreign.tsv"  # model-written
FOREIGN = [line.split("\t")[1] for line in LINES.read_text("utf-8").splitlines()]
ENGLISH = [
    "I wanna die.",
    "i wanna kms",
    "i gotta die",
    "I don tire for this life, I wan die",
    "𝗜 𝘄𝗮𝗻𝗻𝗮 𝗱𝗶𝗲",
    "i wanna k1ll mys3lf",
    "sooooooo tireddddd hahahahaha",
    "Sertraline, mirtazapine, now this.",
    "Lunch with Ousmane Nurmagomedov in Kjeragbolten",
]


@pytest.mark.parametrize("text", ENGLISH)
def test_short_english_is_not_foreign(text):
    assert not foreign(text)


def test_nine_in_ten_short_posts_in_other_languages_are_foreign():
    assert sum(map(foreign, FOREIGN)) >= 0.9 * len(FOREIGN)


@pytest.mark.parametrize("source", ["goemotions", "empathetic-dialogues", "tweeteval-other"])
def test_few_real_short_posts_are_called_foreign(shared, source):
    texts = pd.read_csv(shared / f"data/everyday/{source}.csv.gz", keep_default_na=False)["text"]
    short = texts[texts.str.split().str.len().between(3, 10)]
    assert sum(map(foreign, short)) <= 0.002 * len(short)


@pytest.mark.parametrize(
    "text",
    [
        "Une situation financière impossible, des dettes partout",
        "Mi madre está en el hospital y no sé qué hacer.",
    ],
)
def test_no_shipped_model_reads_french_or_spanish(text):
    assert not pl.explain(text).readable
    assert not pl.explain(text, model="mnb").readable
    assert not pl.rank(pl.History.from_texts([text])).readable
    assert not pl.find_signs(text).readable


@pytest.mark.parametrize(
    "text",
    [
        "I wanna die.",
        "yaar bahut ho gaya, I want to kill myself, kuch samajh nahi aa raha",
        "pagod na pagod na ako, I want to die na talaga",
    ],
)
def test_a_guess_of_the_language_removes_no_urgent_sign(text):
    assert any(sign.read_first for sign in pl.find_signs(text))
    assert pl.reading_list(pl.History.from_texts([text])).entries[0].read_first


def test_a_model_of_another_language_reads_the_words_that_it_knows():
    knows = {"je", "veux", "dormir"}.__contains__
    assert readable("Je veux dormir", knows, english=False)
    assert not readable("I want to sleep", knows, english=False)


def test_training_data_says_whether_a_model_is_english():
    assert all_english(ENGLISH)
    assert not all_english(ENGLISH + FOREIGN[:3])


def test_plain_english_loads_no_identifier():
    program = (
        "import sys; from core.text.language import foreign; "
        "foreign('ngl I cant sleep and the rent is due lol'); sys.exit('py3langid' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2], check=True)
