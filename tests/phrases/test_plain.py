import json
import re
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.classifiers.classifier import Scores
from core.errors import InputError
from core.phrases import exact, notes, together
from core.phrases.clauses import find_clauses
from core.phrases.constraints import PLAIN, Constraints
from core.reading.post import explain
from core.reports.phrases import wording
from core.text.words import find_words
from tests.samples import RENT, NoiseModel, write_table


class KeywordModel(NoiseModel):
    """The rent is one situation, the exam another, and any text with "feel" is stressed."""

    def _predict(self, texts):
        named = np.array([["rent" in t, 3 * t.count("exam"), 0] for t in texts]) * 100.0 + 1
        stress = np.array([0.9 if "feel" in text else 0.2 for text in texts])
        return Scores(stress, named / named.sum(1, keepdims=True))


def plain(text, model=None, **limits):
    constraints = replace(PLAIN.constraints, **limits)
    return explain(text, model or KeywordModel(), constraints, preset="plain", signs=False)


def texts(found):
    return [phrase.text for phrase in found.phrases]


@st.composite
def choices(draw):
    rows = draw(
        st.lists(
            st.tuples(
                st.integers(0, 14), st.integers(1, 5), st.integers(0, 1), st.integers(-9, 30)
            ),
            max_size=8,
        )
    )
    first, length, side, gain = np.array(rows, dtype=int).reshape(-1, 4).T
    limits = [draw(st.integers(*ends)) for ends in ((1, 3), (0, 6), (0, 12), (0, 12))]
    return together.Choice(first, first + length, side, gain / 7, *limits[:2], tuple(limits[2:]))


def legal(choice, rows):
    words = [word for row in rows for word in range(choice.first[row], choice.last[row])]
    counts = np.bincount(choice.side[list(rows)], minlength=2)
    fits = (choice.words(rows) <= choice.most).all() and counts.max() <= choice.max_phrases
    return fits and len(words) == len(set(words))


@given(choices())
def test_the_tree_search_and_the_exact_solver_equal_brute_force(choice):
    rows = range(len(choice.first))
    every = (each for size in range(7) for each in combinations(rows, size))
    best = max(choice.value(each) for each in every if legal(choice, each))
    for found in (exact.solve_together(choice), together.search(choice, 0, 2000)):
        assert legal(choice, found)
        assert choice.value(found) == pytest.approx(best)


@given(
    st.lists(st.integers(1, 12), min_size=9, max_size=14),
    st.tuples(st.integers(1, 4), st.integers(1, 8), st.sampled_from([0, 0.3])),
    st.sampled_from([("clauses", None), ("clauses", 9), ("words", 9)]),
)
def test_the_sets_share_no_word_and_each_limit_holds_or_a_note_says_why(sizes, limits, cutting):
    text = " ".join(f"S{n} " + "so " * (size + 2) + "on." for n, size in enumerate(sizes))
    asked = Constraints(*limits, 0.4, *cutting)
    result = explain(text, NoiseModel(), asked, budget=5, preset="plain", signs=False)
    both = sorted((*result.dependent.phrases, *result.independent.phrases), key=lambda p: p.start)
    assert all(a.end < b.start for a, b in pairwise(both))
    assert all(asked.min_length <= len(p.text.split()) <= (asked.max_length or 99) for p in both)
    for found in (result.dependent, result.independent):
        assert len(found.phrases) <= asked.max_phrases
        assert found.share <= asked.max_share
        assert found.share >= asked.min_share or result.notes
    if asked.boundaries == "clauses":
        assert all(p.text.startswith("S") and p.text.endswith(".") for p in both)


def test_a_calm_cause_is_tied_to_the_situation_and_the_feeling_beside_it_is_not():
    result = plain("My landlord raised the rent and I feel like I am drowning.")
    assert texts(result.dependent) == ["My landlord raised the rent"]
    assert texts(result.independent) == ["I feel like I am drowning."]


def test_a_faint_tie_is_a_cause_only_early_and_a_clear_one_anywhere():
    faint, clear = [0.75, 0.25], [0.95, 0.05]
    context, place = np.array([faint, faint, clear]), np.array([0, 0.9, 0.9])
    _, worth, _ = together.appraise(np.full(3, 0.5), context, place, alpha=10)
    assert (worth > 0).tolist() == [True, False, True]


def test_the_default_model_tells_a_calm_cause_from_the_feeling_beside_it():
    text = "My landlord raised the rent and I feel like I am drowning."
    result = explain(text, preset="plain", signs=False)
    assert texts(result.dependent) == ["My landlord raised the rent"]
    assert texts(result.independent) == ["I feel like I am drowning."]


def test_a_post_that_names_no_situation_has_an_empty_first_set_and_says_so():
    result = plain("I feel awful. The sky is grey. Nothing is on. It is late now.")
    assert result.dependent.phrases == ()
    assert result.notes == (notes.NONE_NAMED[0],)
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["dependent"]["stress"] is None


@pytest.mark.parametrize(
    ("limits", "said"),
    [
        ({"max_length": 4}, "more than 4 words"),
        ({"max_share": 0.02}, "fits in the largest share"),
        ({"min_share": 0.4}, "not 40%"),
        ({"min_length": 99, "max_length": None}, "99 words or more"),
    ],
)
def test_a_limit_that_keeps_phrases_out_or_cannot_hold_is_named(limits, said):
    text = "I cannot pay the rent. I feel so very small. " + "The sky is grey. " * 10
    assert said in " ".join(plain(text, **limits).notes)


def test_a_posts_situation_and_its_phrases_are_told_together_where_they_differ():
    result = plain(
        "I feel low. I cannot pay the rent. Exam or exam", min_length=4, max_length=5, max_share=1
    )
    assert wording.situation(result) == (
        "Situation: b, taking the text as a whole. Single phrases point to a."
    )


@pytest.mark.parametrize(
    "cut",
    [
        "My hours were cut last month, | (and) now I am behind on rent.",
        "Last month, after the funeral, I stopped going out.",
        "If I lose this job, I will be homeless.",
        "I am tired | (and) if I fail again, they will throw me out.",
        "I need money for food, rent, and the gas bill.",
        "I am not sad because he left me.",
        "I can't sleep | because my boss shouts at me.",
        "I tried to eat but could not keep it down.",
        "My mum and I had a row, | (but) the rest of the day was fine.",
        "I do not think I will ever be able to tell my family about any of this, or my friends.",
        "can't pay rent, | so scared tonight",
        "i failed my driving test again this morning | i cried in the car for an hour | i dont "
        "know how i will get to work now",
    ],
)
def test_a_sentence_is_cut_only_where_both_sides_can_be_read_alone(cut):
    text = re.sub(r"\| |[()]", "", cut)
    clauses = [" ".join(text.split()[a:b]) for a, b in find_clauses(text, find_words(text))]
    assert clauses == re.split(r" \| (?:\(\w+\) )?", cut)


def test_the_preset_takes_areas_of_life_and_other_arguments_override_it():
    result = explain(RENT, preset="plain", signs=False)
    assert result.context_set == "stressors"
    assert any("rent" in text for text in texts(result.dependent))
    assert any("scared" in text for text in texts(result.independent))
    assert explain(RENT, preset="plain", signs=False, search="exact").dependent == result.dependent
    assert (
        explain(RENT, preset="plain", signs=False, contexts="subreddits").context_set != "stressors"
    )


def test_the_commands_take_the_preset_and_load_no_sign_reader_if_told(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("core.reading.post.find_signs", None)
    flags = ("--model", "mnb", "--preset", "plain", "--no-signs", "--max-phrases", 1)
    expected = json.loads(json.dumps(plain(RENT, "mnb", max_phrases=1).to_dict()))
    assert json.loads(cli("explain", *flags, "--json", stdin=RENT.encode())[1]) == expected
    assert "was not read for signs" in cli("explain", *flags, stdin=RENT.encode())[1]
    table, out = write_table(tmp_path / "posts.csv", [[RENT]], ["text"]), tmp_path / "out.jsonl"
    assert cli("batch", "explain", table, "--out", out, "--workers", 1, *flags)[0] == 0
    assert json.loads(out.read_text())["dependent"] == expected["dependent"]


@pytest.mark.parametrize("given", [{"preset": "easy"}, {"preset": "plain", "search": "paper"}])
def test_a_preset_that_cannot_be_used_is_refused(given):
    with pytest.raises(InputError, match="preset"):
        explain(RENT, "mnb", **given)
