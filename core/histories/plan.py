"""Deciding which of many files to open. An export's private files never are."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from .exports import REDDIT, Export, X, find_exports, is_private
from .formats import dispatch, erisk, meta_download, reddit, x_archive, xlsx
from .history import Note
from .options import ReadOptions
from .records import Found
from .sources import Source

_ABOUT_THE_DATA = ("readme", "license", "licence", "copying")


@dataclass(frozen=True)
class Part:
    """A file of posts, or the files that make up X's archive."""

    name: str
    owner: str
    read: Callable[[ReadOptions], Iterator[Found]]
    options: ReadOptions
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
    exports = find_exports(sources)
    for export in exports:
        _add(export, options, plan)
    used = {source for export in exports for source in export.sources}
    folders = {export.folder for export in exports}
    folders |= {top for source in sources if (top := meta_download.top(source.path)) is not None}
    loose = _loose_suffixes(exports, sources)
    has_xml = any(source.suffix == ".xml" for source in sources)
    workbooks = sum(source.suffix in xlsx.SUFFIXES for source in sources)
    left_in_export: dict[str, None] = {}
    for source in sources:
        if source in used:
            continue
        if erisk.is_label_file(source, options.labels):
            plan.label_files.append(source)
        elif not folders.isdisjoint(source.path.parents) and (
            not source.given or source.suffix in loose
        ):
            left_in_export[str(source.path) if source.given else ""] = None
        elif _holds_posts(source, has_xml, alone=len(sources) == 1):
            read = partial(dispatch.read, source, apart=workbooks > 1)
            plan.parts.append(
                Part(str(source.path), source.owner, read, options.of(source), source)
            )
            used.add(source)
        else:
            plan.notes.append(Note("Some files were not read", str(source.path)))
    message = "Only the export's posts were read, and no other file with them"
    plan.notes += [Note(message, name) for name in left_in_export]
    plan.sources = [source for source in sources if source in used]
    return plan


def _add(export: Export, options: ReadOptions, plan: Plan) -> None:
    if export.site == X:
        plan.parts.append(
            Part(
                "",
                export.owner,
                partial(x_archive.read, export.sources),
                options.of(export.sources[0]),
            )
        )
    else:
        read = reddit.read if export.site == REDDIT else meta_download.read
        for source in export.sources:
            plan.parts.append(
                Part(str(source.path), export.owner, partial(read, source), options.of(source))
            )
    if export.is_one_of_several:
        names = ", ".join(source.path.name for source in export.sources)
        message = "Files of the same name were read as different people; give each account's zip"
        plan.notes.append(Note(f"{message} to be sure whose they are", f"{export.owner}: {names}"))


def _loose_suffixes(exports: Sequence[Export], sources: Sequence[Source]) -> set[str]:
    """Of the files given one by one, the kinds that may be the rest of an export.

    A table beside Reddit's two files is the user's own, unless its private files came too.
    """
    suffixes = {source.suffix for export in exports for source in export.sources if source.given}
    return suffixes if any(map(is_private, sources)) else suffixes - {".csv"}


def _holds_posts(source: Source, has_xml: bool, alone: bool) -> bool:
    """Whether a file outside any export is someone's writing."""
    if source.given:
        return True
    if is_private(source):
        return alone
    if source.name.startswith(_ABOUT_THE_DATA) or (has_xml and source.suffix == ".txt"):
        return False
    return alone or source.compressed or source.suffix in dispatch.SUFFIXES
