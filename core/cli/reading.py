"""The flags and the report of every command that reads posts from files."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import TYPE_CHECKING

from ..errors import InputError
from ..histories.history import History
from ..histories.options import AmbiguousError, ReadOptions
from ..histories.read import read_people
from ..histories.report import report
from ..histories.sources import Files
from .progress import say

if TYPE_CHECKING:
    from ..classifiers.classifier import Classifier
    from ..training.posts.tables import LabelledTable


def add_reader_flags(parser: argparse.ArgumentParser) -> None:
    """Add a flag for each choice that a file can leave open."""
    group = parser.add_argument_group(
        "reading files", 'Needed only where a file is ambiguous. A column of "" means none.'
    )
    for role, holds in {
        "text": "each post's text",
        "title": "its title",
        "person": "who wrote it",
        "date": "when it was written",
        "label": "its label",
    }.items():
        group.add_argument(f"--{role}-column", metavar="NAME", help=holds)
    order = group.add_mutually_exclusive_group()
    for flag, day_first, month in ("day", True, "February"), ("month", False, "January"):
        order.add_argument(
            f"--{flag}-first",
            dest="day_first",
            action="store_const",
            const=day_first,
            help=f"01/02/2024 is in {month}",
        )
    group.add_argument("--speaker", metavar="NAME", help="whose words to read in a chat")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8 or mac-roman")
    group.add_argument("--labels", metavar="FILE", help="a person and their label on each line")


def add_label_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags for the further columns of a training table."""
    group = parser.add_argument_group("labelled tables")
    for role, holds in {
        "context": "each post's context (default: context or subreddit)",
        "group": "what stays on one side of a split (default: the person, post_id or group)",
        "confidence": "the share of raters who gave the label (default: confidence)",
    }.items():
        group.add_argument(f"--{role}-column", metavar="NAME", help=holds)
    group.add_argument("--cut", metavar="VALUE", help="the lowest score or band that is positive")
    group.add_argument("--order", metavar="A,B,C", help="the bands for --cut, lowest first")
    group.add_argument("--positive", metavar="A,B", help="the positive labels, if not 1 or yes")


def reader_options(args: argparse.Namespace) -> ReadOptions:
    """The choices made with either set of flags."""
    names = {field.name for field in fields(ReadOptions)} - {"keep"}
    return ReadOptions(**{name: value for name, value in vars(args).items() if name in names})


def read_people_from(args: argparse.Namespace, path: Files) -> list[History]:
    """Read histories, and report on standard error."""
    with naming_flags():
        people = read_people(path, reader_options(args))
    say(report(people))
    return people


def read_table_from(
    args: argparse.Namespace,
    path: Files,
    model: "Classifier | None" = None,
    *,
    needs_labels: bool = True,
) -> "LabelledTable":
    """Read labelled posts, as the model's own were read, and report on standard error."""
    from ..training.posts.labels import LabelRule
    from ..training.posts.tables import read_labelled_table

    rule = LabelRule.of(*(getattr(args, flag, None) for flag in ("cut", "order", "positive")))
    like = model.labelling if model else None
    with naming_flags():
        table = read_labelled_table(
            path, reader_options(args), rule, like=like, needs_labels=needs_labels
        )
    say(table.report)
    return table


@contextmanager
def naming_flags() -> Iterator[None]:
    """End the message about an ambiguous file with the flag that settles it."""
    try:
        yield
    except AmbiguousError as error:
        flag = f"--{error.option.replace('_', '-')}"
        remedy = {
            "order": "--order A,B,C, lowest first",
            "labels_meaning": "--cut VALUE, --positive A,B or --label-column NAME",
            "day_first": "--day-first or --month-first",
            "person_column": f'{flag} NAME, or {flag} "" for none',
            "date_column": f'{flag} NAME, or {flag} "" for none',
            "speaker": f"{flag} NAME"
            + f', or {flag} "" if it is no chat' * getattr(error, "is_guess", False),
        }.get(error.option, f"{flag} NAME")
        raise InputError(f"{error} Use {remedy}.") from None
