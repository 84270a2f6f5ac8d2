"""A team's labelled sentences: a table of text, concept and status."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from unicodedata import normalize

from ...errors import InputError
from ...histories import limits
from ...histories.history import Note, Skipped
from ...histories.options import AmbiguousError, ReadOptions
from ...histories.people import near_twins
from ...histories.read import no_posts
from ...histories.records import PlacedPost
from ...histories.report import summary
from ...histories.sources import Files
from ...histories.stream import stream
from ...signs.concepts import DETAILS, PRESENT, STATUSES, SUICIDE
from .labelled import Label, LabelledText, letters

MOST_CONCEPTS = 100
_NO_SIGN = ("none", "no-sign")
_UNLABELLED = ("", "-", "?", "na", "n/a", "#n/a", "nan", "null")
"""What spreadsheets and R write in a cell that nobody filled in."""


@dataclass(frozen=True)
class SignTable:
    texts: list[LabelledText]
    report: str
    """What was read and what was left out."""


def read_sign_table(path: Files, options: ReadOptions) -> SignTable:
    """A text with several signs has a row for each. ``context`` and ``label`` name the columns."""
    options = replace(
        options,
        date_column="",
        keep_all=True,
        context_column=options.context_column or "concept",
        label_column="status" if options.label_column is None else options.label_column,
    )
    labels: defaultdict[str, dict[Label, None]] = defaultdict(dict)
    groups: dict[str, str] = {}
    skipped: list[Skipped] = []
    notes: list[Note] = []
    try:
        for rows, item in enumerate(stream(path, options), 1):
            limits.check(rows, limits.POSTS, "rows")
            if isinstance(item, PlacedPost) and concept_name(item.row.context) in _UNLABELLED:
                skipped.append(Skipped("with no concept", item.where))
            elif isinstance(item, PlacedPost):
                labels[item.text] |= dict.fromkeys(_labels(item))
                groups.setdefault(item.text, item.row.group.strip() or letters(item.text))
            elif isinstance(item, Skipped):
                skipped.append(item)
            else:
                notes.append(item)
    except AmbiguousError as error:
        role = {"context_column": "concept", "label_column": "status"}.get(error.option)
        if not role:
            raise
        name = options.column(error.option.removesuffix("_column"))
        raise AmbiguousError(f"There is no column “{name}”.", f"{role}_column") from None
    if not labels:
        raise no_posts(skipped)
    concepts = dict.fromkeys(label.concept for found in labels.values() for label in found)
    limits.check(len(concepts), MOST_CONCEPTS, "concepts")
    notes += near_twins("Concepts", concepts)
    texts = [LabelledText(text, tuple(found), groups[text]) for text, found in labels.items()]
    return SignTable(texts, summary(len(texts), skipped, notes))


def concept_name(written: str) -> str:
    """In lower case, with hyphens between its words."""
    return re.sub(r"[\s_‐-―-]+", "-", normalize("NFKC", written).strip().lower())


def _labels(record: PlacedPost) -> list[Label]:
    concept, status = concept_name(record.row.context), concept_name(record.row.label)
    if concept in _NO_SIGN:
        return []
    if (status := status or PRESENT) not in STATUSES:
        raise InputError(f"The status at {record.where} is not one of {', '.join(STATUSES)}.")
    cells = {concept_name(name): cell for name, cell in record.row.kept}
    detail = concept_name(cells.get("detail", "")) if concept == SUICIDE else ""
    return [Label(concept, status, 0, len(record.text), detail if detail in DETAILS else None)]
