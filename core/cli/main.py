"""Run a command, and turn bad input into one message and exit status 2."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

from ..errors import InputError, writing
from ..reports.shared.escaping import one_line
from . import commands

NO_TORCH = (
    "This needs PyTorch and transformers. `make install` or `pip install -r requirements.txt` "
    "adds them, except on an Intel Mac."
)
REMEDIES = {
    "order": "--order A,B,C, lowest first",
    "labels_meaning": "--cut VALUE, --positive A,B or --label-column NAME",
    "day_first": "--day-first or --month-first",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit status."""
    args = commands.parse((sys.argv[1:] if argv is None else argv) or ["serve"])
    atexit.register(gc.freeze)  # Python would search all the libraries for garbage on its way out
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a post's characters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with writing("the output"):
            commands.run(args)
            sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as head, has what it wanted
        _drop_output()
    except (InputError, OSError) as error:
        print(f"phraselens: {one_line(str(error))}{_remedy(error)}", file=sys.stderr)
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


def _remedy(error: Exception) -> str:
    """The flag that settles an ambiguous file."""
    if not (option := getattr(error, "option", "")):
        return ""
    flag = f"--{option.replace('_', '-')}"
    or_none = option in ("person_column", "date_column") or getattr(error, "is_guess", False)
    meaning = "if it is no chat" if option == "speaker" else "for none"
    usual = f"{flag} NAME" + f', or {flag} "" {meaning}' * or_none
    return f" Use {REMEDIES.get(option, usual)}."


def _drop_output() -> None:
    """So that Python's last flush does not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
