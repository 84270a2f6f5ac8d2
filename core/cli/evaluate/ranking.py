"""phraselens evaluate attention: the papers' experiments on a ranker and labelled histories."""

import argparse
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...errors import InputError
from ..options import Commands, positive
from ..progress import progress_bar
from ..rank import add_ranker_flag
from ..train.ranker import add_cohort_flags, read_cohort
from .output import add_output_flags, deliver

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
        "--checks",
        choices=TOPICS,
        help="the subject of the behaviour checks (default: the ranker's name, if it is one)",
    )
    parser.add_argument("--about", default="", metavar="SENTENCE", help="what these histories are")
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
    from dataclasses import asdict

    from ...evaluation.ranking.charts import charts
    from ...evaluation.ranking.checks import behaviour_checks
    from ...evaluation.ranking.experiments import experiments
    from ...evaluation.ranking.held_out import cross_validated, held_out, recipe_of
    from ...ranking.load import load_ranker

    if args.folds == 1 or (args.background and not args.folds):
        raise InputError("Cross-validation, which --background is for, needs --folds of 2 or more.")
    ranker = load_ranker(args.model)
    cohort = read_cohort(args, [args.path])
    if args.folds:
        people = cross_validated(ranker.encoder, recipe_of(ranker, cohort), cohort, args.folds)
    else:
        with progress_bar("Encoding") as progress:
            people = held_out(ranker, cohort, progress)
    topic = args.checks or ranker.name
    result = {
        "model": ranker.name,
        "model_checksum": ranker.folder.checksum,
        "settings": asdict(ranker.settings),
        "meaning": ranker.meaning,
        "about": args.about,
        "folds": args.folds,
        **experiments(people),
        "checks": behaviour_checks(ranker, topic) if topic in TOPICS else [],
    }
    deliver(args, args.name, result, charts(result), _summary(result), ranker.folder.path)


def _summary(result: Mapping[str, Any]) -> str:
    from ...evaluation.ranking.claims import critics_claims, paper_claims

    facts, order, early = result["facts"], result["agreement"], result["early_detection"]
    how = f"in {result['folds']}-fold cross-validation" if result["folds"] else "held out"
    low, high = facts["intervals"]["auc"]
    lines = [
        f"{result['model']} on {facts['count']:,} people, {how}. {result['about']}".strip(),
        f"AUC {facts['auc']:.3f} ({low:.3f} to {high:.3f}), F1 {facts['f1']:.3f}, "
        f"accuracy {facts['accuracy']:.3f}.",
    ]
    if order:
        ours, longest = order["attention"], order["longest"]
        lines.append(
            f"Agreement with the post labels of {order['people']:,} people: {ours['auc']:.3f} "
            f"(longest first: {longest['auc']:.3f}). A positive post comes first for "
            f"{ours['first']:.1%} (longest first: {longest['first']:.1%})."
        )
    if early:
        lines.append(
            f"Early detection: ERDE5 {early['erde_5']:.3f}, ERDE50 {early['erde_50']:.3f}, "
            f"latency-weighted F1 {early['latency_weighted_f1']:.3f}."
        )
    claims = paper_claims(result) + critics_claims(result)
    lines += [f"{claim.verdict}: {claim.claim} ({claim.evidence})." for claim in claims]
    lines += [f"{c['check']}: passed {c['passed']} of {c['total']}." for c in result["checks"]]
    return "\n".join(lines)
