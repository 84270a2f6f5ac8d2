"""Deciding which of many files to open. An export's private files never are."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath

from . import labels
from .formats import dispatch, reddit_export, x_archive
from .history import Note
from .options import ReadOptions
from .records import Found
from .sources import Source, naming

_ABOUT_THE_DATA = ("readme", "license", "licence", "copying")


@dataclass(frozen=True)
class Part:
    """A file of posts, or the files that make up X's archive."""

    name: str
    owner: str
    read: Callable[[], Iterator[Found]]
    source: Source | None = None
    """Set where the user's choice of columns applies."""


@dataclass
class Plan:
    parts: list[Part] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    """The files that the parts open."""
    label_files: list[Source] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def make_plan(sources: Sequence[Source], options: ReadOptions) -> Plan:
    plan = Plan()
    exports, used = _exports(sources, options, plan)
    erisk = any(source.suffix == ".xml" for source in sources)
    left_in_export = False
    for source in sources:
        if source in used:
            continue
        if labels.is_label_file(source, options.labels):
            plan.label_files.append(source)
        elif not exports.isdisjoint(source.path.parents):
            left_in_export = True
        elif _holds_posts(source, erisk, alone=len(sources) == 1):
            read = partial(dispatch.read, source, options)
            plan.parts.append(Part(str(source.path), source.owner, read, source))
            used.add(source)
        else:
            plan.notes.append(Note("Some files were not read", str(source.path)))
    if left_in_export:
        plan.notes.append(Note("Only the export's posts were read, and no other file with them"))
    plan.sources = [source for source in sources if source in used]
    return plan


def _exports(
    sources: Sequence[Source], options: ReadOptions, plan: Plan
) -> tuple[set[PurePosixPath], set[Source]]:
    """Plan each export. Gives their folders, and the files that are read from them."""
    folders, used = set(), set()
    tweets: dict[PurePosixPath, list[Source]] = {}
    private = {source.path.parent for source in sources if reddit_export.is_private(source)}
    for source in sources:
        folder = source.path.parent
        with naming(source.path):
            if x_archive.is_writing(source):
                folder = folder.parent if folder.name == "data" else folder
                tweets.setdefault(folder, []).append(source)
            elif reddit_export.is_writing(source, folder in private):
                read = partial(reddit_export.read, source, options)
                plan.parts.append(Part(str(source.path), _owner(folder, reddit_export.OWNER), read))
            else:
                continue
        folders.add(folder)
        used.add(source)
    for folder, files in tweets.items():
        read = partial(x_archive.read, files, options)
        plan.parts.append(Part("", _owner(folder, x_archive.OWNER), read))
    return folders, used


def _owner(folder: PurePosixPath, otherwise: str) -> str:
    return str(folder) if folder.parts else otherwise


def _holds_posts(source: Source, erisk: bool, alone: bool) -> bool:
    """Whether a file outside any export is someone's writing."""
    if reddit_export.is_private(source):
        return alone
    if source.given:
        return True
    if source.name.startswith(_ABOUT_THE_DATA) or (erisk and source.suffix == ".txt"):
        return False
    return alone or source.compressed or source.suffix in dispatch.SUFFIXES
