"""Finding the exports among a user's files, whose each is, and what else they hold."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from .formats import discord, meta_download, reddit, unread, x_archive
from .history import Unread
from .records import ONCE_DELETED, PRIVATE
from .sources import Source, naming

REDDIT, X, META, DISCORD = "Reddit", "X", "Meta", "Discord"
BY_LAYOUT = ""
"""The site of an export whose files are each known by their layout, as they are when alone."""
_COPY = re.compile(r"( ?\(\d+\)|[ -]\d+|( -)? copy( \(?\d+\)?)?)(?=\.\w+$)")
"""How browsers and file managers name a second file of the same name."""
_TAKEOUT = re.compile(r"youtube \w+ youtube music", re.IGNORECASE)
_NO_WRITING = re.compile(
    r"(^|/)(channel|index|actor|manifest|user)\.js|(^|/)(assets|activity|servers|programs)/"
    r"|(^|[/_ -])(ads?|advertis\w+|account|apps|like[ds]?|reactions?\.json|votes|saved|hidden"
    r"|bookmarks|follow\w*|friends|connections|contacts|block\w*|mute|ip|devices?|security|login"
    r"|logged|search\w*|history|preferences|personalization|headers?|subscriptions|playlists"
    r"|readme|announcements|moderat\w+)([/_ .-]|$)"
)
_LEFT_ON_PURPOSE = {
    re.compile(r"(^|[/_-])(messages?|chat_history|inbox)([/_.-]|$)"): PRIVATE,
    re.compile(r"deleted|(^|/)trash"): ONCE_DELETED,
    re.compile(r"draft|scheduled"): "drafts and scheduled posts",
}
_EMPTY_SCRIPT = 64  # bytes: X writes every file, even with an empty list


@dataclass
class Export:
    """The files of one account's writing."""

    site: str
    folder: PurePosixPath
    owner: str
    sources: list[Source] = field(default_factory=list)
    is_one_of_several: bool = False
    """Another account's files lie loose in the same folder."""


def original_name(source: Source) -> str:
    return _COPY.sub("", source.name)


def is_private(source: Source) -> bool:
    """Whether this is named like Reddit's file of messages, chats, votes or addresses."""
    return reddit.is_private(original_name(source))


def find_exports(sources: Sequence[Source]) -> list[Export]:
    found: dict[tuple[str, PurePosixPath], Export] = {}
    private = {source.path.parent for source in sources if is_private(source)}
    by_path = {str(source.path).lower(): source for source in sources}
    for source in sources:
        with naming(source.path):
            if export := _export_of(source, by_path, source.path.parent in private):
                key = (export.site, export.folder)
                found.setdefault(key, replace(export, sources=[])).sources += export.sources
    return [account for export in found.values() for account in _accounts(export)]


def _export_of(source: Source, by_path: Mapping[str, Source], near_private: bool) -> Export | None:
    """The export that this file shows to be there, with the file if it is one to read."""
    name, folder, sources = original_name(source), source.path.parent, [source]
    channel = by_path.get(str(folder / "channel.json").lower())
    takeout = source.within(_TAKEOUT)
    if x_archive.is_writing(name):
        site, owner = X, x_archive.OWNER
        folder = folder.parent if folder.name == "data" else folder
    elif name in ("messages.json", "messages.csv") and channel:
        folder, sources = folder.parent.parent, sources * discord.is_in_a_server(channel)
        user = by_path.get(str(folder / "account/user.json").lower())
        site, owner = DISCORD, discord.OWNER
        if user and (username := discord.username(user)):
            return Export(site, folder, username, sources)
    elif takeout is not None:
        site, owner, folder = BY_LAYOUT, "YouTube account", takeout
        sources *= name in ("comments.csv", "live chats.csv", "posts.csv")
    elif reddit.is_writing(source, name, near_private):
        site, owner = REDDIT, reddit.OWNER
    elif (top := source.within(meta_download.TOP)) is not None:
        site, owner, folder = META, meta_download.owner(source, name), top
        sources *= meta_download.is_named_for_writing(source, name)
    elif meta_download.is_writing(source, name):
        site, owner, folder = META, meta_download.owner(source, name), meta_download.folder(folder)
    elif not source.given and _comes_with_others(source, name):
        site, owner = BY_LAYOUT, source.owner
    else:
        return None
    return Export(site, folder, str(folder) if folder.parts else owner, sources)


def _comes_with_others(source: Source, name: str) -> bool:
    """Whether this is the main file of an export whose other files may be anyone's attachments."""
    if name == "result.json":
        return '"text_entities"' in unread.head(source)
    is_zipped_chat = "whatsapp" in name and source.suffix == ".txt" and not source.seekable
    return is_zipped_chat or name in ("outbox.json", "_chat.txt")


def _accounts(export: Export) -> list[Export]:
    """An export has one file of each name, so a second posts.csv is another's."""
    names = {(source.path.parent, original_name(source)) for source in export.sources}
    if len(names) == len(export.sources) or export.site == BY_LAYOUT:
        return [export]
    copies: dict[tuple[int, str], list[Source]] = {}
    seen: Counter[PurePosixPath] = Counter()
    for source in export.sources:
        copy = _COPY.search(source.name)
        copies.setdefault((seen[source.path], copy[0].strip() if copy else ""), []).append(source)
        seen[source.path] += 1
    return [
        Export(export.site, export.folder, f"{export.owner} {number}", copies[key], True)
        for number, key in enumerate(sorted(copies), 1)
    ]


def unread_files(export: Export, rest: Iterable[Source]) -> Iterator[Unread]:
    """The writing among an export's other files. Private ones are known by name, unopened."""
    for source in rest:
        path = str(source.path.relative_to(export.folder))
        name = path.lower()
        if _NO_WRITING.search(name.replace("chat_history", "")) or (
            source.suffix == ".js" and source.size <= _EMPTY_SCRIPT
        ):
            continue
        for pattern, what in _LEFT_ON_PURPOSE.items():
            if found := pattern.search(name):
                folder_end = name.find("/", found.end() - 1)
                yield Unread(what, path if folder_end < 0 else path[:folder_end])
                break
        else:
            if unread.may_hold_writing(source):
                yield Unread("a file that may hold writing", path)
