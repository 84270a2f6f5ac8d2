"""The files in what a user gives (paths, folders, uploads, archives), as bytes and as text."""

import importlib
import io
import os
import re
import sys
import zipfile
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import IO, Any, Protocol, TypeAlias, runtime_checkable

from ..errors import InputError
from ..wording import unused_name
from . import limits
from .decoding import encoding_of
from .options import AmbiguousError

ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
COMPRESSED = {".zst": ZSTD, ".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
ZSTD_WINDOW_LOG = 31  # Pushshift's dumps need it
HEAD = 200_000
FENCE = "```"
"""Comes with data that was copied from a chat or a README."""
BOM = "\ufeff"
_NO_TEXT = "This is not a text file. If it is one, choose its encoding."
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1a\ufffd]")


@runtime_checkable
class Upload(Protocol):
    """A file in memory, such as Streamlit's ``UploadedFile``."""

    name: str

    def getvalue(self) -> bytes: ...


@dataclass(unsafe_hash=True)  # an Upload's name can be set, so it cannot be frozen
class HeldFile:
    """A copy of an upload, which is equal to any other with its name and bytes."""

    name: str
    data: bytes = field(repr=False)

    def getvalue(self) -> bytes:
        return self.data


File: TypeAlias = str | os.PathLike[str] | Upload
Files: TypeAlias = File | Sequence[File]


@dataclass(frozen=True)
class Source:
    """One file, which can be opened any number of times."""

    path: PurePosixPath
    """Without the folders that all sources share, and without a compression suffix."""
    raw: Callable[[], AbstractContextManager[IO[bytes]]]
    """Opens it with no limit."""
    size: int
    """As far as it is known before reading."""
    given: bool = False
    """The user named this very file, rather than a folder or zip that holds it."""
    compressed: bool = False
    origin: str = ""
    """The name of the file or folder that the user gave, which is or holds this one."""
    above: tuple[str, ...] = ()
    """The folders that were left out of ``path``."""
    seekable: bool = True
    """It lies in no archive, so ``raw`` can be read in any order."""
    in_memory: int = 0
    """How many of its bytes may be held at once to find its encoding."""
    chosen_encoding: str | None = None
    reached: Counter[object] = field(default_factory=Counter, compare=False)
    """Shared by the files of one reading: how far each has been read, and under "all" the sum."""

    @property
    def name(self) -> str:
        return self.path.name.lower()

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def owner(self) -> str:
        """Whose posts these are, if the file names nobody."""
        return str(self.path).removesuffix(self.path.suffix)

    def within(self, name: re.Pattern[str]) -> PurePosixPath | None:
        """The folder that holds a folder of this name, if this file lies in one."""
        if any(map(name.fullmatch, self.above)):
            return PurePosixPath()
        return next((at.parent for at in self.path.parents if name.fullmatch(at.name)), None)

    def open(self) -> IO[bytes]:
        """Limits apply to the files that are opened, so an archive's videos do not count."""
        limits.check(self.size, limits.FILE_BYTES, "bytes in a file")
        return io.BufferedReader(_Metered(self), 1 << 16)

    def whole(self) -> io.BytesIO:
        """All its bytes, in memory."""
        buffer = io.BytesIO()
        with self.open() as stream:
            while block := stream.read(1 << 20):
                size = max(self.size, buffer.tell() + len(block))
                limits.check(size, limits.WHOLE_BYTES, "bytes in a file that is read in one piece")
                buffer.write(block)
        buffer.seek(0)
        return buffer

    @cached_property
    def encoding(self) -> str | None:
        if self.chosen_encoding:
            return self.chosen_encoding
        with self.open() as stream:
            return encoding_of(stream.read(self.in_memory + 1), self.in_memory)

    @contextmanager
    def as_text(self, whole: bool = False) -> Iterator[IO[str]]:
        """Lines end in a line feed, however they were saved."""
        if not (encoding := self.encoding):
            raise AmbiguousError(_NO_TEXT, "encoding")
        # To read on as ASCII, past the part that was seen to be so, would lose every ’.
        errors = "strict" if encoding == "ascii" else "replace"
        try:
            with io.TextIOWrapper(self.whole() if whole else self.open(), encoding, errors) as text:
                yield text
        except (LookupError, UnicodeError):
            message = f"It cannot be read as {encoding}. Choose its encoding, such as utf-8."
            raise AmbiguousError(message, "encoding") from None

    def head(self) -> str:
        """How its text starts."""
        with self.as_text() as text:
            head = text.read(HEAD)
        if len(_CONTROLS.findall(head)) > 2 + len(head) / 20:
            raise AmbiguousError(_NO_TEXT, "encoding")
        return head.lstrip(BOM)

    def text(self) -> str:
        with self.as_text(whole=True) as text:
            return text.read().lstrip(BOM)

    def lines(self) -> Iterator[str]:
        """Line by line, in flat memory. U+2028 and its like do not end a line."""
        longest = limits.RECORD_CHARACTERS
        with self.as_text() as text:
            for count, line in enumerate(iter(partial(text.readline, longest + 1), ""), 1):
                if len(line) > longest or count > limits.LINES:
                    limits.check(len(line), longest, f"characters in a line, at line {count}")
                    limits.check(count, limits.LINES, "lines in a file")
                yield line.lstrip(BOM)  # files that were joined have one at each seam


@contextmanager
def naming(path: object) -> Iterator[None]:
    """Put the file's name before the message of an ``InputError``."""
    try:
        yield
    except InputError as error:
        error.args = (f"{path}: {error}",) if path else error.args
        raise


@contextmanager
def unpacking(kind: str) -> Iterator[None]:
    """Libraries fail on a damaged file with a dozen kinds of error, some of which quote it."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception:
        raise InputError(
            f"The {kind} is damaged, cut off or protected by a password. Save or download it again."
        ) from None


@contextmanager
def find_sources(files: Files, held: bool = False) -> Iterator[list[Source]]:
    """Every file within these, in natural order. Only the lists of zips' contents are read.

    ``held`` says that their posts will all be in memory at once, so that their bytes may be too.
    """
    most = limits.WHOLE_BYTES if held else limits.STREAMED_BYTES
    reached = Counter[object]()
    with ExitStack() as archives:
        given = _given(files if isinstance(files, list | tuple) else [files])
        tops = (replace(top, in_memory=most, reached=reached) for top in given)
        found = []
        for count, source in enumerate((s for top in tops for s in _within(top, 1, archives)), 1):
            limits.check(count, limits.FILES, "files")
            if source.suffix not in (".zip", *COMPRESSED):
                found.append(source)
        levels = zip(*(source.path.parent.parts for source in found), strict=False)
        shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
        yield [
            replace(s, path=PurePosixPath(*s.path.parts[shared:]), above=s.path.parts[:shared])
            for s in found
        ]


def unused_file_name(name: str, taken: Container[str]) -> str:
    """Two files of one name may be two people's, so the later one is numbered."""
    suffixes = "".join(PurePosixPath(name).suffixes[-2:])
    return unused_name(name.removesuffix(suffixes), taken, suffixes)


def _given(files: Sequence[object]) -> Iterator[Source]:
    """What the user named, each under a name of its own. A folder gives its files."""
    origins: set[str] = set()
    for file in files:
        origin = ""
        for top in _on_top(file):
            origin = origin or unused_file_name("".join(top.path.parts[:1]), origins)
            yield replace(top, path=PurePosixPath(origin, *top.path.parts[1:]), origin=origin)
        origins.add(origin)


def _on_top(file: object) -> Iterator[Source]:
    if isinstance(file, Upload):
        data = file.getvalue()
        yield Source(PurePosixPath(file.name), partial(io.BytesIO, data), len(data), given=True)
        return
    if not isinstance(file, str | os.PathLike):
        raise InputError("Give the path of a file or folder, or a pandas DataFrame.")
    path = Path(os.path.expanduser(file))  # noqa: PTH111 (Path's raises for an unknown user)
    if os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
        yield replace(_on_disk(path, path.name), given=True)
    elif os.path.isdir(path) and file != "":  # noqa: PTH112
        names = []
        for folder, subfolders, inside in os.walk(path):
            subfolders[:] = [name for name in subfolders if not _is_litter(name)]
            names += [Path(folder, name).relative_to(path).as_posix() for name in inside]
            limits.check(len(names), limits.FILES, "files")
        for name in sorted(names, key=_natural):
            if not _is_litter(name) and (path / name).is_file():
                yield _on_disk(path / name, f"{path.resolve().name}/{name}")
    elif "\n" in str(path) or len(str(path)) > 300:  # a post, given in place of a path
        raise InputError("Give the path of a file or folder, not its text.")
    else:
        raise InputError(f"There is no file or folder at {path}.")


def _on_disk(path: Path, name: str) -> Source:
    def open_file() -> IO[bytes]:
        try:
            return path.open("rb")
        except OSError as error:
            raise InputError(f"The file cannot be opened: {error.strerror}.") from None

    return Source(PurePosixPath(name), open_file, path.stat().st_size)


def _natural(name: str) -> list[str]:
    """Puts chunk 2 before chunk 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def _is_litter(name: str) -> bool:
    """What macOS, Windows and Office leave beside people's files."""
    return any(
        part.startswith((".", "~$")) or part.lower() in ("__macosx", "thumbs.db", "desktop.ini")
        for part in PurePosixPath(name).parts
    )


def _within(source: Source, depth: int, archives: ExitStack) -> Iterator[Source]:
    """The source and, if it is an archive, all that it holds."""
    yield source
    if source.suffix != ".zip" and source.suffix not in COMPRESSED:
        return
    inner = replace(source, path=PurePosixPath(source.owner), seekable=False)
    with naming(source.path.name):
        limits.check(depth, limits.ARCHIVE_DEPTH, "archives within one another")
        if source.suffix in COMPRESSED:
            inside = [replace(inner, raw=partial(_unpacked, source), compressed=True)]
        else:
            inside = list(_members(source, replace(inner, given=False, compressed=False), archives))
    for member in inside:
        yield from _within(member, depth + 1, archives)


def _members(source: Source, folder: Source, archives: ExitStack) -> Iterator[Source]:
    # Seeking within another archive is slow, so a zip in a zip is held in memory.
    stream = archives.enter_context(source.raw() if source.seekable else source.whole())
    with unpacking("zip"):
        archive = archives.enter_context(zipfile.ZipFile(stream))
    for entry in sorted(archive.infolist(), key=lambda entry: _natural(entry.filename)):
        name, raw = entry.filename.replace("\\", "/").lstrip("/"), partial(archive.open, entry)
        if name and not name.endswith("/") and not _is_litter(name):
            yield replace(folder, path=folder.path / name, raw=raw, size=entry.file_size)


@contextmanager
def _unpacked(source: Source) -> Iterator[IO[bytes]]:
    module, extra = importlib.import_module(COMPRESSED[source.suffix]), {}
    if source.suffix == ".zst":
        extra["options"] = {module.DecompressionParameter.window_log_max: ZSTD_WINDOW_LOG}
    with source.raw() as packed, module.open(packed, **extra) as stream:
        yield stream


class _Metered(io.RawIOBase):
    """A source's bytes, which count towards the limit on all that a reading unpacks."""

    def __init__(self, source: Source) -> None:
        self.source, self.cleanup, self.position = source, ExitStack(), 0
        with unpacking("archive"):
            self.stream = self.cleanup.enter_context(source.raw())

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with unpacking("archive"):
            block = self.stream.read(len(buffer))
        buffer[: len(block)] = block
        self.position += len(block)
        reached, file = self.source.reached, self.source.raw
        if (more := self.position - reached[file]) > 0:
            reached.update({file: more, "all": more})
            limits.check(reached["all"], limits.UNPACKED_BYTES, "bytes when unpacked")
        return len(block)

    def close(self) -> None:
        self.cleanup.close()
        super().close()
