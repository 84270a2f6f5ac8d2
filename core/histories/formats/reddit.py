"""Reddit's data export: one person's posts.csv and comments.csv, among much that is private."""

import re
from collections.abc import Iterator

from ..columns import candidates
from ..names import plain
from ..options import ReadOptions
from ..records import Found
from ..sources import Source
from ..text import Text
from . import delimited, table

OWNER = "Reddit account"
_NAME = re.compile(r"(posts|comments)(_\d+)?\.csv")  # a long one is split
_PRIVATE = re.compile(
    r"(messages\w*|message_headers|chat_history|ip_logs|\w+_votes|drafts|scheduled_posts"
    r"|announcements|(post|comment)_headers|(saved|hidden)_(posts|comments))(_\d+)?\.csv"
)
_COLUMNS = ReadOptions(text_column="body", person_column="")


def is_private(name: str) -> bool:
    return bool(_PRIVATE.fullmatch(name))


def is_writing(source: Source, name: str, beside_private: bool) -> bool:
    """Whether this is one of the export's files of writing. Only its top is read."""
    if not _NAME.fullmatch(name):
        return False
    names = delimited.table(Text.of(source, None), _COLUMNS).names
    known = {plain(name) for name in names}
    if not {"permalink", "body"} <= known or candidates(names, "person", ReadOptions()):
        return False
    return beside_private or bool(known & {"ip", "gildings"})


def read(source: Source, options: ReadOptions) -> Iterator[Found]:
    """No role is given to the ip column, so it goes no further than the row that holds it."""
    return table.read(delimited.table(Text.of(source, options.encoding), _COLUMNS), _COLUMNS)
