"""phraselens explain: one post, from a file or standard input."""

import argparse
import json
import os
import sys
from contextlib import nullcontext
from pathlib import Path

from ..errors import InputError
from .options import Commands, positive
from .settings import add_explain_flags, add_model_flags, settings_from


def register(commands: Commands) -> None:
    """Add the command."""
    parser = commands.add_parser("explain", help="find the phrases that explain a post's stress")
    parser.add_argument("file", nargs="?", default="-", help="default: standard input")
    add_model_flags(parser)
    add_explain_flags(parser)
    parser.add_argument("--passage", type=positive, help="of a long post (default: most stressed)")
    parser.add_argument("--encoding", help="of the file, such as utf-8 (default: detected)")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Print the result."""
    from ..classifiers.load import as_model
    from ..phrases.explain import Explainer, check_post
    from ..reports.phrases.terminal import render
    from .progress import progress_bar

    settings = settings_from(args)
    text = _read(args.file, args.encoding)
    check_post(text)
    explainer = Explainer(text, as_model(args.model, args.context_set))
    with progress_bar("Scoring phrases") as progress:
        result = explainer.explain(settings, args.passage and args.passage - 1, progress)
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    print(json.dumps(result.to_dict(), indent=2) if args.json else render(result, colour=colour))


def _read(file: str, encoding: str | None) -> str:
    """The post with its own line ends, so that offsets in the result hold in the file."""
    import chardet

    from ..histories.text import ENCODINGS
    from ..phrases.explain import MOST_CHARACTERS, TOO_LONG

    if file == "-" and sys.stdin.isatty():
        print("Paste a post, then press Ctrl-D on a new line.", file=sys.stderr)
    most = 4 * MOST_CHARACTERS + 4
    with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
        data = stream.read(most + 1)
    if len(data) > most:
        raise InputError(TOO_LONG)
    encoding = encoding or chardet.detect(data, include_encodings=ENCODINGS)["encoding"] or "utf-8"
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (LookupError, UnicodeError):
        raise InputError(f"The post is not text in {encoding}. Name its --encoding.") from None
