"""Sorting more records by person than memory holds, with nothing readable on disk."""

import pickle
import struct
from collections.abc import Iterator
from typing import IO, Generic, TypeVar

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

Item = TypeVar("Item")
_PLACE = struct.Struct("<QI")
"""A record's offset and size. No two share one, so it is also the record's nonce."""
_NOWHERE = _PLACE.pack(0, 0)


class Shelf(Generic[Item]):
    """Items by name, in a scratch file, under a key that exists only in this process.

    Each record holds the place of the one before it under that name, so memory holds one place a
    name. Add everything before reading anything.
    """

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch, self._size = scratch, 0
        self._cipher = AESGCM(AESGCM.generate_key(256))
        self._last: dict[str, bytes] = {}

    def __len__(self) -> int:
        return len(self._last)

    def __iter__(self) -> Iterator[str]:
        """The names, in order of first appearance."""
        return iter(self._last)

    def add(self, name: str, item: Item) -> None:
        plain = pickle.dumps((self._last.get(name, _NOWHERE), item))
        place = self._last[name] = _PLACE.pack(self._size, len(plain) + 16)  # with GCM's tag
        self._size += self._scratch.write(self._cipher.encrypt(place, plain, None))

    def __getitem__(self, name: str) -> list[Item]:
        """In the order they were added. Decrypting proves that the pickles are our own."""
        items, place = [], self._last[name]
        while place != _NOWHERE:
            offset, size = _PLACE.unpack(place)
            self._scratch.seek(offset)
            place, item = pickle.loads(self._cipher.decrypt(place, self._scratch.read(size), None))
            items.append(item)
        return items[::-1]
