"""The flags that choose a model and say how to explain."""

import argparse
from typing import Any

from ..phrases.constraints import BOUNDARIES, DRIVER_SHARE, SEARCHES, Constraints, Settings
from ..registry.kinds import Role
from .options import model_names


def add_model_flags(parser: argparse.ArgumentParser) -> None:
    """Add --model and --context-set."""
    parser.add_argument("--model", help=model_names(Role.STRESS))
    parser.add_argument(
        "--context-set", metavar="NAME", help="the transformer has subreddits and stressors"
    )


def add_constraint_flags(parser: argparse.ArgumentParser) -> None:
    """Add a flag for each limit on the size of an explanation, and --seed."""
    usual = Constraints()
    for name, kind, what in (
        ("max_phrases", int, "most phrases in an explanation"),
        ("min_length", int, "fewest words in a phrase"),
        ("min_share", float, "smallest share of the words to highlight"),
        ("max_share", float, "largest share of the words to highlight"),
    ):
        parser.add_argument(
            f"--{name.replace('_', '-')}",
            type=kind,
            metavar="N",
            default=getattr(usual, name),
            help=f"{what} (default: %(default)s)",
        )
    parser.add_argument("--max-length", type=int, metavar="N", help="most words in a phrase")
    parser.add_argument("--seed", type=int, metavar="N", default=0)


def add_explain_flags(parser: argparse.ArgumentParser) -> None:
    """Add a flag for each of the settings."""
    add_constraint_flags(parser)
    parser.add_argument("--boundaries", choices=BOUNDARIES, default="clauses")
    parser.add_argument(
        "--alpha", type=float, metavar="N", default=10.0, help="weight of context (default: 10)"
    )
    parser.add_argument("--search", choices=SEARCHES, default="mcts")
    parser.add_argument("--budget", type=int, metavar="N", help="rollouts for each explanation")
    parser.add_argument(
        "--relax", action="store_true", help="loosen sizes that a post's length cannot meet"
    )
    parser.add_argument(
        "--no-signs", dest="signs", action="store_false", help="do not load or run the sign reader"
    )
    parser.add_argument("--drivers", action="store_true", help="also find what drives the score")
    parser.add_argument(
        "--driver-share",
        type=float,
        metavar="N",
        help=f"as --drivers, with this share of the words at most (default: {DRIVER_SHARE})",
    )


def constraints_from(args: argparse.Namespace, boundaries: Any) -> Constraints:
    """The limits that ``add_constraint_flags`` parsed."""
    sizes = (args.max_phrases, args.min_length, args.min_share, args.max_share)
    return Constraints(*sizes, boundaries, args.max_length)


def settings_from(args: argparse.Namespace) -> Settings:
    """The settings that ``add_explain_flags`` parsed."""
    constraints, share = constraints_from(args, args.boundaries), args.driver_share
    if share is None and args.drivers:
        share = DRIVER_SHARE
    return Settings(constraints, args.alpha, args.search, args.seed, args.budget, args.relax, share)
