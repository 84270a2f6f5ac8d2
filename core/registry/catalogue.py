"""Which models there are: every folder in models/, and the user's own that ``serve`` offers."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..errors import InputError
from .facts import Facts, read_facts
from .folders import CHECKSUM_DIGITS, MANIFEST, SHIPPED
from .kinds import KINDS, Role

OFFERED = {Role.STRESS: "PHRASELENS_MODELS", Role.RANKER: "PHRASELENS_RANKERS"}
"""The environment variables in which ``serve`` hands the user's folders to the dashboard."""


@dataclass(frozen=True)
class Entry:
    """A model that can be loaded. Nothing here reads its weights."""

    path: Path
    role: Role

    @property
    def shipped(self) -> bool:
        return self.path.parent == SHIPPED

    @property
    def key(self) -> str:
        """What finds it again from any working folder: a shipped name, or a full path."""
        return self.path.name if self.shipped else str(self.path)

    @property
    def name(self) -> str:
        """What its results call it. A user's model never passes for a shipped one."""
        namesake = not self.shipped and self.path.name in names(self.role)
        return f"{self.path.name} (own)" if namesake else self.path.name

    @property
    def checksum(self) -> str:
        """As its manifest states it. Only loading the model verifies it."""
        return str(json.loads((self.path / MANIFEST).read_bytes())["checksum"][:CHECKSUM_DIGITS])

    @property
    def facts(self) -> Facts:
        return read_facts(self.path)

    @property
    def title(self) -> str:
        """For menus, which one damaged file must not empty."""
        with suppress(InputError):
            if title := self.facts.title:
                return title if self.shipped else f"{title} (own)"
        return self.name


@cache
def shipped(role: Role) -> tuple[Entry, ...]:
    """The default first."""
    found = (
        Entry(manifest.parent, KINDS[json.loads(manifest.read_bytes())["kind"]].role)
        for manifest in sorted(SHIPPED.glob(f"*/{MANIFEST}"))
    )
    return tuple(sorted((e for e in found if e.role == role), key=lambda e: e.facts.order))


def names(role: Role) -> tuple[str, ...]:
    """The shipped models' names, the default first."""
    return tuple(entry.key for entry in shipped(role))


def find(name: str | Path | None, role: Role) -> Entry:
    """A shipped model by name, or else a folder of the user's. ``None`` is the default."""
    for entry in shipped(role):
        if name is None or (isinstance(name, str) and name == entry.key):
            return entry
    if isinstance(name, str | Path) and name and Path(name).expanduser().is_dir():
        return Entry(Path(name).expanduser().resolve(), role)
    raise InputError(f"There is no model '{name}'. Use {', '.join(names(role))} or a model folder.")


def offered(role: Role) -> dict[str, Entry]:
    """By key: the shipped models, then the user's."""
    folders = filter(None, os.environ.get(OFFERED[role], "").split(os.pathsep))
    own = (Entry(Path(folder), role) for folder in folders)
    return {entry.key: entry for entry in (*shipped(role), *own)}


def offer(folders: Sequence[Path], role: Role) -> None:
    """Add folders to what a dashboard started from this process offers."""
    own = [key for key, entry in offered(role).items() if not entry.shipped]
    os.environ[OFFERED[role]] = os.pathsep.join([*own, *(str(f.resolve()) for f in folders)])
