"""phraselens signs: what one post says, from a file or standard input."""

import argparse
import json

from ..reports.shared.notice import NOTICE
from .one_post import add_post_flags, read_post
from .options import Commands


def register(commands: Commands) -> None:
    """Add the command."""
    parser = commands.add_parser("signs", help="find the sentences of a post that state a sign")
    add_reader_flag(parser)
    add_post_flags(parser)
    parser.set_defaults(run=run)


def add_reader_flag(parser: argparse.ArgumentParser) -> None:
    """Add the choice of a sign reader."""
    parser.add_argument("--model", help="a folder from `train signs` (default: the shipped reader)")


def run(args: argparse.Namespace) -> None:
    """Print the signs."""
    from ..reading.post import find_signs
    from ..reports.signs.terminal import lines
    from ..text.limits import POST_CHARACTERS

    signs = find_signs(read_post(args, POST_CHARACTERS), args.model)
    plain = "\n".join([*lines(signs), "", NOTICE])
    print(json.dumps(signs.to_dict(), indent=2) if args.json else plain)
