"""phraselens review: each person's reading list."""

import argparse
import json
import sys
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..reports.shared.notice import NOTICE
from .options import Commands
from .progress import progress_bar
from .reading import add_reader_flags, read_people_from

if TYPE_CHECKING:
    from ..caseload.case import Case


def register(commands: Commands) -> None:
    """Add the command."""
    parser = commands.add_parser("review", help="what to read before an appointment")
    parser.add_argument(
        "paths",
        type=Path,
        nargs="+",
        metavar="PATH",
        help="a file, folder or zip of posts, a saved review, or both",
    )
    for flag, day in {
        "since": "the last appointment, such as 2025-06-30",
        "start": "the first day to take",
        "end": "the last day to take",
    }.items():
        parser.add_argument(f"--{flag}", metavar="DATE", help=day)
    parser.add_argument("--signs", metavar="FOLDER", help="your own sign reader")
    parser.add_argument(
        "--ranker",
        action="append",
        metavar="MODEL",
        help="in place of the shipped ones; repeatable",
    )
    parser.add_argument(
        "--all-stress", action="store_true", help="read every post of a long history for stress"
    )
    parser.add_argument("--json", action="store_true", help="print a list of reading lists as JSON")
    add_reader_flags(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Review everyone in file order. A saved review's dates hold unless a flag gives others."""
    from ..reports.review.terminal import reading_text
    from ..review.assemble import assemble
    from ..review.dates import Dates, as_date
    from ..review.read import check_history, read_into
    from ..review.readers import load_readers

    given = {flag: as_date(getattr(args, flag), f"--{flag}") for flag in ("since", "start", "end")}
    dates, cases = Dates(**given), _cases(args)
    for case in cases:
        check_history(case.history)
        case.dates = case.dates if dates == Dates() else dates
    readers, readings = load_readers(args.signs, args.ranker), []
    with progress_bar("Reading") as progress:
        for done, case in enumerate(cases):
            findings, left_out = readers.no_findings(), case.left_out_in_view()
            for share in read_into(findings, case.history, readers, args.all_stress):
                progress((done + share) / len(cases))
            corrections = case.corrections_by_place()
            readings.append(assemble(case.history, findings, case.dates, corrections, left_out))
    pairs = list(zip(readings, cases, strict=True))
    if args.json:
        print(json.dumps([r.to_dict() | {"new": sorted(c.new)} for r, c in pairs], indent=2))
    else:
        print(*(reading_text(reading, case.new) for reading, case in pairs), NOTICE, sep="\n\n\n")


def _cases(args: argparse.Namespace) -> "list[Case]":
    from ..caseload.reopening import open_beside
    from ..caseload.workspace import Workspace

    saved = {path: case for path in args.paths if (case := _saved(path))}
    others = [path for path in args.paths if path not in saved]
    exports = read_people_from(args, others) if others else []
    return open_beside(Workspace(), "files", list(saved.values()), exports)


def _saved(path: Path) -> "Case | None":
    from ..caseload.saved import PassphraseError, is_saved_review, reopen

    if not path.is_file():
        return None
    with path.open("rb") as file:
        if not is_saved_review(path.name, file.read(100)):
            return None
    try:
        try:
            return reopen(path.read_bytes())
        except PassphraseError:
            typed = getpass("Passphrase: ") if sys.stdin.isatty() else sys.stdin.readline()
            return reopen(path.read_bytes(), typed.rstrip("\r\n"))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
