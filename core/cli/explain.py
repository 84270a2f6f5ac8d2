"""phraselens explain: one post, from a file or standard input."""

import argparse
import json
import os
import sys

from .one_post import add_post_flags, read_post
from .options import Commands, positive
from .settings import add_explain_flags, add_model_flags, model_from, settings_from


def register(commands: Commands) -> None:
    """Add the command."""
    parser = commands.add_parser("explain", help="find the phrases that explain a post's stress")
    add_model_flags(parser)
    add_explain_flags(parser)
    parser.add_argument("--passage", type=positive, help="of a long post (default: most stressed)")
    parser.add_argument("--all-passages", action="store_true", help="explain every stressed one")
    add_post_flags(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Print the result."""
    from ..reading.post import explainer_of
    from ..reports.phrases.terminal import render
    from ..text.limits import EXPLAINED_CHARACTERS, check_post
    from .progress import progress_bar

    settings = settings_from(args)
    text = read_post(args, EXPLAINED_CHARACTERS)
    check_post(text, EXPLAINED_CHARACTERS)
    explainer = explainer_of(text, model_from(args), settings)
    with progress_bar("Scoring phrases") as progress:
        whole = args.all_passages or (args.preset and not args.passage)
        explain = explainer.explain_all if whole else explainer.explain
        result = explain(settings, args.passage and args.passage - 1, progress)
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    print(json.dumps(result.to_dict(), indent=2) if args.json else render(result, colour=colour))
