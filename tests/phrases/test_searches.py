import csv
import math
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.arrays import entropy
from core.classifiers.load import load_model
from core.phrases import paper
from core.phrases.constraints import SEARCHES, Constraints, Settings
from core.phrases.explain import Explainer
from core.phrases.space import Space
from core.reading import post
from core.text.words import find_words
from tests.samples import RENT, NoiseModel

WORDS = Constraints(boundaries="words")
explain = partial(post.explain, signs=False)


@st.composite
def cases(draw, longest):
    ends = draw(st.lists(st.sampled_from(["", "", "", ",", "."]), min_size=1, max_size=longest))
    salt = draw(st.integers(0, 99))
    text = " ".join(f"w{salt}x{i}{end}" for i, end in enumerate(ends))
    low, high = sorted((draw(st.integers(0, 12)) / 20, draw(st.integers(4, 20)) / 20))
    boundaries = draw(st.sampled_from(["words", "clauses"]))
    count, shortest = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    longest_phrase = draw(st.sampled_from([None, shortest, 5])) if boundaries == "words" else None
    limits = Constraints(count, shortest, low, high, boundaries, longest_phrase)
    return text, limits, draw(st.sampled_from([0, 0.1, 10]))


def every_state(text, limits):
    """All legal explanations, from the definition: runs of kept words."""
    words = find_words(text)
    size = len(words)
    for kept in range(1, 2**size):
        edges = [i for i in range(size + 1) if (kept >> i & 1) != (kept << 1 >> i & 1)]
        spans = list(zip(edges[::2], edges[1::2], strict=True))
        if (
            len(spans) <= limits.max_phrases
            and all(limits.min_length <= b - a <= (limits.max_length or size) for a, b in spans)
            and limits.min_share <= kept.bit_count() / size <= limits.max_share
            and (limits.boundaries == "words" or words.breaks[edges].all())
        ):
            yield [" ".join(text.split()[first:last]) for first, last in spans]


def reward(model, phrases, weight):
    scores = model.predict(phrases)
    return np.mean(scores.stress + weight * entropy(scores.context))


@given(cases(longest=9))
def test_exact_and_mcts_equal_brute_force(case):
    text, limits, alpha = case
    states = list(every_state(text, limits))
    states = states or list(every_state(text, replace(limits, boundaries="words")))
    model = NoiseModel()
    for search in ("exact", "mcts"):
        result = explain(text, model, limits, alpha, search, budget=5000)
        for found, weight in ((result.dependent, -alpha), (result.independent, alpha)):
            best = max((reward(model, state, weight) for state in states), default=None)
            assert (found and found.reward) == pytest.approx(best)


@pytest.mark.parametrize(("search", "costly"), [*((s, False) for s in SEARCHES), ("mcts", True)])
@given(case=cases(longest=45))
def test_every_search_keeps_within_the_constraints(search, costly, case):
    text, limits, alpha = case
    model = NoiseModel(costly)
    result = explain(text, model, limits, alpha, search, budget=3)
    possible = explain(text, model, limits, alpha, "exact").dependent is not None
    words = find_words(text)
    for found, weight in ((result.dependent, -alpha), (result.independent, alpha)):
        assert (found is not None) == possible
        if found:
            sizes = [len(phrase.text.split()) for phrase in found.phrases]
            assert len(sizes) <= limits.max_phrases
            assert min(sizes) >= limits.min_length
            assert max(sizes) <= (limits.max_length or len(words))
            assert limits.min_share <= sum(sizes) / len(words) <= limits.max_share
            assert all(text[a.end : b.start].strip() for a, b in pairwise(found.phrases))
            assert all(p.text == text[p.start : p.end] for p in found.phrases)
            texts = [phrase.text for phrase in found.phrases]
            assert found.reward == pytest.approx(reward(model, texts, weight))
            if result.boundaries == "clauses":
                assert all(words.breaks[words.starts.searchsorted(p.start)] for p in found.phrases)


@pytest.mark.parametrize("costly", [False, True])
def test_no_span_is_scored_twice_and_history_changes_no_answer(costly):
    text = " ".join(f"word{i}" for i in range(50))
    model = NoiseModel(costly)
    explainer = Explainer(text, model)
    changes = [{}, {"max_share": 0.7}, {"min_length": 3}, {"max_phrases": 1}, {}]
    for alpha, change in enumerate(changes):
        settings = Settings(replace(WORDS, **change), alpha)
        assert explainer.explain(settings) == Explainer(text, NoiseModel(costly)).explain(settings)
    assert len(model.asked) == len(set(model.asked))


def test_a_costly_model_is_spared_most_spans():
    text = " ".join(f"word{i}" for i in range(120))
    guided, exhaustive = NoiseModel(costly=True), NoiseModel(costly=True)
    explain(text, guided, WORDS)
    explain(text, exhaustive, WORDS, search="exact")
    assert 8 * sum(map(len, guided.asked)) < sum(map(len, exhaustive.asked))


def test_a_larger_budget_finds_a_better_answer():
    text = " ".join(f"word{i}" for i in range(80))
    crowded = Constraints(4, 5, 0.7, 0.8, "words")
    results = (explain(text, NoiseModel(), crowded, budget=budget) for budget in (1, 2000))
    small, large = (r.dependent.reward + r.independent.reward for r in results)
    assert small < large


def test_the_papers_search_follows_its_seed():
    first, again, other = (explain(RENT, "mnb", WORDS, search="paper", seed=s) for s in (1, 1, 2))
    assert first == again
    assert (first.dependent, first.independent) != (other.dependent, other.independent)


def test_the_papers_moves_remove_one_word():
    space = Space(find_words("a b c d e f"), Constraints(2, 2, 0, 1, "words"))
    moves = paper.legal_moves(((0, 6),), list(range(7)), space)
    assert set(moves) == {((1, 6),), ((0, 5),), ((0, 2), (3, 6)), ((0, 3), (4, 6))}
    assert set(paper.legal_moves(((0, 2), (3, 6)), list(range(7)), space)) == {
        ((0, 2), (4, 6)),
        ((0, 2), (3, 5)),
    }


def test_exact_matches_the_reference_optimum(shared):
    with (shared / "data/dreaddit/dreaddit-test.csv").open(encoding="utf-8") as file:
        texts = {row["id"]: row["text"] for row in csv.DictReader(file)}
    with (shared / "reference/mnb-rewards.csv").open() as file:
        reference = list(csv.DictReader(file))
    model = load_model("mnb")
    results = {
        i: explain(texts[i], model, WORDS, search="exact") for i in {r["id"] for r in reference}
    }
    wrong = [
        (row["id"], row["kind"])
        for row in reference
        if not math.isclose(
            getattr(results[row["id"]], row["kind"]).reward,
            float(row["optimal_reward"]),
            abs_tol=1e-6,
        )
    ]
    assert (len(reference), wrong) == (332, [])


@pytest.mark.parametrize(("search", "costly"), [*((s, False) for s in SEARCHES), ("mcts", True)])
@pytest.mark.parametrize("before", [0, 2, 7, 15])
def test_where_words_replace_clauses_no_phrase_starts_after_its_negation(search, costly, before):
    words = [f"word{i}" for i in range(30)]
    words[before] = "don’t"
    text = " ".join(words)
    result = explain(text, NoiseModel(costly), search=search)
    assert result.boundaries == "words"
    for phrase in (*result.dependent.phrases, *result.independent.phrases):
        assert phrase.text.split()[0] not in words[before + 1 : before + 11]
