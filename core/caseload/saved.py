"""A review as one file: a person's posts and the clinician's work. It holds no model's findings."""

import base64
import json
import os
from datetime import UTC, date, datetime
from typing import Any, Literal
from unicodedata import normalize

from cryptography.fernet import Fernet, InvalidToken
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt
from pydantic import BaseModel

from ..errors import InputError
from ..histories import limits
from ..histories.history import History, Post, Skipped
from ..review.corrections import Correction, SignName
from ..review.dates import Dates
from .case import Case

FORMAT = "phraselens-review"
VERSION = 1
SUFFIX = ".phraselens"
CIPHER = "scrypt-fernet"
SCRYPT = {"length": 32, "n": 2**17, "r": 8, "p": 1}
"""Fixed by the version, so that no file can ask for more work."""
DAMAGED = "This saved review is damaged or cut short. Open another copy of it."


class PassphraseError(InputError):
    """The review is locked, and the passphrase is missing or wrong."""


class _Correction(BaseModel):
    sentence: str
    given: str
    concept: str
    status: Literal["present", "past", "denied", "other", "figurative", "dismissed"]


class _Post(BaseModel):
    text: str
    date: datetime | None = None
    label: str | None = None
    gone: bool = False
    """It has work on it, and the history no longer holds it."""
    mark: Literal["Relevant", "Not relevant"] | None = None
    left_out: bool = False
    ticks: list[str] = []
    corrections: list[_Correction] = []


class _Review(BaseModel):
    person: str
    label: str | None = None
    source: str
    notes: str
    since: date | None
    start: date | None
    end: date | None
    posts: list[_Post]
    skipped: list[Skipped]


def is_saved_review(name: str, start: bytes) -> bool:
    """By its name, or by its first bytes, since a browser or a mail program may rename it."""
    head = start[:100].replace(b"\0", b"")
    named = b'"format"' in head and f'"{FORMAT}"'.encode() in head
    return named or name.lower().endswith(SUFFIX)


def save(case: Case, passphrase: str = "") -> str:
    """With a passphrase, all but the format's name and version is encrypted."""
    history = case.history
    posts = [*zip(case.ids, history.posts, strict=True), *case.earlier.items()]
    review = _Review(
        person=history.person,
        label=history.label,
        source=case.source,
        notes=case.notes,
        **vars(case.dates),
        posts=[_stored(case, name, post) for name, post in posts],
        skipped=list(history.skipped),
    ).model_dump(mode="json", exclude_defaults=True)
    head = {"format": FORMAT, "version": VERSION}
    if not passphrase:
        return json.dumps(head | {"review": review}, indent=1)
    salt = os.urandom(16)
    token = _cipher(passphrase, salt).encrypt(json.dumps(review).encode())
    return json.dumps(head | {"cipher": CIPHER, "salt": salt.hex(), "token": token.decode()})


def reopen(data: bytes, passphrase: str = "") -> Case:
    """The case that was saved, with a new id."""
    limits.check(len(data), limits.WHOLE_BYTES, "bytes in a saved review")
    try:
        return _case(_Review.model_validate(_content(json.loads(data), passphrase)))
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise InputError(DAMAGED) from None  # the cause would quote the posts


def _case(review: _Review) -> Case:
    held = [post for post in review.posts if not post.gone]
    gone = [post for post in review.posts if post.gone]
    history = History(review.person, tuple(map(_post, held)), tuple(review.skipped), review.label)
    dates = Dates(review.since, review.start, review.end)
    case = Case(history, "", notes=review.notes, dates=dates, source=review.source)
    case.earlier = {f"gone-{case.id}-{n}": _post(post) for n, post in enumerate(gone)}
    for name, post in zip([*case.ids, *case.earlier], [*held, *gone], strict=True):
        case.mark(name, post.mark)
        case.left_out |= {name} if post.left_out else set()
        case.tick(name, post.ticks, ticked=True)
        for new in post.corrections:
            given = SignName(new.sentence, new.given)
            case.correct(name, given, Correction(new.concept, new.status))
    return case


def _content(file: Any, passphrase: str) -> Any:
    if file["format"] != FORMAT:
        raise InputError("This file is not a saved review.")
    if file["version"] > VERSION:
        raise InputError("This review was saved by a newer PhraseLens. Upgrade to open it.")
    if "cipher" not in file:
        return file["review"]
    if not passphrase:
        raise PassphraseError("This saved review needs its passphrase.")
    try:
        cipher = _cipher(passphrase, bytes.fromhex(file["salt"]))
        return json.loads(cipher.decrypt(file["token"]))
    except InvalidToken:
        raise PassphraseError("That passphrase is wrong, or the file has been changed.") from None


def _cipher(passphrase: str, salt: bytes) -> Fernet:
    key = Scrypt(salt, **SCRYPT).derive(normalize("NFKC", passphrase).encode())
    return Fernet(base64.urlsafe_b64encode(key))


def _stored(case: Case, name: str, post: Post) -> _Post:
    corrections = [
        {"sentence": given.sentence, "given": given.concept, **new._asdict()}
        for given, new in case.corrections.get(name, {}).items()
    ]
    work = {
        "gone": name in case.earlier,
        "mark": case.marks.get(name),
        "left_out": name in case.left_out,
        "ticks": case.ticks.get(name, []),
        "corrections": corrections,
    }
    return _Post.model_validate({"text": post.text, "date": post.date, "label": post.label} | work)


def _post(post: _Post) -> Post:
    when = post.date and post.date.replace(tzinfo=post.date.tzinfo or UTC).astimezone(UTC)
    return Post(post.text, when, post.label)
