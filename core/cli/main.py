"""Dispatch to a subcommand, and turn bad input into one message and exit status 2.

Only the command that is named is imported, and it imports heavy libraries inside its ``run``. So
every command starts quickly.
"""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..errors import InputError, writing
from ..reports.shared.escaping import one_line

COMMANDS = ("serve", "review", "one_post", "rank", "batch", "train", "evaluate", "rebuild")
ONE_POST = {"signs": "one_post", "explain": "one_post"}
NO_TORCH = (
    "This needs PyTorch and transformers. `make install` or `pip install -r requirements.txt` "
    "adds them, except on an Intel Mac."
)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit status."""
    parser = argparse.ArgumentParser(
        prog="phraselens",
        description="See why a model flags someone's writing. With no command: the dashboard.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    argv = (sys.argv[1:] if argv is None else argv) or ["serve"]
    named = ONE_POST.get(argv[0], argv[0])
    if named not in COMMANDS:
        from importlib.metadata import version

        parser.add_argument("--version", action="version", version=version("phraselens"))
    for module in [named] if named in COMMANDS else COMMANDS:
        import_module(f".{module}", __package__).register(commands)
    args = parser.parse_args(argv)
    atexit.register(gc.freeze)  # Python would search all the libraries for garbage on its way out
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a post's characters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with writing("the output"):
            args.run(args)
            sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as head, has what it wanted
        _drop_output()
    except (InputError, OSError) as error:
        print(f"phraselens: {one_line(str(error))}", file=sys.stderr)
        try:
            sys.stdout.flush()
        except OSError:  # it is the output that has no room
            _drop_output()
        return 2
    except ModuleNotFoundError as error:
        if error.name not in ("torch", "transformers"):
            raise
        print(f"phraselens: {NO_TORCH}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _drop_output() -> None:
    """So that Python's last flush does not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
