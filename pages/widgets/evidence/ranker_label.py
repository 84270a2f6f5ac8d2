"""A ranker's facts label."""

from core.evaluation.ranking.records import AttentionEvidence
from core.registry.catalogue import ModelEntry
from pages.widgets.evidence.facts import behaviour, measured_facts
from pages.widgets.evidence.models import not_measured, stored
from pages.widgets.evidence.text import figure
from pages.widgets.shared.tables import table


def ranker_label(model: ModelEntry) -> None:
    """What the ranker says of itself, then its main test. Any other test gets a row."""
    if not (results := stored(model, AttentionEvidence)):
        table(None, model.about.items())
        not_measured(model, AttentionEvidence)
        return
    main, *others = results
    rows = [("What the score means", main.meaning), *model.about.items()]
    rows += [("Also tested on", _in_brief(other)) for other in others]
    table(None, rows)
    measured_facts(main, main.facts, model.facts.unit or "people")
    behaviour(main.checks)


def _in_brief(result: AttentionEvidence) -> str:
    facts = result.facts
    return (
        f"{result.source} AUC {figure(facts.auc)}, recall {figure(facts.recall)}, "
        f"specificity {figure(facts.specificity)}."
    )
