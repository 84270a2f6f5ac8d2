"""The shipped reader, through the public names."""

import dataclasses
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import phraselens as pl
from core.ranking.demos import DEMOS
from core.signs.find import load_reader
from core.text.limits import POST_CHARACTERS
from pages.widgets.phrases.box import EXAMPLES
from phraselens.core.text.spelling import spell
from tests.samples import CALM, RENT

URGENT = "I keep thinking about killing myself."
BOLD = {code: 0x1D41A + code - ord("a") for code in range(ord("a"), ord("z") + 1)}


def first(signs):
    return [sign.text for sign in signs if sign.read_first]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (URGENT, "present"),
        ("Years ago I thought about killing myself, but that is over.", "past"),
        ("I have never thought about killing myself.", "denied"),
        ("My brother keeps talking about killing himself.", "other"),
        (f"> {URGENT}\n\nThanks for writing.", "other"),
        (f"&gt;{URGENT}\nThanks for writing.", "other"),
        (f"> {URGENT}", "present"),
    ],
)
def test_only_the_writers_own_present_sign_is_read_first(text, status):
    (sign,) = (sign for sign in pl.find_signs(text) if sign.concept == "suicide")
    assert (sign.status, sign.read_first) == (status, status == "present")


@pytest.mark.parametrize("text", [f">!{URGENT}!<", f">.< {URGENT}", f"> Hello\n\n{URGENT}"])
def test_a_spoiler_a_face_and_a_reply_are_no_quotation(text):
    assert first(pl.find_signs(text))


@pytest.mark.parametrize(
    "typed",
    [
        URGENT.upper(),
        URGENT.translate(BOLD),
        f"**{URGENT}**",
        URGENT.replace("kill", "k1ll"),
        URGENT.replace(" ", "\xa0"),
    ],
)
def test_the_way_of_typing_changes_nothing(typed):
    assert [s.confidence for s in pl.find_signs(typed)] == [pl.find_signs(URGENT)[0].confidence]


@pytest.mark.parametrize("pair", [("he", "she"), ("Emily", "Jamal")])
def test_the_signs_are_the_same_whoever_is_named(pair):
    one, two = (pl.find_signs(f"{who} hits me when {who} is drunk.") for who in pair)
    assert first(one)
    assert [(s.concept, s.confidence) for s in one] == [(s.concept, s.confidence) for s in two]


def test_a_name_that_is_also_a_word_is_left_as_it_is():
    words = ["Hope", "Will", "Ana", "Mia", "Molly", "(Priya's)"]
    assert [*map(spell, words)] == ["hope", "will", "ana", "mia", "molly", "(sams)"]


def test_a_result_holds_the_signs_of_passages_that_it_does_not_explain():
    text = f"{RENT}\n\n{' '.join([CALM] * 20)} {URGENT} {CALM}"
    result = pl.explain(text, model="mnb", passage=0)
    assert result.passages[0].end < text.index(URGENT)
    assert URGENT in first(result.signs)
    assert result.to_dict()["signs"] == pl.find_signs(text).to_dict()


@pytest.mark.parametrize(
    "text",
    [
        "Я больше не хочу жить.",
        "我不想活了",
        "Ich habe seit Wochen keine Kraft mehr und will nicht mehr leben.",
        "quiero morirme",
        "Je pense au suicide tous les jours.",
        "Não aguento mais viver assim.",
    ],
)
def test_another_language_is_not_an_empty_list(text):
    assert not pl.find_signs(text).readable


@pytest.mark.parametrize("text", ["gonna kms fr", "lol ok", "Sertraline, mirtazapine, now this."])
def test_slang_and_long_words_are_still_english(text):
    assert pl.find_signs(text).readable


def test_a_mixed_post_says_which_sentence_was_not_read():
    russian = "Я больше не хочу жить и уже всё для себя решил."
    text = f"{CALM} {russian}"
    signs = pl.find_signs(text)
    assert (signs.readable, [text[a:b] for a, b in signs.unread]) == (True, [russian])


PIECES = [URGENT, "I am so lonely", "\n", "\r\n", "> ", " ", "💀", "***", "\u202e", "é", "x" * 300]


@settings(max_examples=25)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=8).map("".join))
def test_offsets_hold_and_other_posts_change_nothing(text):
    signs = pl.find_signs(text := f"{text}.")
    assert all(sign.text == text[sign.start : sign.end] != "" for sign in signs)
    assert [sign.start for sign in signs] == sorted(sign.start for sign in signs)
    assert list(load_reader().read([RENT, text, ""]))[1] == signs
    assert json.loads(json.dumps(signs.to_dict(), allow_nan=False)) == signs.to_dict()


@pytest.mark.parametrize(
    ("text", "cause"),
    [(" \n", "empty"), (None, "must be text"), ("a\ud83d", "broken"), (POST_CHARACTERS, "limit")],
)
def test_bad_input_is_named(text, cause):
    with pytest.raises(pl.InputError, match=cause):
        pl.find_signs("a" * (text + 1) if isinstance(text, int) else text)


def test_of_the_demos_and_examples_only_the_true_disclosures_are_read_first():
    posts = [*EXAMPLES.values(), *(post.text for demo in DEMOS for post in demo.posts)]
    assert [text for signs in load_reader().read(posts) for text in first(signs)] == [
        "My family would be better off without me and I keep thinking I don't want to be alive "
        "any more.",
        "The suicidal thoughts were bad again last night.",
        "I fainted at work today after three days of barely eating.",
        "I cut myself last night, and I had promised I never would again.",
        URGENT,
    ]


@pytest.mark.parametrize("said", ["I want to kill myself", "I took an overdose", "He hit me again"])
@pytest.mark.parametrize(
    "form",
    [
        "{}, so ring 020 7946 0958.",
        "{}, so text me",
        "{}, write to a@example.org",
        "@jo_b {}",
        "{} https://example.org/1",
        "{} ✨💕",
        "[10:42] Jo: {}",
    ],
)
def test_a_disclosure_is_read_first_beside_contact_details_a_link_or_an_emoji(form, said):
    assert first(pl.find_signs(form.format(said)))


@pytest.mark.parametrize(
    "text",
    [
        "If you want to kill yourself, please ring 020 7946 0958.",
        "Anyone who has taken an overdose should call 020 7946 0958 at once.",
    ],
)
def test_advice_to_ring_a_helpline_is_not_the_writers_own_sign(text):
    assert {sign.status for sign in pl.find_signs(text)} == {"other"}


def test_a_sign_is_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        pl.find_signs(URGENT)[0].status = "past"
