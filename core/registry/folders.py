"""Model folders: a versioned manifest, and files that it vouches for by checksum."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError, writing

SHIPPED = Path(__file__).resolve().parents[2] / "models"
FORMAT = "phraselens-model"
VERSION = 1
MANIFEST = "manifest.json"
CARD = "CARD.md"
SEEN = "seen.json"
SCRATCH = ".phraselens-unfinished-"
CHECKSUM_DIGITS = 12
_REMEDY = "Copy the folder again, or train the model again."


@dataclass(frozen=True)
class ModelFolder:
    """A folder whose files match its manifest."""

    path: Path
    kind: str
    settings: Mapping[str, Any]
    checksum: str
    """Identifies these weights and settings in results."""
    files: Mapping[str, str]
    """Each file's SHA-256, by its path within the folder."""


def open_folder(path: Path, kinds: Collection[str]) -> ModelFolder:
    """Check a folder's version, kind and checksums."""
    with manifest_of(path) as manifest:
        if manifest["format"] != FORMAT:
            raise KeyError("format")
        check_version(f"The model in {path}", manifest["version"], VERSION)
        kind, settings, files = (manifest[key] for key in ("kind", "settings", "files"))
        if manifest["checksum"] != _seal(kind, settings, files):
            raise KeyError("checksum")
    if kind not in kinds:
        raise InputError(
            f"The model in {path} is of the kind '{kind}'; this job needs {' or '.join(kinds)}."
        )
    for name, expected in files.items():
        if not (is_there := (path / name).is_file()) or _sha256(path / name) != expected:
            fault = "does not match its checksum" if is_there else "is missing"
            raise InputError(f"The model in {path} is damaged: {name} {fault}. {_REMEDY}")
    return ModelFolder(path, kind, settings, manifest["checksum"][:CHECKSUM_DIGITS], files)


def check_version(what: object, version: int, newest: int) -> None:
    """Refuse something stored in a format that this release does not know yet."""
    if version > newest:
        raise InputError(f"{what} was saved by a newer PhraseLens. Upgrade to open it.")


def stated(path: Path, field: str) -> str:
    """A folder's ``kind`` or ``checksum``, as its manifest states it. Nothing is verified."""
    with manifest_of(path) as manifest:
        return str(manifest[field])


@contextmanager
def manifest_of(path: Path) -> Iterator[Any]:
    if not (path / MANIFEST).is_file():
        raise InputError(f"{path} is not a PhraseLens model folder: it has no {MANIFEST}.")
    with stored(
        path / MANIFEST, f"The model in {path} has a damaged {MANIFEST}. {_REMEDY}"
    ) as found:
        yield found


@contextmanager
def stored(file: Path, damaged: str) -> Iterator[Any]:
    """A JSON file's content. If the block cannot use it, ``damaged`` is the error's message."""
    try:
        yield json.loads(file.read_bytes())
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(damaged) from error


def check_target(path: Path) -> None:
    """Refuse, before any long work, to write a model over something else."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} already exists and is not empty. Choose a new folder.")


@contextmanager
def write_folder(
    path: Path,
    kind: str,
    settings: Mapping[str, Any],
    card: str,
    provenance: Mapping[str, Any] | None = None,
    seen: str = "",
) -> Iterator[Path]:
    """Yield a folder to fill. It appears at ``path``, with manifest and card, only when whole.

    The card has no checksum, so that people can edit it. Nor has ``provenance``: it tells
    where the model came from, and changes no result. Nor has ``seen``, the digests of the
    training posts, which can be deleted.
    """
    check_target(path)
    with scratch_beside(path) as scratch:
        draft = scratch / "model"
        draft.mkdir()
        yield draft
        written = sorted(file for file in draft.rglob("*") if file.is_file())
        files = {file.relative_to(draft).as_posix(): _sha256(file) for file in written}
        for file in written:  # safetensors creates files that only their owner can read
            file.chmod(draft.stat().st_mode & 0o666)
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "kind": kind,
            "settings": dict(settings),
            "files": files,
            "checksum": _seal(kind, settings, files),
            "provenance": provenance,
        }
        (draft / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
        (draft / CARD).write_text(card, encoding="utf-8")
        if seen:
            (draft / SEEN).write_text(seen, encoding="utf-8")
        path.mkdir(exist_ok=True)
        for item in sorted(draft.iterdir(), key=lambda item: item.name == MANIFEST):
            shutil.move(item, path)


def own_folder() -> Path:
    """Where this user's private files are kept."""
    from platformdirs import user_data_path

    return Path(os.environ.get("PHRASELENS_DATA") or user_data_path("PhraseLens", appauthor=False))


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A temporary folder on the same disk, from which a rename reaches ``path``.

    It is locked while in use. One that a killed process left there has no lock, and is deleted.
    """
    from filelock import FileLock

    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    for left in list(path.parent.glob(f"{SCRATCH}*/files")):
        with suppress(OSError):  # which includes the lock's Timeout
            FileLock(left.with_name("lock")).acquire(timeout=0).lock.release()
            shutil.rmtree(left.parent)
    with (
        writing(path),
        tempfile.TemporaryDirectory(None, SCRATCH, path.parent, ignore_cleanup_errors=True) as own,
        FileLock(Path(own, "lock")),
    ):
        Path(own, "files").mkdir()
        yield Path(own, "files")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write, which then takes the place of ``path`` in one move."""
    with scratch_beside(path) as scratch:
        yield scratch / path.name
        (scratch / path.name).replace(path)


def _seal(kind: str, settings: Mapping[str, Any], files: Mapping[str, str]) -> str:
    return hashlib.sha256(json.dumps([kind, settings, files], sort_keys=True).encode()).hexdigest()


def _sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
