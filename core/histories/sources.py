"""Finding the files in what a user gives: paths, folders, uploads, zips and compressed streams."""

import importlib
import io
import os
import re
import sys
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import IO, Any, Protocol, TypeAlias, runtime_checkable

from ..errors import InputError
from . import limits
from .decoding import encoding_of

ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
COMPRESSED = {".zst": ZSTD, ".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
ZSTD_WINDOW_LOG = 31  # Pushshift's dumps need it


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
    open: Callable[[], IO[bytes]]
    size: int
    """As far as it is known before reading."""
    given: bool = False
    """The user named this very file, rather than a folder or zip that holds it."""
    compressed: bool = False
    origin: str = ""
    """The name of the file or folder that the user gave, which is or holds this one."""
    above: tuple[str, ...] = ()
    """The folders that were left out of ``path``."""
    seekable: Callable[[], IO[bytes]] | None = None
    """Opens it for reading in any order, unless it lies in an archive."""
    in_memory: int = 0
    """How many of its bytes may be held at once to find its encoding."""

    @cached_property
    def encoding(self) -> str | None:
        with self.open() as stream:
            return encoding_of(stream.read(self.in_memory + 1), self.in_memory)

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

    def whole(self) -> bytes:
        """All its bytes."""
        with self.open() as stream:
            what = "bytes in a file that is read in one piece"
            limits.check(self.size, limits.WHOLE_BYTES, what)
            buffer = io.BytesIO()
            while block := stream.read(1 << 20):
                buffer.write(block)
                limits.check(buffer.tell(), limits.WHOLE_BYTES, what)
            return buffer.getvalue()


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
    many = files if isinstance(files, list | tuple) else [files]
    with ExitStack() as archives:
        finder = _Finder(archives)
        found = [
            replace(source, origin=top.path.parts[0] if top.path.parts else "", in_memory=most)
            for file in many
            for top in _on_top(file)
            for source in finder.within(top, 1)
        ]
        levels = zip(*(source.path.parent.parts for source in found), strict=False)
        shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
        yield [
            replace(s, path=PurePosixPath(*s.path.parts[shared:]), above=s.path.parts[:shared])
            for s in found
        ]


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


class _Finder:
    """Looks inside archives, and keeps count of what they unpack to."""

    def __init__(self, archives: ExitStack) -> None:
        self.archives = archives
        self.files = 0
        self.unpacked = 0
        self.reached: dict[object, int] = {}

    def within(self, source: Source, depth: int) -> Iterator[Source]:
        self.files += 1
        limits.check(self.files, limits.FILES, "files")
        if source.suffix != ".zip" and source.suffix not in COMPRESSED:
            seekable = source.open if depth == 1 else None
            yield replace(source, open=partial(self._open, source), seekable=seekable)
            return
        with naming(source.path.name):
            limits.check(depth, limits.ARCHIVE_DEPTH, "archives within one another")
            inside = self._members(source, depth) if source.suffix == ".zip" else None
        for inner in [self._stream(source)] if inside is None else inside:
            yield from self.within(inner, depth + 1)

    def _members(self, source: Source, depth: int) -> list[Source]:
        # Seeking within another archive is slow, so a zip in a zip is held in memory.
        stream = source.open() if depth == 1 else io.BytesIO(self._whole(source))
        self.archives.enter_context(stream)
        with unpacking("zip"):
            archive = self.archives.enter_context(zipfile.ZipFile(stream))
        members = []
        for entry in sorted(archive.infolist(), key=lambda entry: _natural(entry.filename)):
            name = entry.filename.replace("\\", "/").lstrip("/")
            if name and not name.endswith("/") and not _is_litter(name):
                path = PurePosixPath(source.owner, name)
                members.append(Source(path, partial(archive.open, entry), entry.file_size))
        return members

    def _whole(self, source: Source) -> bytes:
        return replace(source, open=partial(self._open, source)).whole()

    def _stream(self, source: Source) -> Source:
        @contextmanager
        def both() -> Iterator[IO[bytes]]:
            module = importlib.import_module(COMPRESSED[source.suffix])
            extra = {}
            if source.suffix == ".zst":
                extra["options"] = {module.DecompressionParameter.window_log_max: ZSTD_WINDOW_LOG}
            with source.open() as packed, module.open(packed, **extra) as stream:
                yield stream

        opener: Any = both  # only ever entered, by _Metered
        return replace(source, path=PurePosixPath(source.owner), open=opener, compressed=True)

    def _open(self, source: Source) -> IO[bytes]:
        """Limits apply to the files that are opened, so an archive's videos do not count."""
        limits.check(source.size, limits.FILE_BYTES, "bytes in a file")
        return io.BufferedReader(_Metered(source, partial(self._reach, source)), 1 << 16)

    def _reach(self, source: Source, position: int) -> None:
        if (more := position - self.reached.get(source, 0)) > 0:
            self.reached[source] = position
            self.unpacked += more
            limits.check(self.unpacked, limits.UNPACKED_BYTES, "bytes when unpacked")


class _Metered(io.RawIOBase):
    """A source's bytes, with each step reported."""

    def __init__(self, source: Source, report: Callable[[int], None]) -> None:
        self.cleanup, self.report, self.position = ExitStack(), report, 0
        with unpacking("archive"):
            self.stream = self.cleanup.enter_context(source.open())

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with unpacking("archive"):
            block = self.stream.read(len(buffer))
        buffer[: len(block)] = block
        self.position += len(block)
        self.report(self.position)
        return len(block)

    def close(self) -> None:
        self.cleanup.close()
        super().close()
