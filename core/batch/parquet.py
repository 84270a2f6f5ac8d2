"""Parquet output. It cannot be appended to, so the rows gather in a JSON Lines file first."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow import parquet

from ..histories.formats.parquet import SUFFIXES as PARQUET
from ..histories.names import plain
from ..registry.folders import replacing
from .output import Offset, from_another_job

ROWS_AT_ONCE = 4096
_KEY = b"phraselens-batch"
_TYPES = {bool: pa.bool_(), float: pa.float64(), int: pa.int64(), str: pa.string()}
"""A column of whole numbers and floats is of floats, so they come first."""


def draft_of(out: Path) -> Path:
    return out.with_name(f"{out.name}.part")


def finished(out: Path, job: str) -> Offset | None:
    """The number of rows, and of bad ones, if this job has already written ``out``."""
    if not out.exists() or not out.stat().st_size:
        return None
    with suppress(pa.ArrowException, OSError, KeyError, TypeError, ValueError):
        about = parquet.read_metadata(out)
        stamp = json.loads(about.metadata[_KEY])
        if stamp["job"] == job:
            return Offset(about.num_rows, stamp["bad"])
    raise from_another_job(out)


def source_types(path: Path, kept: Mapping[str, str]) -> dict[str, Any]:
    """By output column, the type that a kept column has in a Parquet input."""
    if path.suffix.lower() not in PARQUET or not path.is_file():
        return {}
    types = {plain(field.name): field.type for field in parquet.read_schema(path)}
    return {ours: types[plain(name)] for name, ours in kept.items() if plain(name) in types}


def convert(
    out: Path, columns: Sequence[str], kept_types: Mapping[str, Any], job: str, bad: int
) -> None:
    """Turn the finished draft into ``out``, in flat memory."""
    seen: dict[str, set[type]] = {name: set() for name in columns}
    casts = dict(kept_types)
    for block in _blocks(out, columns):
        for name, cells in block.items():
            seen[name] |= set(map(type, cells))
            try:
                if name in casts:
                    _cast(cells, casts[name])
            except pa.ArrowException:  # masked, or a person's several values
                del casts[name]
    ours = {
        name: next((to for kind, to in _TYPES.items() if kind in kinds), pa.string())
        for name, kinds in seen.items()
    }
    stamp = json.dumps({"version": 1, "job": job, "bad": bad})
    schema = pa.schema(ours | casts, metadata={_KEY: stamp})
    with replacing(out) as draft, parquet.ParquetWriter(draft, schema) as writer:
        for block in _blocks(out, columns):
            typed = {name: _cast(block[name], to) for name, to in casts.items()}
            writer.write_table(pa.table(block | typed, schema))


def _blocks(out: Path, columns: Sequence[str]) -> Iterator[dict[str, Any]]:
    with draft_of(out).open("rb") as lines:
        while rows := [json.loads(line) for line in islice(lines, ROWS_AT_ONCE)]:
            yield dict(zip(columns, map(list, zip(*rows, strict=True)), strict=True))


def _cast(cells: Sequence[str | None], to: Any) -> Any:
    text = pa.array([cell or None for cell in cells], pa.string())
    return text.cast(to.value_type).cast(to) if pa.types.is_dictionary(to) else text.cast(to)
