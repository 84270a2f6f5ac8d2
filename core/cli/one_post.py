"""The input of the commands that take one post."""

import argparse
import sys
from contextlib import nullcontext
from pathlib import Path

from ..errors import InputError
from ..histories.decoding import encoding_of, ungarbled
from ..text.limits import too_long


def add_post_flags(parser: argparse.ArgumentParser) -> None:
    """Add the file, its encoding, and the choice of JSON."""
    parser.add_argument("file", nargs="?", default="-", help="default: standard input")
    parser.add_argument("--encoding", help="of the file, such as utf-8 (default: detected)")
    parser.add_argument("--json", action="store_true", help="print JSON")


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
    encoding = encoding or encoding_of([data])
    try:
        return ungarbled(data.decode(encoding).removeprefix("\ufeff"))
    except (LookupError, UnicodeError):
        raise InputError(f"The post is not text in {encoding}. Name its --encoding.") from None
