"""Where an ``evaluate`` command's result goes."""

import argparse
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...registry import catalogue, folders
from ...registry.evidence import FOLDER, Evidence, as_json, write_evidence
from ...registry.kinds import Role
from ...registry.seen import count_seen, overlap_warning
from ...reports.shared.escaping import printable
from ..progress import say

CHANCE_OVERLAP = 0.01
"""Separate corpora share a few reposts. Past this share, --held-out is not believed."""


def add_output_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags that ``Output`` reads, apart from --model."""
    parser.add_argument("--json", action="store_true", help="print the whole result as JSON")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="write JSON and charts here")
    parser.add_argument(
        "--store", action="store_true", help="keep the result with the model, for the Evidence page"
    )
    parser.add_argument(
        "--replace-shipped",
        action="store_true",
        help="as --store, and allowed to replace the evidence of a shipped model",
    )
    parser.add_argument("--about", default="", metavar="SENTENCE", help="what the data is")
    parser.add_argument(
        "--held-out", action="store_true", help="state that the model was trained on none of it"
    )


class Output:
    """Make one before the work, so that a refusal costs no time."""

    def __init__(self, args: argparse.Namespace, role: Role, data: Path) -> None:
        self.args, self.data, self.model = args, data, catalogue.find(args.model, role)
        self.overlap: int | None = None
        self.new_enough = True
        if args.replace_shipped:
            return
        if args.store and self.model.shipped:
            raise InputError(
                f"--store would replace the evidence of the shipped model {self.model.name}. Name "
                "your own with --model FOLDER, write elsewhere with --out, or give "
                "--replace-shipped."
            )
        if args.out and args.out.resolve().is_relative_to(folders.SHIPPED):
            raise InputError("--out is among the shipped models. Choose another folder.")

    def check_overlap(self, texts: Sequence[str]) -> None:
        """Warn of posts that the model was trained on. The result will carry their number."""
        self.overlap = count_seen(self.model.path, texts)
        self.new_enough = (self.overlap or 0) <= CHANCE_OVERLAP * len(texts)
        if self.overlap or (self.overlap is None and not self.args.held_out):
            warning = overlap_warning(self.model.name, self.overlap, len(texts))
            say(f"Warning: {warning}")

    def deliver(
        self, name: str, result: Evidence, charts: Mapping[str, Any], summary: Iterable[str]
    ) -> None:
        """Print the summary or the JSON, and write the files that the flags ask for."""
        args = self.args
        held_out = (result.held_out or args.held_out) and self.new_enough
        result = replace(result, overlap=self.overlap)
        result = replace(result, data=self.data.resolve().name, about=args.about, held_out=held_out)
        if args.store or args.replace_shipped:
            write_evidence(self.model.path / FOLDER, name, result)
        if args.out:
            write_evidence(args.out, name, result, charts)
        # Last, because a closed pipe ends the run.
        print(as_json(result) if args.json else printable("\n".join(summary)))
