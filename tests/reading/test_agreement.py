"""Every way in gives the same findings, with the shipped models."""

import json

import pandas as pd
import pytest

import phraselens as pl
from core.caseload.case import Case
from core.encoders.encoder import Encoder
from core.ranking.demos import DEMOS
from core.reading.pipeline import load_pipeline
from tests.ranking.toy import TINY
from tests.review.fake import of_case

SHORT = [post.text for demo in DEMOS for post in demo.posts]
TEXTS = [
    *list(dict.fromkeys(SHORT))[::3][:42],
    " ".join(SHORT[:30]),
    "\n\n".join(SHORT[100:130]),
    "> I want to die\n\nThat line is from the song.",
    "i wanna kms",
    "No puedo dormir y estoy muy cansada de todo esto.",
    "Мне очень тяжело сегодня, и я не могу спать.",
    "😭😭😭",
    "I don’t want to kill myself, see https://example.com/x",
]
HISTORY = pl.History.from_texts(TEXTS)


@pytest.fixture(scope="module")
def case():
    """As the page holds it."""
    of_case(case := Case(HISTORY), load_pipeline().with_stress())
    return case


def test_there_are_fifty_posts_and_some_have_several_passages():
    assert len(set(TEXTS)) == 50
    assert sum(len(text.split()) > 320 for text in TEXTS) == 2


def test_the_page_and_reading_list_agree(case):
    assert case.reading(load_pipeline()).to_dict() == pl.reading_list(HISTORY).to_dict()


@pytest.mark.parametrize("name", ["eating-disorder", "suicide-risk", TINY])
def test_the_page_and_rank_agree_down_to_the_marks(case, name):
    assert case.ranking(pl.load_ranker(name)) == pl.rank(HISTORY, name)


def test_find_signs_agrees(case):
    assert [pl.find_signs(text) for text in TEXTS] == [case.records[text].signs for text in TEXTS]


def test_analyse_agrees(case):
    table = pl.analyse(pd.DataFrame({"body": TEXTS}), text="body", phrases=False, progress=False)
    records = [case.records[text] for text in TEXTS]
    assert table.read_first.tolist() == [any(s.read_first for s in r.signs) for r in records]
    assert table.readable.tolist() == [record.stress.readable for record in records]
    scores = [record.stress.score for record in records if record.stress.readable]
    assert table.stress[table.readable].tolist() == pytest.approx(scores)


@pytest.mark.processes
def test_batch_agrees(case, cli, tmp_path):
    pd.DataFrame({"text": TEXTS}).to_csv(posts := tmp_path / "posts.csv", index=False)
    assert cli("batch", "signs", posts, "--out", tmp_path / "signs.jsonl", "--workers", 1)[0] == 0
    lines = map(json.loads, (tmp_path / "signs.jsonl").read_text().splitlines())
    assert [line["signs"] for line in lines] == [
        case.records[text].signs.to_dict()["signs"] for text in TEXTS
    ]


def test_rankers_on_the_sign_readers_encoder_cost_no_pass(monkeypatch):
    models, passes, encode = load_pipeline(), [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda *given: passes.append(given[0]) or encode(*given))
    models.read(["Tea in the garden."])
    assert passes.count(models.signs.encoder) == 1
