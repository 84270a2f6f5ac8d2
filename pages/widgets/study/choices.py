"""The file, its columns and the model. Names from a file reach only what renders no Markdown."""

from collections.abc import Sequence

import streamlit as st

from core.batch.analyser import Analyser
from core.classifiers.load import load_model
from core.errors import InputError
from core.histories.sources import HeldFile
from core.phrases.constraints import PLAIN
from core.reports.phrases.wording import context_set_title
from core.reports.shared.escaping import visible
from core.study import table as tables
from core.study.analyse import reader_named
from core.study.groups import groups_of
from core.study.table import EXAMPLE, PostTable
from pages.widgets.phrases.settings import choose_contexts, choose_model, model_title
from pages.widgets.shared.controls import choose, file_box, kept
from pages.widgets.shared.messages import literal
from pages.widgets.shared.session import held
from pages.widgets.study.work import Analysis, Study

NO_COLUMN = "(none)"


def choose_file() -> HeldFile | None:
    """The upload box, or the example."""
    study = held(Study)
    file_box(
        "A table with a post in each row",
        lambda files: study.offer(files[0]),
        help=f"CSV, Excel, Parquet or JSON, of up to {tables.MOST_UPLOADED_ROWS:,} rows. "
        "It stays in memory.",
    )
    if study.file is None:
        example = HeldFile(EXAMPLE.name, EXAMPLE.read_bytes())
        st.button("Try an invented, model-written study", on_click=study.open, args=(example,))
    elif study.offered:
        _ask_first(study, study.file, *study.offered)
    else:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(visible(f"Open: {study.file.name}"))
            st.button("Close", on_click=study.offer, args=(None,))
    return study.file


def choose_analysis(file: HeldFile) -> tuple[Analysis, str | None]:
    """The analysis that the choices ask for, and the column to compare by."""
    study = held(Study)
    top = study.top = study.top or tables.top_of(file)
    with st.sidebar:
        name = choose_model()
        model = choose_contexts(load_model(name))
        slower = "Adds them to the table, and takes several times as long."
        phrases = st.toggle("Find each post's phrases", help=slower, **kept("study-phrases"))
    pickers = st.container(horizontal=True)
    about = st.expander("The file, and how it was read")
    about.dataframe(top.rows, hide_index=True)
    with pickers:
        text = _pick("Posts are in", top.names, tables.likely_text(top)) or top.names[0]
        # The whole table has the columns of the chosen sheet alone, and those of late records.
        names = [name for name in _read(file, text, None).columns if name != text]
        person = _pick(
            "People are in",
            [NO_COLUMN, *names],
            tables.likely_person(names),
            "One person's posts are alike, so the intervals need to know whose they are.",
        )
        wave = "wave" if file.name == EXAMPLE.name and "wave" in names else None
        by = _pick("Compare by", [NO_COLUMN, *names], wave, "A column of groups or waves.")
    table = _read(file, text, person)
    about.text(visible(f"{file.name}\n{table.report}"), width="stretch")

    analyser = Analyser(model, PLAIN if phrases else None, reader_named())
    choices = (
        f"Posts in: {text}. Model: {model_title(name)}. "
        f"Situations: {context_set_title(model.context_set)}. "
        f"{'With' if phrases else 'Without'} phrases."
    )
    analysis = study.choose(Analysis(table, text, analyser, choices))
    try:
        if by:
            groups_of(table, by)
    except InputError as error:  # the rows can still be analysed and downloaded
        st.error(literal(str(error)))
        by = None
    return analysis, by


def _ask_first(study: Study, open_file: HeldFile, offered: HeldFile | None) -> None:
    with st.container(border=True):
        st.warning("The open table's analysis will be gone for good, unless you download it first.")
        st.text(visible(f"Open: {open_file.name}"))
        with st.container(horizontal=True):
            label = "Open the new table" if offered else "Close the table"
            st.button(label, on_click=study.open, args=(offered,))
            st.button("Keep the analysis", on_click=study.offered.clear, type="primary")


def _read(file: HeldFile, text: str, person: str | None) -> PostTable:
    study = held(Study)
    if not (table := study.tables.get((text, person))):
        with st.spinner("Reading…"):
            table = tables.read_upload(file, text, person)
        plain = {key: each for key, each in study.tables.items() if key == (text, None)}
        study.tables = plain | {(text, person): table}
    return table


def _pick(label: str, names: Sequence[str], likely: str | None, help: str = "") -> str | None:
    key = held(Study).key(label)
    chosen = choose(label, key, names, likely or names[0], help=help or None)
    return None if chosen == NO_COLUMN else chosen
