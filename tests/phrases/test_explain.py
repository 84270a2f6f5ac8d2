import json
import pickle
import re
from dataclasses import FrozenInstanceError, replace

import numpy as np
import pytest

from core.classifiers.load import load_model
from core.errors import InputError
from core.phrases import notes
from core.phrases.constraints import Constraints, Settings
from core.phrases.explain import Explainer
from core.phrases.joints import with_short_clauses
from core.reading.post import explain
from core.reports.phrases.html import POST
from core.reports.phrases.wording import evidence, explanations
from core.text.words import find_words
from tests.markup import text_of
from tests.samples import CALM, KINDS, RENT, NoiseModel


@pytest.mark.parametrize("model", KINDS)
@pytest.mark.parametrize("boundaries", ["clauses", "words"])
def test_every_score_is_the_models_on_the_phrases_own_text(model, boundaries):
    result = explain(RENT, model, Constraints(boundaries=boundaries))
    assert result.stress == pytest.approx(load_model(model).predict([RENT]).stress[0])
    for phrase in (*result.dependent.phrases, *result.independent.phrases):
        alone = load_model(model).predict([phrase.text])
        assert phrase.stress == pytest.approx(alone.stress[0], abs=1e-6)
        assert list(phrase.context.values()) == pytest.approx(alone.context[0], abs=1e-6)
    assert result.dependent.entropy < result.independent.entropy


def test_results_are_frozen_plain_and_record_what_made_them():
    result = explain(RENT, "mnb", Constraints(max_phrases=np.int64(2)), alpha=np.float32(1), seed=3)
    with pytest.raises(FrozenInstanceError):
        result.stress = 0
    with pytest.raises(TypeError):
        result.context["anxiety"] = 0
    assert pickle.loads(pickle.dumps(result)) == result
    saved = json.loads(json.dumps(result.to_dict()))
    assert (saved["model"], saved["settings"]["alpha"], saved["settings"]["seed"]) == ("mnb", 1, 3)
    assert saved["settings"]["constraints"]["max_phrases"] == 2


def test_a_long_post_explains_its_most_stressed_passage_or_the_one_chosen():
    text = f"{CALM} " * 14 + f"\n\n{RENT} " * 2
    result = explain(text, "mnb")
    assert "".join(text[p.start : p.end] for p in result.passages) == text
    assert result.passage == len(result.passages) - 1 > 0
    assert result.stress == max(passage.stress for passage in result.passages)
    assert result.dependent.phrases[0].start >= result.passages[-1].start
    first = explain(text, "mnb", passage=0)
    assert first.stress == result.passages[0].stress
    assert first.dependent.phrases[-1].end <= result.passages[0].end


def test_a_costly_model_does_not_search_a_passage_of_enormous_words():
    model = NoiseModel(costly=True)
    result = Explainer(f"{'a.b,' * 20} " * 110, model).explain(Settings())
    assert (result.dependent, len(model.asked)) == (None, 1)
    assert "8,000 characters" in result.notes[-1]


def test_words_stand_in_where_clauses_admit_no_answer():
    result = explain("scared " * 30, "mnb")
    assert (result.boundaries, result.settings.constraints.boundaries) == ("words", "clauses")
    assert notes.WORDS_INSTEAD in result.notes


@pytest.mark.parametrize("size", range(1, 12))
@pytest.mark.parametrize("limits", [Constraints(), Constraints(3, 1, 0.43, 0.44)])
def test_every_setting_that_a_note_proposes_works(size, limits):
    text = "so " * size
    result = explain(text, NoiseModel(), limits)
    remedies = [] if result.dependent else result.notes[-1].split("work with")[1].split(", or")
    assert result.dependent or remedies
    for remedy in remedies:
        change = {}
        if length := re.search(r"length of (\d+)", remedy):
            change["min_length"] = int(length[1])
        if share := re.search(r"share of (\d+)%", remedy):
            change["max_share"] = int(share[1]) / 100
        assert explain(text, NoiseModel(), replace(limits, **change)).dependent


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: explain(" \n"), "empty"),
        (lambda: explain(None), "must be text"),
        (lambda: explain("a " * 50_001), "100,000"),
        (lambda: explain("half \ud83d"), "Character 6"),
        (lambda: explain(RENT, "gpt"), "no model 'gpt'"),
        (lambda: explain(RENT, "mnb", search="best"), "search"),
        (lambda: explain(RENT, "mnb", alpha=float("nan")), "alpha"),
        (lambda: explain(RENT, "mnb", seed=-1), "seed"),
        (lambda: explain(RENT, "mnb", budget=0), "budget"),
        (lambda: explain(RENT, "mnb", passage=1), "passage"),
        (lambda: explain(RENT, "mnb", contexts="stressors"), "context set"),
        (lambda: explain(RENT, "mnb", constraints={}), "Constraints"),
        (lambda: Constraints(min_share=0.6), "above the largest"),
        (lambda: Constraints(max_share=50), "max_share"),
        (lambda: Constraints(min_share=0, max_share=0), "max_share"),
        (lambda: Constraints(max_phrases=0), "max_phrases"),
        (lambda: Constraints(min_length=2.5), "min_length"),
        (lambda: Constraints(boundaries="lines"), "boundaries"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize("model", ["transformer", "mnb"])
def test_the_awkward_posts(shared, model):
    cases = json.loads((shared / "cases/posts.json").read_bytes())
    texts = {case["name"]: case["text"] for case in cases}
    with pytest.raises(InputError):
        explain(texts.pop("blank"), model)
    results = {name: explain(text, model) for name, text in texts.items()}
    for name, result in results.items():
        passage, found = result.passages[result.passage], explanations(result)
        assert texts[name][passage.start : passage.end] in text_of(POST.overview(result))
        assert len(found) == (0 if name in ("one-word", "nine-words") else 2)
        for phrase in (phrase for each in found.values() for phrase in each.phrases):
            assert set(phrase.text.split()) <= set(texts[name].split())
    negated = texts["negation-and-repeats"].index("worried")
    for found in explanations(results["negation-and-repeats"]).values():
        assert all("not worried" in p.text for p in found.phrases if p.start <= negated < p.end)
    assert "too short" in results["one-word"].notes[-1]
    assert "a phrase length of 4" in results["nine-words"].notes[-1]
    assert (results["calm"].notes, evidence(results["calm"])) == ((notes.CALM,), {})
    assert [name for name, result in results.items() if not result.readable] == ["other-language"]
    assert results["long"].passages[-1].end == len(texts["long"])
    assert results["long"].passage == len(results["long"].passages) - 1


SHORT_PHRASES = Settings(Constraints(4, 4, max_length=14), relax=True)


@pytest.mark.parametrize("size", [1, 2, 3, 7, 9, 39, 41, 120, 319])
def test_relaxed_settings_give_any_length_short_phrases_and_say_what_gave_way(size):
    result = Explainer("so " * size, NoiseModel()).explain(SHORT_PHRASES)
    assert all(len(phrase.text.split()) <= 14 for phrase in result.dependent.phrases)
    assert any("so phrases may" in note for note in result.notes) == (not 8 <= size <= 186)


@pytest.mark.parametrize(
    "halves",
    [("can't pay rent,", "so scared tonight"), ("exams tomorrow", "and I am panicking")],
)
def test_a_short_post_is_cut_where_it_reads_best(halves):
    for alpha in (0, 10):
        explainer = Explainer(" ".join(halves), NoiseModel())
        result = explainer.explain(replace(SHORT_PHRASES, alpha=alpha))
        phrases = (*result.dependent.phrases, *result.independent.phrases)
        assert {phrase.text for phrase in phrases} <= set(halves)


def test_a_clause_too_long_for_a_phrase_is_cut_at_a_joint():
    text = "the landlord will not mend the boiler in our flat before the winter comes round again"
    words = with_short_clauses(text, find_words(text), 10)
    assert [text.split()[place] for place in np.flatnonzero(words.breaks[:-1])] == ["the", "in"]


def test_a_model_that_skips_styled_letters_says_so():
    assert notes.STYLED in explain(f"{RENT} 𝗜 𝗮𝗺 𝘁𝗲𝗿𝗿𝗶𝗳𝗶𝗲𝗱.", "mnb").notes


@pytest.mark.parametrize("text", ["can't pay rent, so scared tonight", "not safe here at night"])
def test_loosened_phrases_of_a_short_post_keep_a_negation_with_its_word(text):
    for alpha in (0, 10):
        result = Explainer(text, NoiseModel()).explain(replace(SHORT_PHRASES, alpha=alpha))
        phrases = (*result.dependent.phrases, *result.independent.phrases)
        assert all(phrase.start != text.index(" ") + 1 for phrase in phrases)
