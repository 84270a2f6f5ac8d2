"""Deciding which of many files to open, and whether they are within the limits.

An export's private files are never opened.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePosixPath

from . import limits
from .exports import Export, find_exports, is_private, unread_files
from .formats import dispatch, erisk, parquet, x_archive
from .history import Note, Unread
from .options import NotPostsError, ReadOptions
from .records import Found
from .sources import Source, naming

_ABOUT_THE_DATA = ("readme", "license", "licence", "copying")
_DATA = dispatch.KINDS.keys() - dispatch.DOCUMENTS


@dataclass(frozen=True, eq=False)
class Part:
    """A file of posts, or the files that make up X's archive."""

    name: str
    owner: str
    read: Callable[[ReadOptions], Iterator[Found]]
    options: ReadOptions
    source: Source | None = None
    """Set where the user's choice of columns applies."""
    unread: Sequence[Unread] = ()
    """The writing in the rest of its export."""


@dataclass
class Plan:
    parts: list[Part] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    """The files that the parts open."""
    label_files: list[Source] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def make_plan(sources: Sequence[Source], options: ReadOptions) -> Plan:
    sources = [replace(s, chosen_encoding=options.of(s.origin).encoding) for s in sources]
    plan, exports = Plan(), find_exports(sources)
    used = {source for export in exports for source in export.sources}
    rests: dict[PurePosixPath, list[Source]] = {export.folder: [] for export in exports}
    loose, others = _loose_suffixes(exports, sources), []
    for source in (source for source in sources if source not in used):
        folder = next((folder for folder in source.path.parents if folder in rests), None)
        if erisk.is_label_file(source, options.labels):
            plan.label_files.append(replace(source, chosen_encoding=None))
        elif folder is not None and (not source.given or source.suffix in loose):
            rests[folder].append(source)
        else:
            others.append(source)
    for export in exports:
        _add(export, rests.pop(export.folder, []), options, plan)
    suffixes = {source.suffix for source in sources}
    read = [source for source in others if _holds_posts(source, suffixes, len(sources) == 1)]
    stems = Counter(source.owner for source in read)
    for source in read:  # diary.txt and diary.docx may be two people's
        part = _part(source, options, None, apart=len(read) + len(exports) > 1)
        plan.parts.append(replace(part, owner=part.name) if stems[part.owner] > 1 else part)
    used.update(read)
    for source in (source for source in others if source not in used):
        if source.suffix in dispatch.DOCUMENTS and not source.name.startswith(_ABOUT_THE_DATA):
            plan.notes.append(Unread("documents that lie beside tables", str(source.path)))
        else:
            plan.notes.append(Note("Some files were not read", str(source.path)))
    plan.sources = [source for source in sources if source in used]
    return plan


def _part(source: Source, options: ReadOptions, export: Export | None, apart: bool = False) -> Part:
    """A file is read by its export's reader or, where there is none, by its layout."""
    name, own = str(source.path), options.of(source.origin)
    if export and export.reader:
        return Part(name, export.owner, partial(export.reader, source), own)
    return Part(name, source.owner, partial(dispatch.read, source, apart=apart), own, source)


def _add(export: Export, rest: Sequence[Source], options: ReadOptions, plan: Plan) -> None:
    """Add an export's parts, and say what the ``rest`` of its files hold."""
    owner, parts = export.owner, [_part(source, options, export) for source in export.sources]
    if export.reader is x_archive.read:  # a long post and its tweet are in different files
        parts = [replace(parts[0], name="", read=partial(x_archive.read, export.sources))]
    unread = list(dict.fromkeys(unread_files(export, rest)))
    plan.parts += [replace(part, unread=unread) for part in parts[:1]] + parts[1:]
    plan.notes += [] if parts else unread
    message = "Only the export's posts were read, and no other file with them"
    names = dict.fromkeys(str(source.path) if source.given else "" for source in rest)
    plan.notes += [Note(message, name) for name in names]
    if export.is_one_of_several:
        listed = ", ".join(source.path.name for source in export.sources)
        message = "Files of the same name were read as different people; give each account's zip"
        plan.notes.append(Note(f"{message} to be sure whose they are", f"{owner}: {listed}"))


def _loose_suffixes(exports: Sequence[Export], sources: Sequence[Source]) -> set[str]:
    """Of the files given one by one, the kinds that may be the rest of an export.

    A table beside Reddit's two files is the user's own, unless its private files came too.
    """
    suffixes = {source.suffix for export in exports for source in export.sources if source.given}
    return suffixes if any(map(is_private, sources)) else suffixes - {".csv"}


def _holds_posts(source: Source, suffixes: Collection[str], alone: bool) -> bool:
    """Whether a file outside any export is someone's writing."""
    if source.given:
        return True
    if is_private(source):
        return alone
    if source.name.startswith(_ABOUT_THE_DATA) or (".xml" in suffixes and source.suffix == ".txt"):
        return False
    if source.suffix in dispatch.DOCUMENTS:  # beside a study's table, it is about the data
        return not any(suffix in suffixes for suffix in _DATA)
    return alone or source.compressed or source.suffix in (*dispatch.KINDS, ".txt")


def check_sizes(plan: Plan, options: ReadOptions, held: bool) -> None:
    """Refuse input that is past a limit before it is parsed. Counting is many times faster.

    ``held`` says that every post will be in memory at once, which limits their number.
    """
    limits.check(sum(s.size for s in plan.sources), limits.UNPACKED_BYTES, "bytes when unpacked")
    texts = [s for s in plan.sources if s.suffix not in dispatch.BINARY]
    could_pass = sum(s.size for s in texts) > limits.POSTS or any(s.compressed for s in texts)
    lines, posts = sum(map(_lines, texts)) if could_pass else 0, 0
    for source in plan.sources if held else ():
        with naming(source.path), suppress(NotPostsError):  # the reader will say so
            if source.suffix in parquet.SUFFIXES:
                posts += parquet.count_rows(source)
            elif lines > limits.POSTS and source.suffix not in dispatch.BINARY:
                posts += dispatch.count(source, options.of(source.origin))
            limits.check(posts, limits.POSTS, "posts")


def _lines(source: Source) -> int:
    """Lines end in a line feed, a carriage return or both."""
    feeds = returns = unbroken = 0
    with naming(source.path), source.open() as data:
        while block := data.read(1 << 17):
            before = feeds + returns
            feeds, returns = feeds + block.count(b"\n"), returns + block.count(b"\r")
            limits.check(max(feeds, returns), limits.LINES, "lines in a file")
            unbroken = 0 if feeds + returns > before else unbroken + len(block)
            limits.check(unbroken, limits.WHOLE_BYTES, "bytes in a line")
    return max(feeds, returns) + 1
