"""phraselens evaluate compare: models on the same posts, or groups of posts under one model."""

import argparse
import json
from dataclasses import replace

from ..classifiers.classifier import Classifier
from ..classifiers.load import as_model
from ..errors import InputError
from ..reports.shared.escaping import printable
from ..study.compare import compare_models, labelled_like
from ..study.results import Evaluation, GroupComparison
from ..study.table import read_table
from .progress import progress_bar, say
from .reading import read_table_from, reader_options

ROWS_SHOWN = 5
TABLES = ("models.csv", "disagreements.csv", "groups.csv", "typical-phrases.csv")


def compare(args: argparse.Namespace) -> None:
    """Compare, write the files, and print the figures."""
    if args.by is None and len(args.model) < 2:
        raise InputError("Give --model twice to compare models, or --by COLUMN to compare groups.")
    if args.by is not None and len(args.model) > 1:
        raise InputError("--by compares groups under one model. Run it once for each.")
    if args.out and args.out.exists() and not args.out.is_dir():
        raise InputError("--out names a folder, and this is a file.")
    if args.out and args.file.resolve() in (args.out.resolve() / name for name in TABLES):
        raise InputError(f"The result would replace {args.file}. Choose another --out.")
    models = [as_model(name, args.context_set) for name in args.model or [None]]
    result, rows = _models(args, models) if args.by is None else (_groups(args, *models), [])
    summary = printable("\n".join([repr(result), *rows]))
    try:
        if args.out:
            names = ", ".join(path.name for path in result.save(args.out))
            say(f"Wrote into {args.out}: {names}.")
    finally:  # a file that cannot be written loses no figure, and a closed pipe loses no file
        print(json.dumps(result.to_dict(), indent=1) if args.json else summary)


def _models(args: argparse.Namespace, models: list[Classifier]) -> tuple[Evaluation, list[str]]:
    """The result, and a line for each of the widest disagreements."""
    table = read_table_from(args, args.file, labelled_like(models), needs_labels=False)
    with progress_bar("Scoring") as progress:
        result = compare_models(models, table, progress)
    lines = ["The widest disagreements (--out writes them all):"] * bool(result.disagreements)
    for row in result.disagreements[:ROWS_SHOWN]:
        said = [f"{name} {score:.2f}" for name, score in row.scores.items()]
        said += [] if row.label is None else [f"label {row.label:d}"]
        lines.append(f"  {row.where}: {', '.join(said)}: {' '.join(row.text.split())[:80]}")
    return result, lines


def _groups(args: argparse.Namespace, model: Classifier) -> GroupComparison:
    from ..study.groups import analyse_groups  # it needs scipy.stats, which is slow to import

    table = read_table(args.file, replace(reader_options(args), keep=(args.by,)))
    say(table.report)
    return analyse_groups(table, args.by, model, progress=True)
