"""Deciding which of many files to open. An export's private files never are."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePosixPath

from .exports import (
    BY_LAYOUT,
    DISCORD,
    META,
    REDDIT,
    Export,
    X,
    find_exports,
    is_private,
    unread_files,
)
from .formats import discord, dispatch, erisk, meta_download, reddit, x_archive, xlsx
from .history import Note, Unread
from .options import ReadOptions
from .records import Found
from .sources import Source

_ABOUT_THE_DATA = ("readme", "license", "licence", "copying")
_DATA = set(dispatch.SUFFIXES) - {*dispatch.DOCUMENTS, ".txt"}
_READERS = {REDDIT: reddit.read, META: meta_download.read, DISCORD: discord.read}


@dataclass(frozen=True)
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
    plan, exports = Plan(), find_exports(sources)
    used = {source for export in exports for source in export.sources}
    rests: dict[PurePosixPath, list[Source]] = {export.folder: [] for export in exports}
    loose, others = _loose_suffixes(exports, sources), []
    for source in (source for source in sources if source not in used):
        folder = next((folder for folder in source.path.parents if folder in rests), None)
        if erisk.is_label_file(source, options.labels):
            plan.label_files.append(source)
        elif folder is not None and (not source.given or source.suffix in loose):
            rests[folder].append(source)
        else:
            others.append(source)
    for export in exports:
        _add(export, rests.pop(export.folder, []), options, plan)
    suffixes = Counter(source.suffix for source in sources)
    apart = sum(suffixes[suffix] for suffix in xlsx.SUFFIXES) > 1
    for source in others:
        if _holds_posts(source, suffixes.keys(), alone=len(sources) == 1):
            plan.parts.append(_by_layout(source, options, apart))
            used.add(source)
        elif source.suffix in dispatch.DOCUMENTS and not source.name.startswith(_ABOUT_THE_DATA):
            plan.notes.append(Unread("documents that lie beside tables", str(source.path)))
        else:
            plan.notes.append(Note("Some files were not read", str(source.path)))
    plan.sources = [source for source in sources if source in used]
    return plan


def _by_layout(source: Source, options: ReadOptions, apart: bool = False) -> Part:
    read = partial(dispatch.read, source, apart=apart)
    return Part(str(source.path), source.owner, read, options.of(source), source)


def _add(export: Export, rest: Sequence[Source], options: ReadOptions, plan: Plan) -> None:
    """Add an export's parts, and say what the ``rest`` of its files hold."""
    parts, owner = [], export.owner
    if export.site == X:
        read = partial(x_archive.read, export.sources)
        parts = [Part("", owner, read, options.of(export.sources[0]))]
    elif export.site == BY_LAYOUT:
        parts = [_by_layout(source, options) for source in export.sources]
    else:
        reader = _READERS[export.site]
        parts = [
            Part(str(s.path), owner, partial(reader, s), options.of(s)) for s in export.sources
        ]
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
    return alone or source.compressed or source.suffix in dispatch.SUFFIXES
