"""An output file that a later run can check and continue.

``OUT.job``, beside it, names the job and then gives each record's size and checksum. It holds no
text. A record counts as written only if it is still there, byte for byte and in its place.
"""

import json
import os
import shutil
import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from filelock import FileLock, Timeout

from ..errors import InputError

VERSION = 2
RESUME = "Run the same command again to go on from here."
_ELSEWHERE = "Choose another --out, or give --overwrite."
_ENTRY = struct.Struct("<QI?")
"""A record's size and CRC-32, and whether it is bad."""


class Line(NamedTuple):
    """One record. A bad one has an error in place of a result."""

    data: bytes
    bad: bool = False


@dataclass(frozen=True)
class Offset:
    """A place between two records. The header is record 0, and is empty in JSON Lines."""

    rows: int = -1
    bad: int = 0
    size: int = 0

    def past(self, size: int, bad: bool) -> "Offset":
        return Offset(self.rows + 1, self.bad + bad, self.size + size)


class ResumableFile:
    """The file and its ledger, both open for appending."""

    def __init__(self, path: Path, stream: BinaryIO, ledger: BinaryIO, stamp: bytes) -> None:
        self.path, self._stream, self._ledger, self._stamp = path, stream, ledger, stamp
        self.end = Offset()
        self.set_aside: Path | None = None
        """A copy of the file as it was found, if something else had changed it."""

    def resume(self, header: bytes) -> None:
        """Keep the records up to the first that is missing, torn or changed."""
        intact, changed = self._intact()
        if changed:  # the change may be someone's work
            names = (self.path.with_stem(f"{self.path.stem}.changed-{n}") for n in count(1))
            self.set_aside = next(name for name in names if not name.exists())
            shutil.copy(self.path, self.set_aside)
        self.cut(intact)
        if intact == Offset():
            self.add([Line(header)])

    def add(self, lines: Sequence[Line]) -> None:
        """The ledger goes first, so that it accounts for whatever a stopped run left."""
        self._ledger.writelines(_ENTRY.pack(len(d), zlib.crc32(d), bad) for d, bad in lines)
        self._ledger.flush()
        self._stream.writelines(line.data for line in lines)
        self._stream.flush()
        for line in lines:
            self.end = self.end.past(len(line.data), line.bad)

    def cut(self, position: Offset) -> None:
        """Drop everything after the position."""
        self._stream.truncate(position.size)
        self._ledger.truncate(len(self._stamp) + (position.rows + 1) * _ENTRY.size)
        self.end = position

    def check(self, *, every_byte: bool = False) -> None:
        """Refuse to go on with a file that something else has touched."""
        ours = os.fstat(self._stream.fileno())
        there = self.path.exists() and os.path.samestat(self.path.stat(), ours)
        whole = ours.st_size == self.end.size and (not every_byte or self._intact()[0] == self.end)
        if not (there and whole):
            raise InputError(f"{self.path} was deleted, moved or changed during the run. {RESUME}")

    def _intact(self) -> tuple[Offset, bool]:
        """Where the sound records end, and whether more than a torn one follows."""
        self._stream.seek(0)
        self._ledger.seek(len(self._stamp))
        position, total = Offset(), os.fstat(self._stream.fileno()).st_size
        while len(entry := self._ledger.read(_ENTRY.size)) == _ENTRY.size:
            size, checksum, bad = _ENTRY.unpack(entry)
            if position.size + size > total:
                return position, False
            zeroed = not size and position.rows >= 0
            if zeroed or zlib.crc32(self._stream.read(size)) != checksum:
                break
            position = position.past(size, bad)
        return position, position.size < total


@contextmanager
def resumable(path: Path, job: str, header: bytes, *, overwrite: bool) -> Iterator[ResumableFile]:
    """The output, cut back to its last sound record."""
    stamp = json.dumps({"format": "phraselens-batch", "version": VERSION, "job": job}).encode()
    marker = ledger_of(path)
    with _alone(path), path.open("a+b") as stream:
        if overwrite or not stream.tell():
            stream.truncate(0)
            marker.write_bytes(stamp)
        elif not marker.exists():
            raise InputError(
                f"{path} exists, and cannot be continued without {marker.name}. {_ELSEWHERE}"
            )
        with marker.open("a+b") as ledger:
            ledger.seek(0)
            if ledger.read(len(stamp)) != stamp:
                raise from_another_job(path)
            output = ResumableFile(path, stream, ledger, stamp)
            output.resume(header)
            yield output


def ledger_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.job")


def from_another_job(path: Path) -> InputError:
    return InputError(
        f"{path} exists, and is not from this input, model, settings and release. {_ELSEWHERE}"
    )


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    lock_file = path.with_name(f"{path.name}.lock")
    try:
        lock = FileLock(lock_file).acquire(timeout=0)
    except Timeout:
        raise InputError(f"Another batch is writing {path}.") from None
    try:
        with lock:
            yield
    finally:
        lock_file.unlink(missing_ok=True)
