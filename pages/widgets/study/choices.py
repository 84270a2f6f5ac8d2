"""The file, its columns and the model. Names from a file reach only what renders no Markdown."""

from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.classifiers.load import load_model
from core.phrases.constraints import Constraints, Settings
from core.reports.shared.escaping import visible
from core.study import sheet
from core.study.findings import Finder
from core.study.groups import groups_of
from core.study.sheet import TableFile
from pages.widgets.phrases.settings import choose_contexts, choose_model
from pages.widgets.shared.session import fresh_key, held
from pages.widgets.study.work import Job, Study

NO_COLUMN = "(none)"


def choose_file() -> TableFile | None:
    """The upload box, or the example."""
    study, key = held(Study), fresh_key("study-upload")

    def take() -> None:
        file = st.session_state[key]
        study.open(
            TableFile(file.name, file.getvalue()) if isinstance(file, UploadedFile) else None
        )

    in_the_box = st.file_uploader(
        "A table with a post in each row",
        key=key,
        on_change=take,
        help=f"CSV, Excel, Parquet or JSON, of up to {sheet.MOST_ROWS:,} rows. It stays in memory.",
    )
    if study.file is None:
        example = TableFile(sheet.EXAMPLE.name, sheet.EXAMPLE.read_bytes())
        st.button("Try an invented, model-written study", on_click=study.open, args=(example,))
    elif in_the_box is None:
        st.text(visible(f"Open: {study.file.name}"))
    return study.file


def choose_job(file: TableFile) -> Job:
    """The same job on every rerun, until a choice changes what would be found."""
    study = held(Study)
    top = study.top = study.top or sheet.top_of(file)
    with st.sidebar:
        model = choose_contexts(load_model(choose_model()))
        phrases = st.toggle(
            "Find each post's phrases",
            key="study-phrases",
            help="Adds them to the table, and takes several times as long.",
            persist_state="session",
        )
    with st.container(horizontal=True):
        text = _pick("Posts are in", top.names, sheet.likely_text(top)) or top.names[0]
        person = _pick(
            "People are in",
            [NO_COLUMN, *top.names],
            sheet.likely_person(top),
            "One person's posts are alike, so the intervals need to know whose they are.",
        )
        wave = "wave" if file.name == sheet.EXAMPLE.name and "wave" in top.names else None
        by = _pick("Compare by", [NO_COLUMN, *top.names], wave, "A column of groups or waves.")
    about = st.expander("The file, and how it was read")
    about.dataframe(top.rows, hide_index=True)
    if not study.reading or study.reading[0] != (text, person):
        with st.spinner("Reading…"):
            study.reading = (text, person), sheet.read_whole(file, top, text, person)
    table = study.reading[1]
    about.text(visible(f"{file.name}\n{table.report}"), width="stretch")

    request = (text, model.checksum, model.context_set, phrases)
    if not study.job or study.job[0] != request or study.job[1].table.rows != table.rows:
        finder = Finder(model, Settings(Constraints()) if phrases else None)
        study.job = request, Job(file, table, text, finder)
    elif study.job[1].table is not table:  # other people, and the same findings
        old = study.job[1]
        study.job = request, Job(file, table, text, old.finder, None, old.running, old.findings)
    job = study.job[1]
    job.by = by
    if by:
        groups_of(table, by)
    return job


def _pick(label: str, names: Sequence[str], likely: str | None, help: str = "") -> str | None:
    key = fresh_key(f"study-{label}-{held(Study).uploads}")
    first = names.index(likely) if likely else 0
    chosen = st.selectbox(label, names, first, key=key, help=help or None, persist_state="session")
    return None if chosen == NO_COLUMN else chosen
