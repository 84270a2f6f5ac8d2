"""phraselens review: each person's reading list."""

import argparse
import json
import sys
from dataclasses import replace
from getpass import getpass
from pathlib import Path

from ..caseload.case import Case
from ..caseload.saved import PassphraseError, is_saved_review, reopen
from ..caseload.workspace import together
from ..errors import InputError
from ..progress import part_of
from ..reading.pipeline import load_pipeline
from ..reading.rank import check_history
from ..reports.review.terminal import reading_text
from ..review.dates import Dates, as_date
from ..wording import NOTICE
from .progress import progress_bar
from .reading import read_people_from


def review(args: argparse.Namespace) -> None:
    """Review everyone. Each of a saved review's dates holds unless its flag is given."""
    flags = {flag: as_date(getattr(args, flag), f"--{flag}") for flag in ("since", "start", "end")}
    Dates(**flags)  # refused before any file is read
    people = _people(args)
    for case, _ in people:
        check_history(case.history)
        case.dates = replace(case.dates, **{flag: day for flag, day in flags.items() if day})
    pipeline, lists = load_pipeline(args.signs, args.ranker), []
    pipeline = pipeline.with_stress() if args.all_stress else pipeline
    with progress_bar("Reading") as progress:
        for done, (case, new) in enumerate(people):
            texts = [post.text for post in case.history.posts]
            pipeline.read(texts, case.records, part_of(progress, done, len(people)))
            lists.append((case.reading(pipeline), new))
            case.records.clear()
    if args.json:
        print(json.dumps([found.to_dict() | {"new": new} for found, new in lists], indent=2))
    else:
        print(*(reading_text(found, new) for found, new in lists), NOTICE, sep="\n\n\n")


def _people(args: argparse.Namespace) -> list[tuple[Case, list[int]]]:
    """Each person, and the places of the posts that their saved review lacked."""
    saved = {path: case for path in args.paths if (case := _saved(path))}
    before = {case.id: set(case.additions) for case in saved.values()}
    others = [path for path in args.paths if path not in saved]
    exports = [Case.of(history, "") for history in read_people_from(args, others)] if others else []
    people = []
    for case in together(list(saved.values()), exports):
        since = case.additions.keys() - before.get(case.id, case.additions)
        new = {name for key in since for name in case.additions[key].posts}
        people.append((case, [place for place, name in enumerate(case.ids) if name in new]))
    return people


def _saved(path: Path) -> Case | None:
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
