"""phraselens signs and explain: one post, from a file or standard input."""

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
from .options import Commands, add_sign_reader_flag, positive
from .settings import add_explain_flags, add_model_flags, model_from, settings_from


def register(commands: Commands) -> None:
    """Add both commands."""
    signs = commands.add_parser("signs", help="find the sentences of a post that state a sign")
    signs.set_defaults(run=run_signs)
    add_sign_reader_flag(signs)
    explain = commands.add_parser("explain", help="find the phrases that explain a post's stress")
    explain.set_defaults(run=run_explain)
    add_model_flags(explain)
    add_explain_flags(explain)
    explain.add_argument("--passage", type=positive, help="of a long post (default: most stressed)")
    explain.add_argument("--all-passages", action="store_true", help="explain every stressed one")
    for parser in signs, explain:
        parser.add_argument("file", nargs="?", default="-", help="default: standard input")
        parser.add_argument("--encoding", help="of the file, such as utf-8 (default: detected)")
        parser.add_argument("--json", action="store_true", help="print JSON")


def run_signs(args: argparse.Namespace) -> None:
    """Print the signs."""
    from ..reading.pipeline import find_signs
    from ..reports.signs.wording import lines

    signs = find_signs(read_post(args, POST_CHARACTERS), args.model)
    plain = "\n".join([*lines(signs), "", NOTICE])
    print(json.dumps(signs.to_dict(), indent=2) if args.json else plain)


def run_explain(args: argparse.Namespace) -> None:
    """Print the result."""
    from ..reading.post import explainer_of
    from ..reports.phrases.terminal import render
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
