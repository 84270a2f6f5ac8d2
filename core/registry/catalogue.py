"""Which models there are: every folder in models/, and the user's own that ``serve`` offers."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from ..errors import InputError
from ..label import STRESS, ScoreLabel
from .facts import Facts, card_limits, read_facts
from .folders import CHECKSUM_DIGITS, MANIFEST, SHIPPED, manifest_of, stated
from .kinds import KINDS, PAIR, Role

OFFERED = {
    Role.STRESS: "PHRASELENS_MODELS",
    Role.RANKER: "PHRASELENS_RANKERS",
    Role.SIGNS: "PHRASELENS_SIGNS",
}
"""The environment variables in which ``serve`` hands the user's folders to the dashboard."""


@dataclass(frozen=True)
class ModelEntry:
    """A model that can be loaded. Nothing here reads its weights."""

    path: Path
    role: Role
    place: str = field(default="", compare=False)
    """Where it lies, if another offered folder has the same title."""

    def check(self) -> None:
        """Refuse a folder that is gone, holds no model, or holds one for another job."""
        if not self.path.is_dir():
            raise InputError(f"There is no model folder at {self.path}.")
        kind = PAIR if self.is_pair else stated(self.path, "kind")
        if kind not in KINDS or KINDS[kind].role != self.role:
            raise InputError(
                f"The model in {self.path} is of the kind '{kind}', which is no {self.role} model."
            )

    @property
    def is_pair(self) -> bool:
        return all((self.path / half).is_dir() for half in ("stress", "context"))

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
        """The checksum that its manifest states. Only loading the model verifies it."""
        return stated(self.path, "checksum")[:CHECKSUM_DIGITS]

    @property
    def label(self) -> ScoreLabel:
        """What a classifier's score is of, as its manifest states it."""
        with suppress(InputError), manifest_of(self.path) as manifest:
            stored = manifest["settings"]["label"]
            return ScoreLabel(stored["name"], stored["rule"])
        return STRESS

    @property
    def facts(self) -> Facts:
        return read_facts(self.path)

    @property
    def title(self) -> str:
        """What menus call it. A damaged facts file does not take it off a menu."""
        title = self.name
        with suppress(InputError):
            if given := self.facts.title:
                title = given if self.shipped else f"{given} (own)"
        return f"{title}, in {self.place}" if self.place else title

    @property
    def about(self) -> dict[str, str]:
        """The rows of its facts label: those of facts.json, with the limits on its card."""
        rows = dict(self.facts.about)
        for heading, text in card_limits(self.path).items():
            rows[heading] = f"{rows.get(heading, '')} {text}".strip()
        return rows


@cache
def shipped(role: Role) -> tuple[ModelEntry, ...]:
    """The default first."""
    found = (
        ModelEntry(manifest.parent, KINDS[stated(manifest.parent, "kind")].role)
        for manifest in sorted(SHIPPED.glob(f"*/{MANIFEST}"))
    )
    return tuple(sorted((e for e in found if e.role == role), key=lambda e: e.facts.order))


def names(role: Role) -> tuple[str, ...]:
    """The shipped models' names, the default first."""
    return tuple(entry.key for entry in shipped(role))


def find(name: str | Path | None, role: Role) -> ModelEntry:
    """A shipped model by name, or else a folder of the user's. ``None`` is the default.

    No page has a menu of sign readers, so one that ``serve`` offers takes the default's place.
    """
    if name is None and role == Role.SIGNS and os.environ.get(OFFERED[role]):
        return [*offered(role).values()][-1]
    for entry in shipped(role):
        if name is None or (isinstance(name, str) and name == entry.key):
            return entry
    if isinstance(name, str | Path) and name and Path(name).expanduser().is_dir():
        return ModelEntry(Path(name).expanduser().resolve(), role)
    raise InputError(f"There is no model '{name}'. Use {', '.join(names(role))} or a model folder.")


def offered(role: Role) -> dict[str, ModelEntry]:
    """By key: the shipped models, then the user's. No two have the same title."""
    folders = filter(None, os.environ.get(OFFERED.get(role, ""), "").split(os.pathsep))
    own = (ModelEntry(Path(folder), role) for folder in folders)
    entries = {entry.key: entry for entry in (*shipped(role), *own)}
    titles = {entry: entry.title for entry in entries.values()}
    for entry, title in titles.items():
        namesakes = [other.path for other in titles if titles[other] == title]
        if namesakes[1:] and not entry.shipped:
            place = entry.path.relative_to(os.path.commonpath(namesakes))
            entries[entry.key] = replace(entry, place=str(place))
    return entries


def offer(folder: Path, role: Role) -> None:
    """Add a folder to what a dashboard started from this process offers, if it holds a model."""
    ModelEntry(folder.resolve(), role).check()
    own = [key for key, entry in offered(role).items() if not entry.shipped]
    os.environ[OFFERED[role]] = os.pathsep.join([*own, str(folder.resolve())])
