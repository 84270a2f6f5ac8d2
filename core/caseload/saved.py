"""A case as plain data, and as one encrypted file. Neither holds the models' records."""

import base64
import json
import os
from datetime import UTC, date, datetime, timedelta
from typing import Any, Literal

from cryptography.fernet import Fernet, InvalidToken
from pydantic import BaseModel, TypeAdapter

from ..errors import InputError
from ..histories import limits
from ..histories.history import History, Post, Skipped, Unread
from ..registry.folders import check_version
from ..review.dates import Dates
from ..review.work import Correction, Item, Work
from .case import Case, new_id
from .passphrase import check_passphrase, key_of

FORMAT = "phraselens-review"
VERSION = 2
"""Of the file, and of ``as_data``. A change to any class in a ``Case`` may need a new one."""
SUFFIX = ".phraselens"
CIPHER = "scrypt-fernet"
DAMAGED = "This saved review is damaged or cut short. Open another copy of it."
_CASE = TypeAdapter(Case)


class PassphraseError(InputError):
    """The review is locked, and the passphrase is missing or wrong."""


class _History(BaseModel, ser_json_timedelta="float"):
    person: str
    label: str | None
    posts: list[Post]
    skipped: list[Skipped]
    unread: list[Unread]


class _Correction1(BaseModel):
    sentence: str
    given: str
    concept: str
    status: Literal["present", "past", "denied", "other", "figurative", "dismissed"]


class _Post1(BaseModel):
    text: str
    date: datetime | None = None
    label: str | None = None
    offset: timedelta | None = timedelta(0)  # version 1 counted days in UTC
    mark: Literal["Relevant", "Not relevant"] | None = None
    left_out: bool = False
    ticks: list[str] = []
    corrections: list[_Correction1] = []


class _Review1(BaseModel):
    person: str
    label: str | None = None
    source: str
    notes: str
    since: date | None
    start: date | None
    end: date | None
    posts: list[_Post1]
    skipped: list[Skipped]


def as_data(case: Case) -> dict[str, Any]:
    """Values that are ready for JSON."""
    return work_data(case) | {"history": history_data(case.history)}


def work_data(case: Case) -> dict[str, Any]:
    """All but the history. It is small, and keyed by ids."""
    return dict(_CASE.dump_python(case, mode="json", exclude={"history", "records"}))


def history_data(history: History) -> dict[str, Any]:
    return _History.model_validate(history, from_attributes=True).model_dump(mode="json")


def from_data(data: dict[str, Any], history: History | None = None) -> Case:
    """The case that ``as_data`` was given. Bad data raises ``ValueError``, which quotes it.

    With a ``history``, the data can be that of ``work_data``.
    """
    if not history:
        old = _History.model_validate(data.get("history"))
        posts = tuple(map(_in_utc, old.posts))
        history = History(old.person, posts, tuple(old.skipped), old.label, tuple(old.unread))
    return _CASE.validate_python(data | {"history": history, "records": {}})


def is_saved_review(name: str, start: bytes) -> bool:
    """By its name, or by its first bytes, since a browser or a mail program may rename it."""
    head = start[:100].replace(b"\0", b"")
    named = b'"format"' in head and f'"{FORMAT}"'.encode() in head
    return named or name.lower().endswith(SUFFIX)


def save(case: Case, passphrase: str) -> str:
    """A file in which all but the format's name and version is encrypted."""
    check_passphrase(passphrase)
    salt = os.urandom(16)
    token = _cipher(passphrase, salt).encrypt(json.dumps(as_data(case)).encode())
    head = {"format": FORMAT, "version": VERSION, "cipher": CIPHER}
    return json.dumps(head | {"salt": salt.hex(), "token": token.decode()})


def reopen(data: bytes, passphrase: str = "") -> Case:
    """The case that was saved, with a new id."""
    limits.check(len(data), limits.WHOLE_BYTES, "bytes in a saved review")
    try:
        content = _content(file := json.loads(data), passphrase)
        if file["version"] == 1:
            return _from_version_1(_Review1.model_validate(content))
        return from_data(content | {"id": new_id()})
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise InputError(DAMAGED) from None  # the cause would quote the posts


def _from_version_1(review: _Review1) -> Case:
    """A tick or "Relevant" puts a post in the note. "Not relevant" says that it was read."""
    posts = tuple(map(_in_utc, review.posts))
    history = History(review.person, posts, tuple(review.skipped), review.label)
    case = Case.of(history, review.source)
    case.notes, case.dates = review.notes, Dates(review.since, review.start, review.end)
    for name, post in zip(case.ids, review.posts, strict=True):
        item = Item(post.ticks) if post.ticks or post.mark == "Relevant" else None
        work = Work(item, read=post.mark == "Not relevant", left_out=post.left_out)
        for correction in post.corrections:
            work.correct(Correction(**dict(correction)))
        case.work |= {name: work} if work != Work() else {}
    return case


def _content(file: Any, passphrase: str) -> Any:
    if file["format"] != FORMAT:
        raise InputError("This file is not a saved review.")
    check_version("This review", file["version"], VERSION)
    if "cipher" not in file:  # version 1 could be saved with no passphrase
        return file["review"]
    if not passphrase:
        raise PassphraseError("This saved review needs its passphrase.")
    try:
        cipher = _cipher(passphrase, bytes.fromhex(file["salt"]))
        return json.loads(cipher.decrypt(file["token"]))
    except InvalidToken:
        raise PassphraseError("That passphrase is wrong, or the file has been changed.") from None


def _cipher(passphrase: str, salt: bytes) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(key_of(passphrase, salt)))


def _in_utc(post: Post | _Post1) -> Post:
    """A date that carries its own zone keeps it, as its offset."""
    when = post.date and post.date.replace(tzinfo=post.date.tzinfo or UTC)
    offset = (when and when.utcoffset()) or post.offset
    return Post(post.text, when and when.astimezone(UTC), post.label, offset)
