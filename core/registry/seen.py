"""Which posts a model was trained on, as keyed digests, so that a test on them is noticed."""

import hashlib
import hmac
import json
import re
import secrets
from base64 import b64decode, b64encode
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from .folders import SEEN, SHIPPED, check_version, own_folder, stated, stored
from .kinds import Role, kinds_of

FORMAT = "phraselens-seen"
VERSION = 2
SECRET, SECRET_BYTES = "seen.key", 32
DIGEST_BYTES = 6
DREADDIT = Path(__file__).with_name("dreaddit-seen.json")
"""Dreaddit's training split, which every shipped stress model was trained on."""


def essence(text: str) -> str:
    """The words of a post, however its case, spaces and punctuation were saved."""
    folded = normalize("NFKC", text).casefold()
    return " ".join(re.findall(r"\w+", folded) or folded.split())


@dataclass(frozen=True)
class Seen:
    """Whoever has both this and a post can tell whether the post was used."""

    key: bytes
    digests: frozenset[bytes]

    def __contains__(self, text: str) -> bool:
        return _digest(self.key, text) in self.digests


def seen_json(texts: Iterable[str], *, public: bool = False) -> str:
    """The record for a model's folder. It says nothing without a secret that stays with the user.

    It is empty where no secret can be kept. One of ``public`` posts needs none.
    """
    secret = b"" if public else _secret(make=True)
    if not (secret or public):
        return ""
    salt = secrets.token_bytes(16)
    key = _key(secret, salt)
    digests = b64encode(b"".join(sorted({_digest(key, text) for text in texts}))).decode()
    head = {"format": FORMAT, "version": VERSION, "salt": salt.hex(), "check": _check(key)}
    return json.dumps(head | {"digests": digests}, indent=1) + "\n"


def read_seen(folder: Path) -> Seen | None:
    """``None`` for a model that keeps no such record, or one that another user made."""
    path = folder / SEEN
    if folder.parent == SHIPPED and stated(folder, "kind") in kinds_of(Role.STRESS):
        path = DREADDIT
    if not path.is_file():
        return None
    with stored(path, f"{path} is damaged. Copy it again, or delete it.") as found:
        check_version(path, found["version"], VERSION)
        joined, salt = b64decode(found["digests"], validate=True), bytes.fromhex(found["salt"])
        digests = (joined[i : i + DIGEST_BYTES] for i in range(0, len(joined), DIGEST_BYTES))
        if found["version"] == 1:  # it had no secret
            return Seen(salt, frozenset(digests))
        keys = (_key(secret, salt) for secret in (b"", _secret()))
        return next(
            (Seen(k, frozenset(digests)) for k in keys if _check(k) == found["check"]), None
        )


def count_seen(folder: Path, texts: Iterable[str]) -> int | None:
    """How many of these the model was trained on. ``None`` where that cannot be known."""
    seen = read_seen(folder)
    return sum(text in seen for text in texts) if seen else None


def overlap_warning(model: str, overlap: int | None, count: int) -> str:
    """Empty where the posts are known to be new to the model."""
    if overlap is None:
        return f"{model} has no record here of what it saw, so an overlap cannot be ruled out."
    return bool(overlap) * (
        f"{overlap:,} of these {count:,} posts overlap with those that {model} was trained on, "
        "which flatters its figures. Leave them out, or cross-validate."
    )


def _secret(*, make: bool = False) -> bytes:
    path = own_folder() / SECRET
    with suppress(OSError):
        if make:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            if not path.stat().st_size:
                with path.open("ab") as file:  # of two runs at once, the first to write wins
                    file.write(secrets.token_bytes(SECRET_BYTES))
        return path.read_bytes()[:SECRET_BYTES]
    return b""


def _key(secret: bytes, salt: bytes) -> bytes:
    return hmac.digest(secret, salt, "sha256")


def _check(key: bytes) -> str:
    """Shows whether a key is the right one, and nothing else."""
    return hashlib.sha256(key).hexdigest()[:16]


def _digest(key: bytes, text: str) -> bytes:
    words = essence(text).encode(errors="replace")
    return hashlib.blake2b(words, digest_size=DIGEST_BYTES, key=key).digest()
