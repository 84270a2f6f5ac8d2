"""phraselens evaluate attention: the papers' experiments on a ranker and labelled histories."""

import argparse
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ...errors import InputError
from ...registry.kinds import Role
from ..options import Commands, add_ranker_flag, positive
from ..progress import progress_bar
from ..train.ranker import add_cohort_flags, read_cohort
from .output import Output, add_output_flags

if TYPE_CHECKING:
    from ...evaluation.ranking.people import RankedPerson
    from ...evaluation.ranking.records import AttentionEvidence

TOPICS = ("eating-disorder", "suicide-risk")


def register(kinds: Commands) -> None:
    """Add the command."""
    parser = kinds.add_parser("attention", help="a ranker and its attention, on labelled histories")
    parser.add_argument("path", type=Path, metavar="PATH", help="labelled histories")
    add_ranker_flag(parser)
    parser.add_argument(
        "--folds",
        type=positive,
        metavar="K",
        help="cross-validate the ranker's recipe, for people whom it was trained on",
    )
    parser.add_argument(
        "--control",
        type=Path,
        metavar="FOLDER",
        help="the same ranker trained with --pooling mean; --folds trains its own",
    )
    parser.add_argument(
        "--rival",
        nargs=2,
        type=Path,
        metavar=("FOLDER", "CONTROL"),
        help="another ranker and its mean-pooled twin, to measure on the same people",
    )
    parser.add_argument(
        "--checks",
        choices=TOPICS,
        help="the subject of the behaviour checks (default: the ranker's name, if it is one)",
    )
    parser.add_argument("--name", type=_name, default="attention", help="of the files written")
    add_output_flags(parser)
    add_cohort_flags(parser)
    parser.set_defaults(run=run)


def _name(value: str) -> str:
    if not re.fullmatch(r"[\w-]{1,80}", value):
        raise argparse.ArgumentTypeError("must be letters, digits and hyphens")
    return value


def run(args: argparse.Namespace) -> None:
    """Score the people, run every experiment, and deliver the result."""
    from ...evaluation.charts import attention_charts
    from ...evaluation.ranking.experiments import experiments
    from ...evaluation.ranking.people import check_control, cross_validated, held_out, recipes_of
    from ...ranking.load import load_ranker

    def scored_by(*models: Path | str | None) -> "Iterator[list[RankedPerson]]":
        """The people as a ranker scores them, and then as its control does, if it has one."""
        rankers = [load_ranker(model) for model in models]
        if rankers[1:]:
            check_control(*rankers)
        for each in rankers:
            with progress_bar("Encoding") as progress:
                yield held_out(each, cohort, progress)

    if args.folds == 1 or (args.background and not args.folds):
        raise InputError("Cross-validation, which --background is for, needs --folds of 2 or more.")
    if args.folds and args.control:
        raise InputError("--folds trains a control in each fold, so leave out --control.")
    output, ranker = Output(args, Role.RANKER, args.path), load_ranker(args.model)
    cohort = read_cohort(args, [args.path])
    if args.folds:
        scored = [
            cross_validated(ranker, r, cohort, args.folds) for r in recipes_of(ranker, cohort)
        ]
    else:
        scored = list(scored_by(args.model, *filter(None, [args.control])))
        output.check_overlap(cohort.texts)
    result = experiments(ranker, *scored, folds=args.folds, topic=args.checks or ranker.name)
    if args.rival:
        rival = load_ranker(args.rival[0])
        result = replace(result, rival=experiments(rival, *scored_by(*args.rival)))
    output.deliver(args.name, result, attention_charts(result), _summary(result))


def _summary(result: "AttentionEvidence") -> list[str]:
    from ...evaluation.claims import claim_lines
    from ...evaluation.ranking.claims import CRITICS_CLAIMS, PAPER_CLAIMS, network_tested

    facts = result.facts
    how = f", in {result.folds}-fold cross-validation" if result.folds else ""
    span = " to ".join(f"{end:.3f}" for end in facts.intervals["auc"] or ())
    lines = [
        f"{result.model} on {facts.count:,} people{how}.",
        f"AUC {facts.auc:.3f} ({span}), F1 {facts.f1:.3f}, accuracy {facts.accuracy:.3f}.",
    ]
    if order := result.agreement:
        lines.append(
            f"Agreement with the post labels of {order.people:,} people: {order.attention.auc:.3f} "
            f"(longest first: {order.longest.auc:.3f}). A positive post comes first for "
            f"{order.attention.first:.1%} (longest first: {order.longest.first:.1%})."
        )
    if early := result.early_detection:
        lines.append(
            f"Early detection: ERDE5 {early.erde_5:.3f}, ERDE50 {early.erde_50:.3f}, "
            f"latency-weighted F1 {early.latency_weighted_f1:.3f}."
        )
    claims = claim_lines(PAPER_CLAIMS + CRITICS_CLAIMS, result)
    rival = ["", *_summary(result.rival)] if result.rival else []
    return [*lines, network_tested(result), *claims, *map(str, result.checks), *rival]
