"""Opening a model of any kind, once a process."""

from functools import lru_cache
from importlib import import_module
from pathlib import Path
from threading import RLock
from typing import Any

from .catalogue import ModelEntry, find
from .evidence import FOLDER as EVIDENCE
from .folders import ModelFolder, open_folder
from .kinds import KINDS, PAIR, Role, kinds_of

_LOADING = RLock()


def load(name: str | Path | None, role: Role) -> Any:
    """The model of this name or folder. ``None`` is the role's default."""
    entry = find(name, role)
    files = (f for f in (*entry.path.glob("*"), *entry.path.glob("*/*")) if f.is_file())
    states = (file.stat() for file in files if file.parent != entry.path / EVIDENCE)
    with _LOADING:
        return _load(entry, tuple((state.st_mtime_ns, state.st_size) for state in states))


def load_once(folder: Path, role: Role) -> Any:
    """A model for one use, which must not push the others out of memory."""
    return _load.__wrapped__(find(folder, role), None)


@lru_cache(maxsize=16)
def _load(entry: ModelEntry, stamp: object) -> Any:
    """``stamp`` changes with the folder's files, so that a changed folder is read again."""
    if entry.role == Role.STRESS and entry.is_pair:
        folder = ModelFolder(entry.path, PAIR, {}, "", {})
    else:
        folder = open_folder(entry.path, kinds_of(entry.role))
    module, opener = KINDS[folder.kind].opener.split(":")
    return getattr(import_module(f"..{module}", __package__), opener)(entry.name, folder)
