"""Where an ``evaluate`` command's result goes."""

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...registry.evidence import FOLDER, as_json, write_evidence
from ...reports.shared.terminal import printable


def add_output_flags(parser: argparse.ArgumentParser) -> None:
    """Add --json, --out and --store."""
    parser.add_argument("--json", action="store_true", help="print the whole result as JSON")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="write JSON and charts here")
    parser.add_argument(
        "--store", action="store_true", help="keep the result with the model, for the Evidence page"
    )


def deliver(
    args: argparse.Namespace,
    name: str,
    result: Mapping[str, Any],
    charts: Mapping[str, Any],
    summary: str,
    model_folder: Path,
) -> None:
    """Print the summary or the JSON, and write the files that the flags ask for.

    A ``model_checksum`` in the result ties what is stored to the weights that were measured.
    """
    if args.store:
        write_evidence(model_folder / FOLDER, name, result)
    if args.out:
        write_evidence(args.out, name, result, charts)
    print(as_json(result) if args.json else printable(summary))  # last: a closed pipe ends the run
