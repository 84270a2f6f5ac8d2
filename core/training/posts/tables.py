"""Labelled posts for training and evaluation, through the same readers as histories."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from unicodedata import normalize

from ...errors import InputError
from ...histories.columns import Taken
from ...histories.history import Note, Skipped
from ...histories.options import AmbiguousError, Doubt, ReadOptions
from ...histories.people import near_twins
from ...histories.read import read_rows
from ...histories.records import PlacedPost
from ...histories.report import summary
from ...histories.sources import Files
from .examples import LabelledPost
from .labels import BLANK, Labelling, LabelRule, are_yes_or_no, name_of, number, spelled

FEWEST_GROUPS = 10
"""A column named "group" with fewer values holds a study's arms, not its people."""
MISSING_CODES = (99, 999, 9999)


@dataclass(frozen=True)
class LabelledTable:
    """A file's labelled posts, and what was left out of them."""

    posts: list[LabelledPost]
    records: list[PlacedPost]
    """Where each post came from."""
    skipped: list[Skipped]
    notes: list[Note]
    labelling: Labelling

    @property
    def report(self) -> str:
        return summary(len(self.posts), self.skipped, self.notes)

    @property
    def cautions(self) -> list[str]:
        """For a caller who sees no report: the rows left out, and a likely person column."""
        doubts = [note for note in self.notes if isinstance(note, Doubt)]
        return summary(len(self.posts), self.skipped, doubts).splitlines()[not self.skipped :]


def read_labelled(path: Files, options: ReadOptions | None = None) -> list[LabelledPost]:
    """The rows in file order, with duplicates kept and text unchanged."""
    return read_labelled_table(path, options or ReadOptions()).posts


def read_labelled_table(
    path: Files,
    options: ReadOptions,
    rule: LabelRule | None = None,
    *,
    like: Mapping[str, Any] | None = None,
    needs_labels: bool = True,
) -> LabelledTable:
    """As ``read_labelled``, with the report.

    ``like`` is the ``label`` in a model's settings. Its column and its rule apply where the user
    chose none, unless this table lacks that column or has plain yes and no in it.
    """
    if like and like["column"] and options.label_column is None:
        with suppress(_NoSuchColumnError):
            return _read(path, replace(options, label_column=like["column"]), rule, like, False)
    table = _read(path, options, rule, like, True)
    if needs_labels and all(p.stressed is None and p.context is None for p in table.posts):
        raise AmbiguousError(
            "No post has a label. Name a column label or context, or choose the label column.",
            "label_column",
        )
    return table


class _NoSuchColumnError(Exception):
    """The table lacks the column that a model's labels came from."""


def _read(
    path: Files,
    options: ReadOptions,
    rule: LabelRule | None,
    like: Mapping[str, Any] | None,
    chosen: bool,
) -> LabelledTable:
    try:
        rows, notes = read_rows(path, options)
    except AmbiguousError as error:
        if error.option == "label_column" and not chosen:
            raise _NoSuchColumnError from None
        raise
    records = [row for row in rows if isinstance(row, PlacedPost)]
    skipped = [row for row in rows if isinstance(row, Skipped)]
    labels = [spelled(record.row.label) for record in records]
    if not rule and like and not are_yes_or_no(set(labels)):
        rule = LabelRule.stored(like)
    rule = (rule or LabelRule()).settled(set(labels))
    posts = [
        LabelledPost(
            record.text,
            rule.decide(label, record.where),
            normalize("NFC", record.row.context.strip()) or None,
            group,
            _confidence(record.row.confidence, record.where),
        )
        for record, label, group in zip(records, labels, _groups(records, options), strict=True)
    ]
    if rule.positive and not any(post.stressed for post in posts):
        raise InputError(f"No post has the label {rule}. Check the positive labels.")
    contexts = dict.fromkeys(post.context for post in posts if post.context)
    notes += [*near_twins("Contexts", contexts), *_on_the_rule(rule, labels)]
    column = next((n.columns.get("label", "") for n in notes if isinstance(n, Taken)), "")
    name = name_of(column, rule, set(labels), contexts=bool(contexts))
    return LabelledTable(posts, records, skipped, notes, Labelling(name, column, rule))


def _groups(records: Sequence[PlacedPost], options: ReadOptions) -> list[str | None]:
    """The column that the user chose, else the person, else a column such as post_id."""
    if options.group_column == "":
        return [None] * len(records)
    authors = [record.author for record in records]
    given = [record.row.group.strip() or None for record in records]
    if options.group_column:
        return [group or author for group, author in zip(given, authors, strict=True)]
    if len(set(given)) < FEWEST_GROUPS and len(records) >= FEWEST_GROUPS * len(set(given)):
        given = [None] * len(records)
    return [author or group for group, author in zip(given, authors, strict=True)]


def _on_the_rule(rule: LabelRule, labels: Sequence[str]) -> list[Note]:
    """A code for "missing", such as -99, is refused. The scores' range gives away rarer ones."""
    scores = [score for score in map(number, labels) if not math.isnan(score)]
    largest = max((abs(score) for score in scores if abs(score) not in MISSING_CODES), default=0)
    codes = [score for score in scores if abs(score) > 3 * largest > 0]
    if rule.cut and codes:
        raise InputError(f"The score {codes[0]:g} looks like a code for missing. Empty its cells.")
    span = f"; the scores run from {min(scores):g} to {max(scores):g}" if scores else ""
    return [Note(f"Positive labels: {rule}{span * bool(rule.cut)}")] if rule else []


def _confidence(written: str, where: str) -> float | None:
    written = normalize("NFKC", written).strip().lower()
    if written in BLANK:
        return None
    share = number(written.removesuffix("%")) / (100 if written.endswith("%") else 1)
    if not 0 <= share <= 1:
        raise AmbiguousError(
            f"The confidence at {where} is not a share such as 0.8 or 80%. "
            "Correct it, or choose another confidence column.",
            "confidence_column",
        )
    return share
