"""Everything in a user's files, one record at a time."""

from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import cast

from ..errors import InputError
from . import limits
from .dates import FileDates
from .decoding import ungarbled
from .formats import erisk, foreign, table
from .history import Note, Skipped, Unread
from .names import RECEIVED, SENT
from .options import Doubt, NotPostsError, ReadOptions
from .plan import Part, Plan, check_sizes, make_plan
from .records import NOT_THEIRS, Found, PlacedPost, Row, person_name, settle
from .report import unread_lines
from .sources import Files, find_sources, naming


def stream(
    files: Files,
    options: ReadOptions,
    person_labels: dict[str, str] | None = None,
    *,
    held: bool = False,
) -> Iterator[PlacedPost | Skipped | Note]:
    """Records in file order. A DataFrame can stand in place of the files.

    A caller that gathers people passes ``person_labels``, to be filled from the label files.
    One that keeps every record says that they are ``held``, and too many are refused at once.
    """
    with _planned(files, options, held) as plan:
        if person_labels is not None:
            with find_sources([] if options.labels is None else options.labels) as chosen:
                for source in chosen or plan.label_files:
                    with naming(source.path):
                        erisk.read_labels(source.lines(), person_labels)
        yield from plan.notes
        refusals = []
        for part in _keeping_people(plan.parts):
            try:
                with naming(part.name):
                    yield from _read(part, alone=len(plan.parts) == 1)
            except NotPostsError as error:
                if not part.source or part.source.given:
                    raise
                refusals.append(error)  # one stray file in a folder or zip does not stop the rest
                if len(refusals) == len(plan.parts):
                    raise refusals[0] from None
                cause = str(error).removeprefix(f"{part.name}: ").partition(". ")[0].rstrip(".")
                yield Note(f"A file was not read. {cause}", part.name)


def _read(part: Part, alone: bool) -> Iterator[PlacedPost | Skipped | Note]:
    """A part's records, and then what of its person's writing was not read, each thing once."""

    def written_dates() -> Iterator[str]:
        return (item.date for item in part.read(part.options) if isinstance(item, Row))

    dates = FileDates(part.options.day_first, written_dates, binding=alone)
    found = _speakers_own(part.read(part.options), part.options.speaker, alone)
    unread, people = dict.fromkeys(part.unread), set[str]()
    for item in settle(found, part.owner, "" if alone else part.name, dates):
        if isinstance(item, Unread):
            unread[item] = None
            limits.check(len(unread), limits.FILES, "fields that are not understood")
        elif isinstance(item, Note):
            yield item
        else:
            if item.person and len(people) < 2:
                people.add(item.person)
            yield item
    person = people.pop() if len(people) == 1 else person_name(part.owner)
    yield from (replace(note, person=person) for note in unread)


def _speakers_own(found: Iterable[Found], speaker: str | None, alone: bool) -> Iterator[Found]:
    """A chat may come as a table, which names its speakers or says what was sent and received."""
    name, is_settled = person_name(speaker or "").casefold(), speaker == ""
    is_side = name.title() in (SENT, RECEIVED)
    for item in found:
        if isinstance(item, Note):
            yield item
        elif is_side and item.side:  # a phone does not name its owner as a sender
            is_theirs = item.side == name.title()
            yield item._replace(person=item.person or None) if is_theirs else _anothers(item)
        elif name and alone and item.person is not None:
            is_theirs = person_name(ungarbled(item.person)).casefold() == name
            yield item if is_theirs else _anothers(item)
        else:
            if item.side == RECEIVED and not is_settled:
                yield Doubt("These messages may hold both sides of a chat", option="speaker")
                is_settled = True
            yield item


def _anothers(row: Row) -> Row:
    return Row(row.where, person="", skip=row.skip or NOT_THEIRS)


@contextmanager
def _planned(files: Files, options: ReadOptions, held: bool) -> Iterator[Plan]:
    if table.is_frame(files):
        if held:
            limits.check(len(cast(Sized, files)), limits.POSTS, "posts")
        yield Plan([Part("", "Unnamed", lambda o: table.read(table.of_frame(files), o), options)])
        return
    with find_sources(files, held) as sources:
        plan = make_plan(sources, options)
        if plan.label_files and not plan.parts:
            raise InputError("These are labels only. Give the files of posts with them.")
        if not plan.parts:
            as_json = f" {foreign.AS_JSON}" * any(s.suffix == ".html" for s in sources)
            advice = " ".join(unread_lines(plan.notes)) or f"Give {foreign.GIVE}."
            raise InputError(f"No file of posts is there. {advice}{as_json}")
        check_sizes(plan, options, held)
        yield plan


def _keeping_people(parts: list[Part]) -> list[Part]:
    """A choice of no person column, made for files that lack one, must not merge others' people."""
    chosen = [part for part in parts if part.source and part.options.person_column == ""]
    freed = {part: _if_it_names_people(part) for part in chosen if len(chosen) > 1}
    meant_for_others = {id(part.options) for part in freed if not freed[part]}
    return [(id(part.options) in meant_for_others and freed.get(part)) or part for part in parts]


def _if_it_names_people(part: Part) -> Part | None:
    """The part with its person column left to the reader, if that finds one beyond doubt."""
    part = replace(part, options=replace(part.options, person_column=None))
    with suppress(InputError):
        found = part.read(part.options)
        telling = (i for i in found if isinstance(i, Doubt) or (isinstance(i, Row) and not i.skip))
        if isinstance(first := next(telling, None), Row) and first.person is not None:
            return part
    return None
