"""What a recipe says."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ModelRecipe:
    """``data`` is laid out as docs/data.md says. ``work`` takes whatever is made of it."""

    needs: tuple[str, ...]
    """The files in ``data`` that training or measuring reads."""
    train: Callable[[Path, Path, Path], None]
    """Given ``data``, ``work`` and a new folder, writes the model there."""
    evidence: tuple[str, ...] = ()
    """The arguments of each ``phraselens evaluate`` run, in terms of {data} and {work}."""
    prepare: Callable[[Path, Path], None] = lambda data, work: None
    """Given ``data`` and ``work``, writes the tables that the other two read from ``work``."""
    controls: Callable[[Path], None] = lambda work: None
    """Given ``work``, trains there any model that the evidence measures this one against."""

    def evaluations(self, data: Path, work: Path) -> list[list[str]]:
        return [
            [word.format(data=data, work=work) for word in shlex.split(line)]
            for line in self.evidence
        ]
