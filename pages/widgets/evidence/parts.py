"""What every tab of the Evidence page uses: its models, their stored results, and small print.

Stored text is anyone's, so it stays text.
"""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from importlib.util import find_spec
from typing import TypeVar

import streamlit as st

from core.classifiers.load import load_model
from core.errors import InputError
from core.evaluation.claims import Finding
from core.evaluation.phrases.records import ComparisonEvidence, ExplanationEvidence
from core.registry import catalogue
from core.registry.catalogue import ModelEntry
from core.registry.evidence import E, Evidence, read_evidence, stored_names
from core.registry.kinds import Role
from core.reports.phrases.wording import context_set_title, percent
from pages.widgets.shared.messages import literal, markup, table

S = TypeVar("S", ExplanationEvidence, ComparisonEvidence)
RECENT = "evidence-models"
"""In the session: the models chosen on this page, the latest first."""
ROLES = {Role.RANKER: "Histories"}
"""What the menu calls a role, where that is not its name."""


def choose_model(tab: str, roles: Sequence[Role]) -> ModelEntry:
    """Each tab opens on the last model chosen, in any tab, that it can show."""
    entries = {key: entry for role in roles for key, entry in catalogue.offered(role).items()}
    recent, key = st.session_state.get(RECENT, []), f"evidence-model-{tab}"
    st.session_state[key] = next(name for name in (*recent, *entries) if name in entries)

    def title(name: str) -> str:
        role = entries[name].role
        lead = f"{ROLES.get(role, role.capitalize())}: " if roles[1:] else ""
        return entries[name].label.say(lead) + entries[name].title

    def remember() -> None:
        st.session_state[RECENT] = list(dict.fromkeys([st.session_state[key], *recent]))

    return entries[
        st.selectbox("Model", entries, format_func=title, key=key, on_change=remember, width=420)
    ]


def choose_context_set(results: Sequence[S]) -> S:
    """Let the visitor choose among a model's results, of which each context set has one."""
    if len(results) == 1:
        return results[0]
    names = [context_set_title(result.context_set) or "The first set" for result in results]
    return results[st.selectbox("Situations", range(len(names)), format_func=names.__getitem__)]


def stored(model: ModelEntry, kind: type[E]) -> list[E]:
    """Its results of this kind, the usual one first. One that cannot be read gets a warning."""
    results = []
    for name in stored_names(model.path, kind):
        try:
            results.append(read_evidence(model.path, kind, name))
        except InputError as error:
            st.warning(literal(f"{model.title}: {error}"))
    return [result for result in results if result]


def measured(model: ModelEntry, kind: type[E]) -> list[E]:
    """As ``stored``. Where there is none, it gives the command that measures this model."""
    if results := stored(model, kind):
        return results
    if kind in (ExplanationEvidence, ComparisonEvidence) and not load_model(model.key).contexts[1:]:
        st.info("This experiment is about situations, and this model was trained without any.")
        return []
    command = f"phraselens evaluate {kind.KIND} DATA --model {shlex.quote(model.key)}"
    does = "prints the figures" if model.shipped else "fills this section"
    st.info(f"Not measured for this model. With your labelled data as DATA, this {does}:")
    if kind.KIND == ComparisonEvidence.KIND and not (find_spec("shap") and find_spec("lime")):
        command = f"pip install shap lime\n{command}"
    st.code(command if model.shipped else f"{command} --store", language=None, wrap_lines=True)
    return []


def figure(value: object) -> str:
    """A metric, an interval, a count or words, or that it could not be measured."""
    match value:
        case None:
            return "not measured"
        case (low, high):
            return f"{figure(low)} to {figure(high)}"
        case float():
            return f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def figures(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A table, each cell of which is written as a ``figure``."""
    table(header, [[figure(cell) for cell in row] for row in rows])


def share(value: float | None) -> str:
    """A percentage, which is never rounded to 0% or 100%."""
    if value is None:
        return "–"
    return percent(value) if 0 < value < 1 else f"{value:.0%}"


def counted(result: Evidence, count: int, unit: str) -> str:
    """Such as "715 held-out posts". It says "held-out" only where that is known."""
    return f"{count:,} {'held-out ' if result.held_out else ''}{unit}"


def say(text: str, lead: str = "") -> None:
    """A paragraph, which opens with ``lead`` in bold."""
    markup('<p style="margin: 0"><b>{{ lead }}</b> {{ text }}</p>', lead=lead, text=text)


def note(text: str) -> None:
    """Small print."""
    markup('<p class="pl-small" style="margin: 0">{{ text }}</p>', text=text)


def claims_table(tests: Mapping[str, Mapping[str, Finding]]) -> None:
    """A row for each claim, and a column for each test's findings."""
    table(
        ("Claim", *tests),
        [
            (claim, *(f"{found[claim].verdict}. {found[claim].reason}" for found in tests.values()))
            for claim in next(iter(tests.values()))
        ],
    )
