import json
import os
import shutil

import pytest
from streamlit.testing.v1 import AppTest

from core.evaluation.charts import top_n_chart
from core.evaluation.facts import true_alert_share
from core.evaluation.phrases.records import (
    CauseEvidence,
    ClassifierEvidence,
    ComparisonEvidence,
    ExplanationEvidence,
)
from core.evaluation.ranking.records import AttentionEvidence
from core.evaluation.signs.records import SignEvidence
from core.registry.evidence import read_evidence
from core.registry.folders import SHIPPED
from core.training.posts.counts import train_counts
from core.training.posts.examples import LabelledPost
from tests.evaluation.stored import old_folder
from tests.markup import text_of
from tests.pages.steps import APP
from tests.samples import KINDS, MARKUP, labelled_rows

FACTS, PHRASES, RIVALS, RANKING = "Facts labels", "Phrases", "Against SHAP and LIME", "Post ranking"


class Visit:
    """AppTest forgets the open tab at each run, so this names it each time."""

    def __init__(self, tab, model=None):
        self.app = AppTest.from_file(str(APP), default_timeout=60).switch_page("pages/evidence.py")
        self.open(tab)
        if model:
            self.pick("Model", str(model))

    def open(self, tab):
        self.tab = self.app.session_state["evidence"] = tab
        assert not self.app.run().exception
        return self

    def menu(self, label):
        return next(box for box in self.app.selectbox if box.label == label)

    def pick(self, label, value):
        self.menu(label).set_value(value)
        return self.open(self.tab)

    @property
    def text(self):
        return text_of("".join(element.proto.body for element in self.app.get("html")))

    @property
    def messages(self):
        return [each.value for each in (*self.app.error, *self.app.warning, *self.app.info)]


@pytest.fixture
def offer(monkeypatch):
    def offered(*folders, variable="PHRASELENS_MODELS"):
        monkeypatch.setenv(variable, os.pathsep.join(map(str, folders)))
        return folders

    return offered


def edit(file, **changes):
    file.write_text(json.dumps(json.loads(file.read_bytes()) | changes))


@pytest.mark.parametrize("model", KINDS)
def test_a_facts_label_shows_the_stored_figures_and_follows_the_prevalence(model):
    facts = read_evidence(SHIPPED / model, ClassifierEvidence).stress
    page = Visit(FACTS, model)
    assert page.messages == []
    for part in (f"{facts.f1:.3f}", "Not for", "homeless", "120 words or more", "A negation"):
        assert part in page.text
    page.app.slider[0].set_value(1)
    share = true_alert_share(facts.recall, facts.specificity, 0.01)
    assert f"{share:.0%} of alerts" in page.open(FACTS).text


@pytest.mark.parametrize("model", ["transformer", "mnb", "mlp"])
def test_the_claims_quote_the_runs_in_the_table_under_them(model):
    result, page = read_evidence(SHIPPED / model, ExplanationEvidence), Visit(PHRASES, model)
    for boundaries, search in dict.fromkeys((run.boundaries, run.search) for run in result.runs):
        text = page.pick("Phrases break at", boundaries).pick("Search", search).text
        run = result.sweep(boundaries, search)[-1]
        assert f"mean stress is {run.dependent.stress:.2f} and {run.independent.stress:.2f}" in text
        assert f"{run.independent.stress:.2f} ± {run.independent.stress_sd:.2f}" in text
    assert (page.messages, "MentalRoBERTa" in page.text) == ([], True)


def test_the_page_opens_on_how_often_the_stress_score_misses_and_is_wrong():
    facts = read_evidence(SHIPPED / "transformer", ClassifierEvidence).stress
    head = Visit(FACTS).text.split("Nothing here has been tested on patients")[0]
    misses, wrong = head.split("How often is it wrong about a well person?")
    assert f"misses {1 - facts.recall:.0%} of the posts" in misses
    assert f"{1 - facts.specificity:.0%} of posts" in wrong
    assert "of happy memories" in wrong
    assert f"{facts.count} held-out posts" in wrong.split("What was that measured on?")[1]


def test_the_headline_says_how_much_the_sign_reader_misses():
    figures = read_evidence(SHIPPED / "signs", SignEvidence, "signs-posts").figures
    rates, text = {figure.name: figure.reader.value for figure in figures}, Visit(FACTS).text
    assert f"shows nothing for {1 - rates['crisis-shown']:.0%} of the posts" in text
    assert f"Of 1,000 ordinary posts, it puts {1000 * rates['everyday']:.1f} short ones" in text


def test_agreement_with_peoples_marks_stands_beside_its_controls():
    result = read_evidence(SHIPPED / "transformer", CauseEvidence, "causes-contexts2")
    text = Visit(PHRASES).text
    assert all(f"{row.lift:.2f}{row.interval[0]:.3f}" in text for row in result.rows)


def test_the_comparison_shows_the_interval_behind_each_standing():
    page, shap = Visit(RIVALS), read_evidence(SHIPPED / "transformer", ComparisonEvidence).rows[1]
    low, high = shap.difference["sufficiency"]
    for part in (f"SHAP{shap.sufficiency:.3f}", f"SHAP{low:.3f} to {high:.3f}", "Against LIME:"):
        assert part in page.text


def test_the_ranking_tab_names_the_network_the_controls_and_who_is_left_out():
    page = Visit(RANKING)
    result = read_evidence(SHIPPED / "suicide-risk", AttentionEvidence, "attention-users")
    assert "Test 2: 440 held-out composed histories, 350 posts each" in page.text
    assert "Test 2, with the published network" in page.text
    menu = page.pick("Model", "suicide-risk").menu("Show the detail for")
    text = page.pick("Show the detail for", menu.options[-1]).text
    lone = result.facts.count - result.faithfulness["all"].people
    for part in (
        "is not Amini and Kosseim's",
        f"Ten at random give {result.against_random_posts.control:.2f}",
        f"against {result.against_mean_pooling.control:.2f}",
        f"Left out: {lone} with one post",
    ):
        assert part in text
    assert "A denial can raise the score" in page.open(FACTS).text
    assert page.messages == []


@pytest.mark.parametrize(("name", "most"), [("attention", 1000), ("attention-paper", 500)])
def test_the_top_posts_chart_ends_where_the_histories_do(name, most):
    chart = top_n_chart(read_evidence(SHIPPED / "eating-disorder", AttentionEvidence, name), "f1")
    assert chart.to_dict()["encoding"]["x"]["scale"]["domain"] == [1, most]


def test_each_tab_opens_on_the_last_model_that_it_can_show():
    page = Visit(FACTS, "mnb")
    assert page.open(RIVALS).menu("Model").value == "mnb"
    page.open(RANKING).pick("Model", "suicide-risk")
    assert page.open(FACTS).menu("Model").value == "suicide-risk"
    assert page.open(PHRASES).menu("Model").value == "mnb"


def test_ones_own_ranker_reaches_both_tabs_and_its_text_stays_text(offer, tmp_path):
    (mine,) = offer(old_folder(tmp_path / "mine", ranker=True), variable="PHRASELENS_RANKERS")
    edit(mine / "evidence/pilot.json", about=MARKUP)
    page = Visit(RANKING, mine)
    assert "Test 1: 12 people" in page.text
    assert MARKUP in page.text
    assert "On 12 people" in [title.value for title in page.open(FACTS).app.subheader]
    assert "may have been trained on this data" in page.text
    assert page.messages == []


def test_namesakes_are_told_apart_and_a_result_with_contexts_only_is_shown(offer, tmp_path):
    first, second = offer(*(old_folder(tmp_path / place / "mine") for place in "ab"))
    edit(second / "evidence/classifier.json", stress=None, about="The second's.")
    page = Visit(FACTS, first)
    assert {"Stress: mine, in a/mine", "Stress: mine, in b/mine"} < set(page.menu("Model").options)
    assert "Right answers" in page.text
    assert "The second's." not in page.text
    text = page.pick("Model", str(second)).text
    assert ("Right answers" in text, "The second's." in text, "study" in text) == (
        False,
        True,
        True,
    )


def test_a_damaged_result_or_missing_folder_spoils_only_its_own_part(offer, tmp_path):
    damaged, gone = offer(old_folder(tmp_path / "damaged"), tmp_path / "gone")
    (damaged / "evidence/classifier.json").write_text('{"version": 1}')
    page = Visit(FACTS)
    assert (page.messages, "Right answers" in page.text) == ([], True)
    page.pick("Model", str(damaged)).open(PHRASES)
    assert "Wilcoxon" in page.text
    assert [("damaged" in m, "classifier.json" in m) for m in page.messages] == [(True, True)]
    assert "no model folder" in page.pick("Model", str(gone)).messages[0]
    assert "Wilcoxon" in page.pick("Model", "mnb").text


def test_a_hint_names_its_model_and_never_stores_over_a_shipped_one(offer, tmp_path):
    (mine,) = offer(old_folder(tmp_path / "my model"))
    shutil.rmtree(mine / "evidence")
    page = Visit(FACTS, mine)
    assert page.app.code[0].value == f"phraselens evaluate classifier DATA --model '{mine}' --store"
    page.open(RIVALS).pick("Model", "bnb")
    assert page.app.code[0].value == "phraselens evaluate comparison DATA --model bnb"


def test_the_phrase_tabs_name_a_trained_models_label(offer, tmp_path):
    (mine,) = offer(tmp_path / "mine")
    shutil.copytree(SHIPPED / "mnb", mine)
    settings = json.loads((mine / "manifest.json").read_bytes())["settings"]
    edit(mine / "manifest.json", settings=settings | {"label": {"name": "gloom", "rule": ""}})
    page = Visit(PHRASES, mine)
    own = page.text.split("posts labelled as ", 1)[1]
    own = own.split("With the shipped models")[0]
    charts = "".join(chart.proto.spec for chart in page.app.get("vega_lite_chart"))
    assert all("Gloom in any situation" in text for text in (own, charts))
    assert "stress" not in (own + charts).lower()
    assert {"Stress", "Gloom"} < {title.value for title in page.app.subheader}
    words = [*page.open(RIVALS).menu("Our phrases").options, *(m.value for m in page.app.markdown)]
    assert "gloom alone" in " ".join(words)
    assert "stress" not in " ".join(words).lower()


def test_a_situation_with_no_test_text_has_no_figure(offer, tmp_path):
    (mine,) = offer(old_folder(tmp_path / "mine"))
    context = json.loads((mine / "evidence/classifier.json").read_bytes())["context"]
    context["classes"] = [{"context": "loss", "count": 0, "precision": 0, "recall": 0, "f1": 0}]
    edit(mine / "evidence/classifier.json", context=context)
    assert f"loss0{'not measured' * 3}" in Visit(FACTS, mine).text


def test_a_model_without_situations_is_given_no_command_that_would_fail(offer, tmp_path):
    posts = [LabelledPost(text, bool(label)) for text, label, _ in labelled_rows()]
    train_counts("mnb", posts, "none", (), tmp_path / "m")
    (mine,) = offer(tmp_path / "m")
    page = Visit(RIVALS, mine)
    assert "trained without any" in page.messages[0]
    assert not page.app.code
