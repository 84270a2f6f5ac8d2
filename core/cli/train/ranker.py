"""phraselens train ranker: fit a ranker on labelled histories."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...errors import InputError
from ...registry import folders
from ..options import Commands, positive, seed
from ..progress import say
from ..reading import add_reader_flags, read_people_from

if TYPE_CHECKING:
    from ...training.rankers.cohort import Cohort


def register(kinds: Commands) -> None:
    """Add the command."""
    parser = kinds.add_parser("ranker", help="a ranker of posts, from labelled histories")
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="labelled histories; of several, each is held out in turn to choose the penalty",
    )
    parser.add_argument("--out", type=Path, required=True, help="the new model folder")
    parser.add_argument(
        "--network",
        choices=["blend", "signs", "paper"],
        default="blend",
        help="blend: for any subject (default); signs: on the sign reader, as the shipped rankers; "
        "paper: Amini and Kosseim's filters",
    )
    parser.add_argument(
        "--learns-from",
        choices=["people", "posts"],
        default="people",
        help="posts: as the shipped rankers, for --network signs and many labelled posts",
    )
    parser.add_argument("--pooling", choices=["attention", "mean"], default="attention")
    parser.add_argument(
        "--encoder",
        help="a Hugging Face name or folder, or signs for the sign reader's (default: MiniLM for "
        "blend, and else signs). --network signs takes any sign reader's folder",
    )
    parser.add_argument("--epochs", type=positive, help="of the paper's network (default: 5)")
    parser.add_argument("--seed", type=seed, default=0)
    parser.add_argument(
        "--background-weight",
        type=_share,
        default=1.0,
        metavar="SHARE",
        help="how much a person of --background counts (default: 1)",
    )
    parser.add_argument(
        "--meaning", metavar="SENTENCE", help="what the label was; shown beside every score"
    )
    add_cohort_flags(parser)
    parser.set_defaults(run=run)


def _share(value: str) -> float:
    if not 0 < float(value) <= 1:
        raise argparse.ArgumentTypeError("must be above 0 and at most 1")
    return float(value)


def add_cohort_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags that ``read_cohort`` reads."""
    parser.add_argument(
        "--positive",
        metavar="A,B",
        help="the labels that count as positive, where they are not 1 and 0",
    )
    parser.add_argument(
        "--background",
        type=Path,
        metavar="PATH",
        help="more labelled histories, always trained on and never scored",
    )
    add_reader_flags(parser)


def read_cohort(args: argparse.Namespace, paths: Sequence[Path]) -> "Cohort":
    """Read labelled histories, and report on standard error."""
    from ...training.rankers.cohort import gather

    return gather(
        [read_people_from(args, path) for path in paths],
        read_people_from(args, args.background) if args.background else (),
        args.positive.split(",") if args.positive else (),
    )


def run(args: argparse.Namespace) -> None:
    """Train, and say where the model is."""
    from ...training.rankers.cohort import RankerRecipe
    from ...training.rankers.train import UNSTATED, train_ranker

    folders.check_target(args.out)
    if args.learns_from == "posts" and args.network != "signs":
        raise InputError("--learns-from posts needs --network signs.")
    usual = RankerRecipe.encoder if args.network == "blend" else "signs"
    encoder, epochs = args.encoder or usual, args.epochs or RankerRecipe.epochs
    recipe = RankerRecipe(
        args.network,
        args.pooling,
        encoder,
        epochs,
        args.seed,
        args.background_weight,
        args.learns_from,
    )
    train_ranker(read_cohort(args, args.paths), recipe, args.out, args.meaning or UNSTATED)
    say(f"Wrote {args.out}. Use it with --model {args.out}.")
