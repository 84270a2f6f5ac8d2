"""Which posts a model was trained on, as salted digests, so that a test on them is noticed."""

import hashlib
import json
import re
import secrets
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from unicodedata import normalize

from ..errors import InputError
from .folders import SEEN, SHIPPED, stated
from .kinds import Role, kinds_of

FORMAT = "phraselens-seen"
VERSION = 1
DIGEST_BYTES = 6
DREADDIT = Path(__file__).with_name("dreaddit-seen.json")
"""Dreaddit's training split, which every shipped stress model was trained on."""


def essence(text: str) -> str:
    """The words of a post, however its case, spaces and punctuation were saved."""
    folded = normalize("NFKC", text).casefold()
    return " ".join(re.findall(r"\w+", folded) or folded.split())


@dataclass(frozen=True)
class Seen:
    """Holds no text. Whoever has both this and a post can tell whether the post was used."""

    salt: bytes
    digests: frozenset[bytes]

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        salt = secrets.token_bytes(16)
        return cls(salt, frozenset(_digest(salt, text) for text in texts))

    def __contains__(self, text: str) -> bool:
        return _digest(self.salt, text) in self.digests

    def as_json(self) -> str:
        digests = b64encode(b"".join(sorted(self.digests))).decode()
        stored = {"format": FORMAT, "version": VERSION, "salt": self.salt.hex(), "digests": digests}
        return json.dumps(stored, indent=1) + "\n"


def read_seen(folder: Path) -> Seen | None:
    """``None`` for a model that keeps no such record."""
    path = folder / SEEN
    if folder.parent == SHIPPED and stated(folder, "kind") in kinds_of(Role.STRESS):
        path = DREADDIT
    if not path.is_file():
        return None
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] <= VERSION:
            joined = b64decode(stored["digests"], validate=True)
            digests = (joined[i : i + DIGEST_BYTES] for i in range(0, len(joined), DIGEST_BYTES))
            return Seen(bytes.fromhex(stored["salt"]), frozenset(digests))
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged. Copy it again, or delete it.") from error
    raise InputError(f"{path} has a newer format. Upgrade PhraseLens.")


def count_seen(folder: Path, texts: Iterable[str]) -> int | None:
    """How many of these the model was trained on. ``None`` where that cannot be known."""
    seen = read_seen(folder)
    return sum(text in seen for text in texts) if seen else None


def overlap_warning(model: str, overlap: int | None, count: int) -> str:
    """Empty where the posts are known to be new to the model."""
    if overlap is None:
        return f"{model} keeps no record of its training posts, so an overlap cannot be ruled out."
    return bool(overlap) * (
        f"{overlap:,} of these {count:,} posts overlap with those that {model} was trained on, "
        "which flatters its figures. Leave them out, or cross-validate."
    )


def _digest(salt: bytes, text: str) -> bytes:
    words = essence(text).encode(errors="replace")
    return hashlib.blake2b(words, digest_size=DIGEST_BYTES, key=salt).digest()
