"""phraselens evaluate signs: a sign reader against labelled sentences and public labels."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ...registry.kinds import Role
from ..options import Commands, add_sign_reader_flag
from ..progress import progress_bar
from ..train.signs import add_table_flags, read_signs_from
from .output import Output, add_output_flags

if TYPE_CHECKING:
    from ...evaluation.signs.records import SignEvidence


def register(kinds: Commands) -> None:
    """Add the command."""
    parser = kinds.add_parser("signs", help="a sign reader, beside a word list")
    parser.add_argument("file", type=Path, help="a table with text, concept and status columns")
    add_sign_reader_flag(parser)
    for flag, holds in {
        "lexicon": "a word list to compare with: construct and term",
        "cssrs": "posts with C-SSRS labels: text and label",
        "irf": "posts labelled for thwarted belonging: text and belong",
        "everyday": "posts in which nothing should be read first: text",
    }.items():
        parser.add_argument(f"--{flag}", type=Path, metavar="FILE", help=holds)
    parser.add_argument(
        "--real", action="store_true", help="the table holds real posts: keep the result apart"
    )
    parser.add_argument(
        "--whole-posts", action="store_true", help="as --real, but for whole posts, not passages"
    )
    add_output_flags(parser)
    add_table_flags(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Print the figures."""
    from ...evaluation.signs import trials
    from ...evaluation.signs.figures import evaluate_reader
    from ...evaluation.signs.lexicon import Lexicon
    from ...signs.find import load_reader

    output, reader = Output(args, Role.SIGNS, args.file), load_reader(args.model)
    items = read_signs_from(args, args.file)
    urgent = reader.read_first
    asked = [*(trials.post_trials if args.whole_posts else trials.labelled_trials)(items, urgent)]
    if args.cssrs:
        asked += trials.cssrs_trials(_pairs(args.cssrs, "text", "label"), urgent)
    if args.irf:
        asked.append(trials.belonging_trial(_pairs(args.irf, "text", "belong")))
    if args.everyday:
        asked += trials.everyday_trials([text for text, _ in _pairs(args.everyday)], urgent)
    terms = args.lexicon and [pair[::-1] for pair in _pairs(args.lexicon, "term", "construct")]
    lexicon = Lexicon(terms, reader.concepts) if terms else None
    with progress_bar("Reading") as progress:
        result = evaluate_reader(reader, items, asked, lexicon, progress)
    name = "signs-posts" if args.whole_posts else "signs-real" if args.real else "signs"
    output.deliver(name, replace(result, real=name != "signs"), {}, _summary(result))


def _pairs(path: Path, text: str | None = None, label: str = "") -> list[tuple[str, str]]:
    from ...histories.options import ReadOptions
    from ...histories.records import PlacedPost
    from ...histories.stream import stream

    options = ReadOptions(text_column=text, label_column=label, date_column="", person_column="")
    rows = (item for item in stream(path, options) if isinstance(item, PlacedPost))
    return [(row.text, row.row.label.strip()) for row in rows]


def _summary(result: "SignEvidence") -> Iterator[str]:
    for figure in result.figures:
        control = f"; word list {figure.lexicon}" if figure.lexicon else ""
        yield f"{figure.title}: {figure.reader} of {figure.count:,}{control}."
    yield from map(str, result.checks)
