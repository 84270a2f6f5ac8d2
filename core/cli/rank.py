"""phraselens rank: each person's score, and the posts to read first."""

import argparse
import json
import sys
from pathlib import Path

from ..registry import catalogue
from ..registry.kinds import Role
from ..reports.shared.escaping import one_line
from ..wording import NOTICE
from .options import Commands, add_ranker_flag, positive
from .progress import progress_bar
from .reading import add_reader_flags, read_people_from

TOP = 10


def register(commands: Commands) -> None:
    """Add the command."""
    parser = commands.add_parser("rank", help="rank each person's posts by attention")
    parser.add_argument("path", type=Path, metavar="PATH", help="a file, folder or zip of posts")
    add_ranker_flag(parser)
    parser.add_argument(
        "--top",
        type=positive,
        metavar="N",
        help=f"how many posts to show for each person (default: {TOP}, or all with --json)",
    )
    parser.add_argument("--json", action="store_true", help="print a list of rankings as JSON")
    add_reader_flags(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Rank everyone in file order. Someone with no posts gets a message in place of a score."""
    from ..reading.rank import rank_each
    from ..reports.ranking.wording import ranking_text

    catalogue.find(args.model, Role.RANKER).check()  # a wrong name is refused before any reading
    people = read_people_from(args, args.path)
    for history in people:
        if not history.posts:
            print(one_line(f"{history.person} has no posts, and so no score."), file=sys.stderr)
    people = [history for history in people if history.posts]
    with progress_bar("Ranking") as progress:
        rankings = list(rank_each(people, args.model, progress))
    if args.json:
        records = [ranking.to_dict() for ranking in rankings]
        print(json.dumps([r | {"posts": r["posts"][: args.top]} for r in records], indent=2))
    else:
        print(*(ranking_text(r, args.top or TOP) for r in rankings), NOTICE, sep="\n\n\n")
