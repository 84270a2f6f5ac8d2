from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from core.evaluation.facts.prevalence import true_alert_share
from core.registry import folders
from core.registry.evidence import read_evidence
from tests.markup import text_of
from tests.samples import KINDS

PAGE = Path(__file__).parents[2] / "pages" / "evidence.py"


def open_tab(title):
    app = AppTest.from_file(str(PAGE), default_timeout=60)
    app.session_state["evidence"] = title
    return app.run()


def tables(app):
    assert [*app.exception, *app.error, *app.info] == []
    return text_of("".join(element.proto.body for element in app.get("html")))


@pytest.mark.parametrize("model", KINDS)
def test_a_facts_label_shows_the_stored_figures_and_follows_the_prevalence(model):
    facts = read_evidence(folders.SHIPPED / model, "classifier")["stress"]
    app = open_tab("Facts labels")
    app.selectbox[0].set_value(model).run()
    for part in (f"{facts['f1']:.3f}", "Not for", "homeless", "120 words or more", "A negation"):
        assert part in tables(app)
    app.slider[0].set_value(1).run()
    share = true_alert_share(facts["recall"], facts["specificity"], 0.01)
    assert any(f"**{share:.0%} of alerts" in line.value for line in app.markdown)


@pytest.mark.parametrize("model", ["transformer", "mnb", "mlp"])
def test_the_papers_experiment_is_drawn_for_each_model(model):
    runs = read_evidence(folders.SHIPPED / model, "explanations")["runs"]
    app = open_tab("Phrases")
    app.selectbox[0].set_value(model).run()
    shown = next(r for r in runs if (r["boundaries"], r["search"]) == ("clauses", "mcts"))
    for part in (f"{shown['dependent']['stress']:.2f} ±", "Wilcoxon", "MentalRoBERTa"):
        assert part in tables(app)


def test_the_comparison_says_where_we_stand():
    app = open_tab("Against SHAP and LIME")
    rows = read_evidence(folders.SHIPPED / "transformer", "comparison")["rows"]
    assert f"SHAP{rows[1]['sufficiency']:.3f}" in tables(app)
    assert any("Against LIME:" in line.value for line in app.markdown)
