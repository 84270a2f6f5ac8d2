"""phraselens signs and explain: one post, from a file or standard input.

Each imports only what it needs, since a script may start one for every post.
"""

import argparse
import json
import os
import sys
from contextlib import nullcontext
from pathlib import Path

from ..errors import InputError
from ..histories.decoding import encoding_of, ungarbled
from ..text.limits import EXPLAINED_CHARACTERS, POST_CHARACTERS, check_post, too_long
from ..wording import NOTICE
from .flags import settings_from


def signs(args: argparse.Namespace) -> None:
    """Print the signs."""
    from ..reading.pipeline import find_signs
    from ..reports.signs.wording import lines

    found = find_signs(read_post(args, POST_CHARACTERS), args.model)
    plain = "\n".join([*lines(found), "", NOTICE])
    print(json.dumps(found.to_dict(), indent=2) if args.json else plain)


def explain(args: argparse.Namespace) -> None:
    """Print the result."""
    from ..phrases.explain import model_for
    from ..reading.post import explainer_of
    from ..reports.phrases.terminal import render
    from .progress import progress_bar

    settings = settings_from(args)
    text = read_post(args, EXPLAINED_CHARACTERS)
    check_post(text, EXPLAINED_CHARACTERS)
    explainer = explainer_of(text, model_for(args.model, args.context_set, args.preset), settings)
    with progress_bar("Scoring phrases") as progress:
        whole = args.all_passages or (args.preset and not args.passage)
        search = explainer.explain_all if whole else explainer.explain
        result = search(settings, args.passage and args.passage - 1, progress)
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    print(json.dumps(result.to_dict(), indent=2) if args.json else render(result, colour=colour))


def read_post(args: argparse.Namespace, characters: int) -> str:
    """The post with its own line ends, so that offsets in the result hold in the file."""
    file, encoding = args.file, args.encoding
    if file == "-" and sys.stdin.isatty():
        print("Paste a post, then press Ctrl-D on a new line.", file=sys.stderr)
    most = 4 * characters + 4
    with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
        data = stream.read(most + 1)
    if len(data) > most:
        raise InputError(too_long(characters))
    if not (encoding := encoding or encoding_of(data, most)):
        raise InputError("The post is not text. If it is, name its --encoding.")
    try:
        return ungarbled(data.decode(encoding).removeprefix("\ufeff"))
    except (LookupError, UnicodeError):
        raise InputError(f"The post is not text in {encoding}. Name its --encoding.") from None
