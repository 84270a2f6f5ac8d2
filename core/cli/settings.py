"""The flags that choose a model and say how to explain."""

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..phrases.constraints import (
    BOUNDARIES,
    DRIVER_SHARE,
    PLAIN,
    PRESETS,
    SEARCHES,
    Constraints,
    Settings,
    preset_settings,
)
from ..registry.kinds import Role
from .options import model_names

if TYPE_CHECKING:
    from ..classifiers.classifier import Classifier


def add_model_flags(parser: argparse.ArgumentParser) -> None:
    """Add --model and --context-set."""
    parser.add_argument("--model", help=model_names(Role.STRESS))
    parser.add_argument(
        "--context-set", metavar="NAME", help="the transformer has subreddits and stressors"
    )


def add_constraint_flags(parser: argparse.ArgumentParser) -> None:
    """Add a flag for each limit on the size of an explanation, and --seed."""
    usual, plain = Constraints(), PLAIN.constraints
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
            help=f"{what} (default: {getattr(usual, name)}; plain: {getattr(plain, name)})",
        )
    parser.add_argument("--max-length", type=int, metavar="N", help="most words in a phrase")
    parser.add_argument("--seed", type=int, metavar="N", default=0)


def add_explain_flags(parser: argparse.ArgumentParser) -> None:
    """Add a flag for each of the settings."""
    parser.add_argument(
        "--preset",
        choices=PRESETS,
        help="the page's settings: two sets of whole clauses that share no word",
    )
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
    """The limits that ``add_constraint_flags`` parsed, over those of any preset."""
    sizes = ("max_phrases", "min_length", "min_share", "max_share", "max_length")
    given = {name: getattr(args, name) for name in sizes if getattr(args, name) is not None}
    usual = preset_settings(getattr(args, "preset", None)).constraints
    return replace(usual, boundaries=boundaries, **given)


def settings_from(args: argparse.Namespace) -> Settings:
    """The settings that ``add_explain_flags`` parsed."""
    share = DRIVER_SHARE if args.drivers and args.driver_share is None else args.driver_share
    return Settings(
        constraints_from(args, args.boundaries),
        args.alpha,
        args.search,
        args.seed,
        args.budget,
        relax=args.relax or preset_settings(args.preset).relax,
        drivers=share,
        preset=args.preset,
        signs=args.signs,
    )


def model_from(args: argparse.Namespace) -> "Classifier":
    """The model that ``add_model_flags`` parsed, with the context set of any preset."""
    from ..phrases.explain import model_for

    return model_for(args.model, args.context_set, getattr(args, "preset", None))
