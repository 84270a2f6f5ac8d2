"""phraselens rank: each person's score, and the posts to read first."""

import argparse
import json
import sys

from ..reading.rank import rank_each
from ..registry import catalogue
from ..registry.kinds import Role
from ..reports.ranking.wording import ranking_text
from ..reports.shared.escaping import one_line
from ..wording import NOTICE
from .progress import progress_bar
from .reading import read_people_from

TOP = 10


def rank(args: argparse.Namespace) -> None:
    """Rank everyone in file order. Someone with no posts gets a message in place of a score."""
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
