"""Reading the files that a command is given. Each reader reports on standard error."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..histories.history import History
from ..histories.options import ReadOptions
from ..histories.read import read_people
from ..histories.report import report
from ..histories.sources import Files
from .flags import chosen
from .progress import say

if TYPE_CHECKING:
    from ..classifiers.classifier import Classifier
    from ..training.posts.tables import LabelledTable
    from ..training.rankers.cohort import Cohort
    from ..training.signs.labelled import LabelledText


def reader_options(args: argparse.Namespace) -> ReadOptions:
    return ReadOptions(**chosen(args, ReadOptions))


def read_people_from(args: argparse.Namespace, path: Files) -> list[History]:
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
    """Read labelled posts, as the model's own were read."""
    from ..training.posts.labels import LabelRule
    from ..training.posts.tables import read_labelled_table

    rule = LabelRule.of(*(getattr(args, flag, None) for flag in ("cut", "order", "positive")))
    like = model.labelling if model else None
    table = read_labelled_table(
        path, reader_options(args), rule, like=like, needs_labels=needs_labels
    )
    say(table.report)
    return table


def read_signs_from(args: argparse.Namespace) -> "list[LabelledText]":
    from ..training.signs.table import read_sign_table

    table = read_sign_table(args.file, reader_options(args))
    say(table.report)
    return table.texts


def read_cohort(args: argparse.Namespace, paths: Sequence[Files]) -> "Cohort":
    from ..training.rankers.cohort import gather

    return gather(
        [read_people_from(args, path) for path in paths],
        read_people_from(args, args.background) if args.background else (),
        args.positive.split(",") if args.positive else (),
    )
