"""Labelled posts for training and evaluation, through the same readers as histories."""

import math
from dataclasses import dataclass, replace
from typing import Any
from unicodedata import normalize

from ...histories import limits
from ...histories.history import Note, Skipped
from ...histories.options import AmbiguousError, ReadOptions
from ...histories.people import near_twins
from ...histories.read import no_posts
from ...histories.records import Record
from ...histories.report import summary
from ...histories.sources import Files
from ...histories.stream import stream
from .examples import LabelledPost

_STRESSED = ("yes", "y", "true", "t", "stress", "stressed", "positive")
_CALM = ("no", "n", "false", "f", "not stress", "not stressed", "no stress", "non stress")
_CALM_TOO = ("non stressed", "unstressed", "negative")
_LABELS = dict.fromkeys(_STRESSED, True) | dict.fromkeys(_CALM + _CALM_TOO, False)
_BLANK = ("", "na", "n/a", "#n/a", "nan", "null", "none")


@dataclass(frozen=True)
class LabelledTable:
    """A file's labelled posts, and what was left out of them."""

    posts: list[LabelledPost]
    skipped: list[Skipped]
    notes: list[Note]

    @property
    def report(self) -> str:
        return summary(len(self.posts), self.skipped, self.notes)


def read_labelled(
    path: Files,
    options: ReadOptions | None = None,
    *,
    context_column: str | None = None,
    group_column: str | None = None,
    confidence_column: str | None = None,
) -> list[LabelledPost]:
    """The rows in file order, with duplicates kept and text unchanged."""
    chosen = {
        "context_column": context_column,
        "group_column": group_column,
        "confidence_column": confidence_column,
    }
    given: dict[str, Any] = {option: name for option, name in chosen.items() if name is not None}
    return read_labelled_table(path, replace(options or ReadOptions(), **given)).posts


def read_labelled_table(path: Files, options: ReadOptions) -> LabelledTable:
    """As ``read_labelled``, with the report."""
    table = LabelledTable([], [], [])
    # Training has no use for dates, so an ambiguous one must not stop it.
    for item in stream(path, replace(options, date_column=""), held=True):
        if isinstance(item, Record):
            table.posts.append(_labelled(item, grouped=options.group_column != ""))
        elif isinstance(item, Skipped):
            table.skipped.append(item)
        else:
            table.notes.append(item)
        limits.check(len(table.posts) + len(table.skipped), limits.POSTS, "posts")
    if not table.posts:
        raise no_posts(table.skipped)
    if all(post.stressed is None and post.context is None for post in table.posts):
        raise AmbiguousError(
            "No post has a label. Name a column label or context, or choose the label column.",
            "label_column",
        )
    contexts = dict.fromkeys(post.context for post in table.posts if post.context)
    table.notes.extend(near_twins("Contexts", contexts))
    return table


def _labelled(record: Record, grouped: bool) -> LabelledPost:
    row = record.row
    author = record.person if grouped and row.person is not None else None
    return LabelledPost(
        record.text,
        _stressed(row.label, record.where),
        normalize("NFC", row.context.strip()) or None,
        row.group.strip() or author,
        _confidence(row.confidence, record.where),
    )


def _stressed(written: str, where: str) -> bool | None:
    label = normalize("NFKC", written).strip().lower().rstrip(".")
    if label in _BLANK:
        return None
    if (number := _number(label)) in (0, 1):
        return number == 1
    if (words := label.replace("_", " ").replace("-", " ")) in _LABELS:
        return _LABELS[words]
    raise AmbiguousError(
        f"The label at {where} is not 1 or 0, yes or no, true or false, or stressed or "
        "not stressed. Correct it, or choose another label column.",
        "label_column",
    )


def _confidence(written: str, where: str) -> float | None:
    written = normalize("NFKC", written).strip().lower()
    if written in _BLANK:
        return None
    share = _number(written.removesuffix("%")) / (100 if written.endswith("%") else 1)
    if not 0 <= share <= 1:
        raise AmbiguousError(
            f"The confidence at {where} is not a share such as 0.8 or 80%. "
            "Correct it, or choose another confidence column.",
            "confidence_column",
        )
    return share


def _number(written: str) -> float:
    try:
        return float(written.replace(",", "."))
    except ValueError:
        return math.nan
