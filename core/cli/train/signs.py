"""phraselens train signs: fit a sign reader on labelled sentences."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ...errors import InputError
from ...registry import folders
from ..options import Commands, positive, rate, seed
from ..progress import say
from ..reading import naming_flags, reader_options

if TYPE_CHECKING:
    from ...training.signs.labelled import LabelledText

FEW = 30


def register(kinds: Commands) -> None:
    """Add the command."""
    parser = kinds.add_parser("signs", help="a sign reader, from labelled sentences")
    parser.add_argument("file", type=Path, help="a table with text, concept and status columns")
    parser.add_argument("--out", type=Path, required=True, help="the new model folder")
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "--add",
        action="store_true",
        help="keep the shipped concepts, and learn the table's labels beside them",
    )
    start.add_argument(
        "--encoder", help="a Hugging Face name or folder (default: the shipped reader's encoder)"
    )
    parser.add_argument(
        "--read-first",
        metavar="A,B",
        help="the concepts to read first (default: the shipped reader's; --add adds to those)",
    )
    parser.add_argument("--epochs", type=positive, help="default: 4, or more for a small table")
    parser.add_argument("--learning-rate", type=rate, help="default: 0.0001")
    parser.add_argument("--seed", type=seed, default=0)
    add_table_flags(parser)
    parser.set_defaults(run=run)


def add_table_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags that ``read_signs_from`` reads."""
    group = parser.add_argument_group("reading the table")
    for flag, role, holds in (
        ("text", "text", "each sentence"),
        ("concept", "context", "its concept, or none (default: concept)"),
        ("status", "label", 'its status (default: status); "" makes every sign present'),
        ("group", "group", "what stays on one side of a split (default: post_id or group)"),
    ):
        group.add_argument(f"--{flag}-column", dest=f"{role}_column", metavar="NAME", help=holds)
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8 or mac-roman")


def read_signs_from(args: argparse.Namespace, path: Path) -> "list[LabelledText]":
    """Read labelled sentences, and report on standard error."""
    from ...training.signs.table import read_sign_table

    with naming_flags():
        table = read_sign_table(path, reader_options(args))
    say(table.report)
    return table.texts


def run(args: argparse.Namespace) -> None:
    """Train. The same command resumes a run that was stopped."""
    from ...signs.concepts import READ_FIRST
    from ...signs.find import load_reader
    from ...training.signs.lessons import lessons_from
    from ...training.signs.table import concept_name

    folders.check_target(args.out)
    named = [concept_name(name) for name in (args.read_first or "").split(",") if name.strip()]
    first = [*READ_FIRST, *named] if args.add or args.read_first is None else named
    shipped = load_reader() if args.add else None
    lessons = lessons_from(read_signs_from(args, args.file), first, shipped)
    if unknown := [name for name in named if name not in lessons.concepts]:
        raise InputError(f"No sentence has the concept '{unknown[0]}'. Check --read-first.")
    known = shipped.concepts if shipped else ()
    if few := [name for name, count in lessons.counts.items() if count < FEW and name not in known]:
        warning = f"Warning: under {FEW} sentences are too few to learn {', '.join(few)} well."
        say(warning)

    from ...training.signs.train import team_recipe, train_signs

    recipe = team_recipe(lessons)
    recipe = replace(
        recipe,
        encoder=args.encoder or recipe.encoder,
        frozen_layers=0 if args.encoder else recipe.frozen_layers,  # it has all to learn
        epochs=args.epochs or recipe.epochs,
        learning_rate=args.learning_rate or recipe.learning_rate,
        seed=args.seed,
    )
    train_signs(lessons, recipe, args.out)
    say(f"Wrote {args.out}. Use it with --model {args.out}.")
