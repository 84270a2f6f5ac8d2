"""Evidence files: frozen records as versioned JSON, with each chart beside them as Vega-Lite."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from ..errors import InputError
from .folders import MANIFEST, check_version, replacing, stated, stored

FORMAT = "phraselens-evidence"
VERSION = 1
FOLDER = "evidence"
"""Inside a model folder: the results that the Evidence page draws."""


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """What every result holds. A kind of evidence is a subclass, and its fields are its JSON.

    A field added later needs a default, so that stored files keep opening. ``__post_init__`` may
    raise ``ValueError`` for a file that has the right types and still cannot be drawn.
    """

    KIND: ClassVar[str]
    """The ``evaluate`` subcommand that measures it, and its usual file name."""
    FILES: ClassVar[str]
    """The names that it can be stored under, as a pattern."""
    __pydantic_config__: ClassVar[Mapping[str, bool]] = {"allow_inf_nan": False}

    model: str
    model_checksum: str
    """Ties the result to the weights that were measured."""
    data: str = ""
    """The name of the file or folder that it was measured on."""
    about: str = ""
    """What that data is, in a sentence."""
    held_out: bool = False
    """Whether the data is known to be new to the weights."""
    overlap: int | None = None
    """How many of its posts the model was trained on, where the model keeps a record."""

    @property
    def source(self) -> str:
        """A sentence on the data, to stand beside the figures."""
        said = self.about or (f"From {self.data}." if self.data else "The data was not named.")
        if self.overlap:
            return f"{said} The model was trained on {self.overlap:,} of these posts."
        return said if self.held_out else f"{said} The model may have been trained on this data."


E = TypeVar("E", bound=Evidence)


def as_json(result: Evidence) -> str:
    """A result with its kind, and the format's name and version."""
    header = {"format": FORMAT, "version": VERSION, "kind": result.KIND}
    return json.dumps(header | asdict(result), indent=1, allow_nan=False)


def write_evidence(
    out: Path, name: str, result: Evidence, charts: Mapping[str, Any] | None = None
) -> None:
    """Write ``name.json`` and, for each Altair chart, ``name-chart.vl.json`` into ``out``."""
    files = {f"{name}-{title}.vl.json": chart.to_json() for title, chart in (charts or {}).items()}
    for file, text in {f"{name}.json": as_json(result), **files}.items():
        with replacing(out / file) as draft:
            draft.write_text(text + "\n", encoding="utf-8")


def stored_names(folder: Path, kind: type[Evidence]) -> list[str]:
    """The names in a model folder that may hold this kind, the usual one first."""
    names = (path.stem for path in (folder / FOLDER).glob(f"{kind.FILES}.json"))
    results = (name for name in names if "." not in name)  # not charts, nor hidden files
    return sorted(results, key=lambda name: (name != kind.KIND, name))


def read_evidence(folder: Path, kind: type[E], name: str | None = None) -> E | None:
    """What a model folder holds of this kind under this name, by default the usual one."""
    path = folder / FOLDER / f"{name or kind.KIND}.json"
    if not path.is_file():
        return None
    from pydantic import TypeAdapter  # slow to import, and most commands read no evidence

    what, again = f"The stored result {path.name}", "Run `phraselens evaluate` again."
    with stored(path, f"{what} is damaged. {again}") as found:
        if found.get("kind", kind.KIND) != kind.KIND:
            return None
        check_version(what, found["version"], VERSION)
        result = TypeAdapter(kind).validate_python(found)
    if (folder / MANIFEST).is_file():  # a pair of Hugging Face classifiers has none
        checksum = result.model_checksum
        if not (checksum and stated(folder, "checksum").startswith(checksum)):
            raise InputError(f"{what} was measured on other weights. {again}")
    return result
