"""Evidence files: versioned JSON, with each chart beside it as Vega-Lite."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..errors import InputError, writing
from .folders import MANIFEST, scratch_beside

FORMAT = "phraselens-evidence"
VERSION = 1
FOLDER = "evidence"
"""Inside a model folder: the results that the Evidence page draws."""


def evidence_name(experiment: str, context_set: int) -> str:
    """The name of a result for a model's first context set (0), or for a later one."""
    return f"{experiment}-contexts{context_set + 1}" if context_set else experiment


def as_json(result: Mapping[str, Any]) -> str:
    """A result with the format's name and version."""
    return json.dumps({"format": FORMAT, "version": VERSION, **result}, indent=1, allow_nan=False)


def write_evidence(
    out: Path, name: str, result: Mapping[str, Any], charts: Mapping[str, Any] | None = None
) -> None:
    """Write ``name.json`` and, for each Altair chart, ``name-chart.vl.json`` into ``out``."""
    files = {f"{name}-{title}.vl.json": chart.to_json() for title, chart in (charts or {}).items()}
    for file, text in {f"{name}.json": as_json(result), **files}.items():
        with writing(out / file), scratch_beside(out / file) as scratch:
            (scratch / file).write_text(text + "\n", encoding="utf-8")
            (scratch / file).replace(out / file)


def read_evidence(folder: Path, name: str) -> dict[str, Any] | None:
    """What is stored in a model folder under this name, if anything."""
    path = folder / FOLDER / f"{name}.json"
    if not path.is_file():
        return None
    again = "Run `phraselens evaluate` again."
    try:
        result: dict[str, Any] = json.loads(path.read_bytes())
        newer = result["version"] > VERSION
        measured = result.get("model_checksum", "")
        stale = measured and (folder / MANIFEST).is_file() and not _checksum(folder, measured)
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"The stored result {path.name} is damaged. {again}") from error
    if newer:
        raise InputError(f"The stored result {path.name} has a newer format. Upgrade PhraseLens.")
    if stale:
        raise InputError(f"The stored result {path.name} was measured on other weights. {again}")
    return result


def _checksum(folder: Path, measured: str) -> bool:
    return bool(json.loads((folder / MANIFEST).read_bytes())["checksum"].startswith(measured))
