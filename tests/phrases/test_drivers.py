import json
import pickle
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import phraselens as pl
from core.classifiers.classifier import Classifier, Scores
from core.phrases.constraints import Settings
from core.phrases.explain import Explainer
from core.phrases.runs import RunLimits, best_runs
from core.reports.masked import masked_result
from core.reports.phrases import export, html
from tests.markup import text_of
from tests.samples import CALM, MARKUP, RENT, NoiseModel


class Alarms(Classifier):
    """Any one alarming word is enough, so deleting only some of them changes little."""

    def __init__(self):
        super().__init__("alarms", "0", {"none": ["any"]})

    def _predict(self, texts):
        counts = np.array([text.count("panic") for text in texts])
        return Scores(0.95 - 0.9 * 0.2**counts, np.ones((len(texts), 1)))

    def knows(self, word):
        return True


@given(
    st.lists(st.integers(-5, 5), min_size=2, max_size=9),
    st.integers(1, 3),
    st.integers(1, 2),
    st.integers(2, 9),
)
def test_the_best_runs_equal_brute_force(values, most_runs, shortest, most_words):
    size = len(values)
    opening, closing = np.random.default_rng(size).random((2, size + 1))

    def worth(state):
        return sum(sum(values[a:b]) - opening[a] - closing[b] for a, b in state)

    legal = []
    for kept in range(1, 2**size):
        edges = [i for i in range(size + 1) if (kept >> i & 1) != (kept << 1 >> i & 1)]
        state = tuple(zip(edges[::2], edges[1::2], strict=True))
        fits = len(state) <= most_runs and kept.bit_count() <= most_words
        legal += [state] * (fits and all(b - a >= shortest for a, b in state))
    found = best_runs(
        np.array(values), RunLimits(most_runs, shortest, most_words, opening, closing)
    )
    assert found in legal
    assert worth(found) == pytest.approx(max(map(worth, legal)))


def test_every_planted_word_is_found():
    text = " ".join("panic" if place in (4, 31, 32, 77) else "word" for place in range(90))
    found = pl.find_drivers(text, Alarms(), share=0.15)
    assert sum(phrase.text.count("panic") for phrase in found.phrases) == 4
    assert found.stress_without == pytest.approx(0.05)


@pytest.mark.parametrize("name", ["transformer", "mnb"])
def test_the_scores_are_the_models_on_the_shortened_texts(name):
    text = rest = f"{CALM} Now I am terrified, and I can't stop shaking and crying."
    found = pl.find_drivers(text, name)
    for phrase in reversed(found.phrases):
        rest = rest[: phrase.start] + rest[phrase.end :]
    texts = [text, " ".join(phrase.text for phrase in found.phrases), rest]
    real = pl.load_model(name).predict(texts).stress
    assert (found.stress, found.stress_alone, found.stress_without) == pytest.approx(real, abs=1e-6)
    assert found.stress_without < found.stress_alone - 0.2


@given(st.integers(1, 25), st.sampled_from([0.05, 0.3, 1]))
def test_drivers_keep_within_their_share(size, share):
    text = " ".join(f"w{place}" for place in range(size))
    found = pl.find_drivers(text, NoiseModel(), share)
    assert sum(len(phrase.text.split()) for phrase in found.phrases) <= share * size
    assert all(phrase.text == text[phrase.start : phrase.end] for phrase in found.phrases)
    assert all(text[a.end : b.start].strip() for a, b in pairwise(found.phrases))
    assert len(found.phrases) <= 4
    assert bool(found.phrases) == (share * size >= 1) != ("less than one" in "".join(found.notes))


def test_no_driver_parts_a_word_from_its_negation():
    found = pl.find_drivers(f"{CALM} I do not panic at all. {CALM}", Alarms())
    assert any("not panic" in phrase.text for phrase in found.phrases)


def test_drivers_are_repeatable_plain_and_of_the_most_stressed_passage():
    text = f"{CALM} " * 14 + f"\n\n{RENT} " * 2
    found, result = pl.find_drivers(text, "mnb"), pl.explain(text, "mnb")
    assert found == pl.find_drivers(text, "mnb") == pickle.loads(pickle.dumps(found))
    assert (found.stress, found.start) == (result.stress, result.passages[-1].start)
    assert json.loads(json.dumps(found.to_dict()))["phrases"][0]["start"] >= found.start
    assert "<mark" in found._repr_html_().split('class="pl-text"')[1]
    assert "<mark" not in pl.find_drivers(CALM, "mnb")._repr_html_().split('class="pl-text"')[1]


@pytest.mark.parametrize("share", [0, 30, None, "0.3", True, float("nan")])
def test_a_bad_share_is_refused(share):
    with pytest.raises(pl.InputError, match="share must be"):
        pl.find_drivers(RENT, "mnb", share)


def test_reports_hold_the_drivers_as_text_and_mask_every_passage():
    text = f"{MARKUP} Ring 0161 496 0000, I am scared.\n\n" * 6
    result = Explainer(text, pl.load_model("mnb")).explain_all(Settings(drivers=0.3))
    assert len(result.parts) == len(result.passages) > 1
    shown = html.POST.overview(result, drivers=True)
    assert (shown.count("Without these"), "<img" in shown) == (len(result.parts), False)
    assert all(text[p.start : p.end] in text_of(shown) for p in result.passages)
    assert export.as_csv(result, export.Beside()).count("without the drivers") == len(result.parts)
    assert "0161" not in repr(masked_result(result))


def test_the_command_and_a_batch_give_the_same_drivers(cli, tmp_path):
    found = pl.find_drivers(RENT, "mnb", 0.2)
    flags = ("--model", "mnb", "--driver-share", 0.2)
    printed = cli("explain", *flags, stdin=RENT.encode())[1]
    assert all(f"<{phrase.text}>" in printed for phrase in found.phrases)
    (table := tmp_path / "in.csv").write_text(f'text\n"{RENT}"\n')
    out = tmp_path / "out.csv"
    assert cli("batch", "explain", table, "--out", out, "--workers", 1, *flags)[0] == 0
    assert " | ".join(phrase.text for phrase in found.phrases) in out.read_text("utf-8")
