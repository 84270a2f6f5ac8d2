"""Finding the exports among a user's files, whose each is, and what else they hold."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from ..errors import InputError
from .columns import candidates
from .formats import delimited, discord, json_values, meta_download, table, x_archive
from .history import Unread
from .names import plain
from .options import ReadOptions
from .records import ONCE_DELETED, PRIVATE, Found
from .sources import Source, naming

_COPY = re.compile(r"( ?\(\d+\)|[ -]\d+|( -)? copy( \(?\d+\)?)?)(?=\.\w+$)")
"""How browsers and file managers name a second file of the same name."""
_REDDITS = re.compile(r"(posts|comments)(_\d+)?\.csv")  # a long one is split
_REDDITS_PRIVATE = re.compile(
    r"(messages\w*|message_headers|chat_history|ip_logs|\w+_votes|drafts|scheduled_posts"
    r"|announcements|(post|comment)_headers|(saved|hidden)_(posts|comments))(_\d+)?\.csv"
)
_REDDITS_COLUMNS = ReadOptions(text_column="body", person_column="")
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
_FIELD = re.compile(r'"(\w{1,40})"\s*:\s*"((?:[^"\\]|\\.){1,500})')
_TEXT_KEY = re.compile(
    f"{json_values.WRITING_KEY.pattern}|description|value|answer|bio", re.IGNORECASE
)
_DOCUMENTS = (".txt", ".md", ".docx", ".xlsx")


@dataclass
class Export:
    """The files of one account's writing."""

    reader: Callable[[Any, ReadOptions], Iterator[Found]] | None
    """``None`` where its files are each known by their layout, as they are when alone."""
    folder: PurePosixPath
    owner: str
    sources: list[Source]
    is_one_of_several: bool = False
    """Another account's files lie loose in the same folder."""


def _original_name(source: Source) -> str:
    return _COPY.sub("", source.name)


def is_private(source: Source) -> bool:
    """Whether this is named like Reddit's file of messages, chats, votes or addresses."""
    return bool(_REDDITS_PRIVATE.fullmatch(_original_name(source)))


def find_exports(sources: Sequence[Source]) -> list[Export]:
    found: dict[object, Export] = {}
    private = {source.path.parent for source in sources if is_private(source)}
    by_path = {str(source.path).lower(): source for source in sources}
    for source in sources:
        with naming(source.path):
            if export := _export_of(source, by_path, source.path.parent in private):
                key = (export.reader, export.folder)
                found.setdefault(key, replace(export, sources=[])).sources += export.sources
    return [account for export in found.values() for account in _accounts(export)]


def _export_of(source: Source, by_path: Mapping[str, Source], near_private: bool) -> Export | None:
    """The export that this file shows to be there, with the file if it is one to read."""
    name, folder = _original_name(source), source.path.parent

    def export(reader: Any, at: PurePosixPath, owner: str, is_read: bool = True) -> Export:
        return Export(reader, at, str(at) if at.parts else owner, [source] * is_read)

    if x_archive.FILE.fullmatch(name):
        return export(
            x_archive.read, folder.parent if folder.name == "data" else folder, "X account"
        )
    channel = by_path.get(str(folder / "channel.json").lower())
    if channel and name in ("messages.json", "messages.csv"):
        top = folder.parent.parent
        found = export(discord.read, top, "Discord account", discord.is_in_a_server(channel))
        user = by_path.get(str(top / "account/user.json").lower())
        username = user and json_values.string(json_values.document(user.text()), "username")
        return replace(found, owner=username or found.owner)
    if takeout := source.within(_TAKEOUT):
        is_read = name in ("comments.csv", "live chats.csv", "posts.csv")
        return export(None, takeout, "YouTube account", is_read)
    if _REDDITS.fullmatch(name) and _is_reddits(source, near_private):
        return export(_read_reddit, folder, "Reddit account")
    if activity := source.within(meta_download.TOP):
        is_read = meta_download.is_named_for_writing(source, name)
        return export(meta_download.read, activity, meta_download.owner(source, name), is_read)
    if meta_download.is_writing(source, name):
        top = folder.parent if folder.name in meta_download.FOLDERS else folder
        return export(meta_download.read, top, meta_download.owner(source, name))
    if not source.given and _comes_with_others(source, name):
        return export(None, folder, source.owner)
    return None


def _is_reddits(source: Source, near_private: bool) -> bool:
    """Whether a table that is named like one of Reddit's export is one. Only its top is read."""
    names = delimited.table(source, _REDDITS_COLUMNS).names
    known = set(map(plain, names))
    is_like = {"permalink", "body"} <= known and not candidates(names, "person", ReadOptions())
    return is_like and (near_private or bool(known & {"ip", "gildings"}))


def _read_reddit(source: Source, options: ReadOptions) -> Iterator[Found]:
    """No role is given to the ip column, so it goes no further than the row that holds it."""
    return table.read(delimited.table(source, _REDDITS_COLUMNS), _REDDITS_COLUMNS)


def _comes_with_others(source: Source, name: str) -> bool:
    """Whether this is the main file of an export whose other files may be anyone's attachments."""
    if name == "result.json":
        return '"text_entities"' in _head(source)
    is_zipped_chat = "whatsapp" in name and source.suffix == ".txt" and not source.seekable
    return is_zipped_chat or name in ("outbox.json", "_chat.txt")


def _accounts(export: Export) -> list[Export]:
    """An export has one file of each name, so a second posts.csv is another's."""
    names = {(source.path.parent, _original_name(source)) for source in export.sources}
    if len(names) == len(export.sources) or not export.reader:
        return [export]
    copies: dict[str, list[Source]] = {}
    for source in export.sources:
        copy = _COPY.search(source.name)
        copies.setdefault(copy[0].strip() if copy else "", []).append(source)
    return [
        Export(export.reader, export.folder, f"{export.owner} {number}", copies[key], True)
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
            if _may_hold_writing(source):
                yield Unread("a file that may hold writing", path)


def _head(source: Source) -> str:
    """How a file starts, or "" if it is no text."""
    try:
        return source.head()
    except InputError:
        return ""


def _may_hold_writing(source: Source) -> bool:
    """Whether a file seems to hold writing, by its kind and its start. Nothing of it is kept."""
    if source.suffix in (".json", ".js", ".jsonl"):
        fields = _FIELD.findall(_head(source))
        return any(
            _TEXT_KEY.search(key) and json_values.is_prose(key, text) for key, text in fields
        )
    if source.suffix in (".csv", ".tsv"):
        names, _, rows = _head(source).partition("\n")
        return bool(_TEXT_KEY.search(names) and rows.strip())
    return source.suffix in _DOCUMENTS and source.size > 0
