"""How a flag is declared, the flags that several commands share, and the values that they give."""

import argparse
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeAlias

from ..phrases.constraints import (
    BOUNDARIES,
    DRIVER_SHARE,
    PLAIN,
    PRESETS,
    SEARCHES,
    Constraints,
    Settings,
    preset_settings,
)
from ..registry import catalogue
from ..registry.kinds import Role

Flag: TypeAlias = Callable[[Any], object]
"""Adds an argument, or several, to a parser. Only those of the command that is run are added."""


def flag(usage: str, about: str | None = None, **options: Any) -> Flag:
    """``usage`` is as the help shows it, such as ``--top N``. The ``options`` are argparse's."""
    name, _, value = usage.partition(" ")
    options |= {"metavar": value} if value else {}
    return lambda parser: parser.add_argument(name, help=about, **options)


def switch(name: str, about: str) -> Flag:
    return flag(name, about, action="store_true")


def path(usage: str, about: str, **options: Any) -> Flag:
    return flag(usage, about, type=Path, **options)


def together(*flags: Flag) -> Flag:
    return lambda parser: [add(parser) for add in flags]


def section(title: str, about: str | None, *flags: Flag) -> Flag:
    """Flags that the help lists under a title of their own."""
    return lambda parser: together(*flags)(parser.add_argument_group(title, about))


def one_of(*flags: Flag) -> Flag:
    return lambda parser: together(*flags)(parser.add_mutually_exclusive_group())


def model(role: Role, more: str = "", **options: Any) -> Flag:
    """--model, whose help lists the shipped models of this role."""
    about = "{} or a model folder (default: the first)" + more
    return lambda parser: parser.add_argument(
        "--model", help=about.format(", ".join(catalogue.names(role))), **options
    )


def checked(kind: type, holds: Callable[[Any], object], rule: str) -> Callable[[str], object]:
    """A flag's type, which refuses a value that breaks the rule."""

    def parse(written: str) -> object:
        with suppress(ValueError):
            if holds(value := kind(written)):
                return value
        raise argparse.ArgumentTypeError(f"must be {rule}")

    return parse


positive = checked(int, lambda n: n >= 1, "a whole number of at least 1")
count = checked(int, lambda n: n >= 0, "a whole number of at least 0")
port = checked(int, lambda n: 1 <= n <= 65535, "a port, from 1 to 65535")
rate = checked(float, lambda x: 0 < x < 1, "between 0 and 1")
share = checked(float, lambda x: 0 < x <= 1, "above 0 and at most 1")
word = checked(str, str.isalnum, "one word, of letters and digits")
file_name = checked(str, re.compile(r"[\w-]{1,80}").fullmatch, "letters, digits and hyphens")
seed = checked(int, lambda n: 0 <= n < 2**32, f"a whole number from 0 to {2**32 - 1}")
"""What NumPy, PyTorch and scikit-learn all take."""


def _limit(name: str, kind: type, what: str) -> Flag:
    usual, plain = getattr(Constraints(), name), getattr(PLAIN.constraints, name)
    about = f"{what} (default: {usual}; plain: {plain})"
    return flag(f"--{name.replace('_', '-')} N", about, type=kind)


SIGN_READER = flag("--model", "a folder from `train signs` (default: the shipped reader)")
STRESS_MODEL = together(
    model(Role.STRESS), flag("--context-set NAME", "the transformer has subreddits and stressors")
)
CONSTRAINTS = together(
    _limit("max_phrases", int, "most phrases in an explanation"),
    _limit("min_length", int, "fewest words in a phrase"),
    _limit("min_share", float, "smallest share of the words to highlight"),
    _limit("max_share", float, "largest share of the words to highlight"),
    flag("--max-length N", "most words in a phrase", type=int),
    flag("--seed N", type=int, default=0),
)
EXPLAINING = together(
    STRESS_MODEL,
    flag(
        "--preset",
        "the page's settings: two sets of whole clauses that share no word",
        choices=PRESETS,
    ),
    CONSTRAINTS,
    flag("--boundaries", choices=BOUNDARIES, default="clauses"),
    flag("--alpha N", "weight of context (default: 10)", type=float, default=10.0),
    flag("--search", choices=SEARCHES, default="mcts"),
    flag("--budget N", "rollouts for each explanation", type=int),
    switch("--relax", "loosen sizes that a post's length cannot meet"),
    flag("--no-signs", "do not load or run the sign reader", dest="signs", action="store_false"),
    switch("--drivers", "also find what drives the score"),
    flag(
        "--driver-share N",
        f"as --drivers, with this share of the words at most (default: {DRIVER_SHARE})",
        type=float,
    ),
)
ENCODING = flag("--encoding NAME", "such as utf-8 or mac-roman (default: detected)")
READING = section(
    "reading files",
    'Needed only where a file is ambiguous. A column of "" means none.',
    flag("--text-column NAME", "each post's text"),
    flag("--title-column NAME", "its title"),
    flag("--person-column NAME", "who wrote it"),
    flag("--date-column NAME", "when it was written"),
    flag("--label-column NAME", "its label"),
    one_of(
        flag("--day-first", "01/02/2024 is in February", action="store_const", const=True),
        flag(
            "--month-first", "it is in January", dest="day_first", action="store_const", const=False
        ),
    ),
    flag("--speaker NAME", "whose words to read in a chat"),
    ENCODING,
    flag("--labels FILE", "a person and their label on each line"),
)
LABELS = section(
    "labelled tables",
    None,
    flag("--context-column NAME", "each post's context (default: context or subreddit)"),
    flag(
        "--group-column NAME",
        "what stays on one side of a split (default: the person, post_id or group)",
    ),
    flag(
        "--confidence-column NAME", "the share of raters who gave the label (default: confidence)"
    ),
    flag("--cut VALUE", "the lowest score or band that is positive"),
    flag("--order A,B,C", "the bands for --cut, lowest first"),
    flag("--positive A,B", "the positive labels, if not 1 or yes"),
)
COHORT = together(
    flag("--positive A,B", "the labels that count as positive, where they are not 1 and 0"),
    path("--background PATH", "more labelled histories, always trained on and never scored"),
    READING,
)
SIGN_TABLE = section(
    "reading the table",
    None,
    path("file", "a table with text, concept and status columns"),
    flag("--text-column NAME", "each sentence"),
    flag("--concept-column NAME", "its concept, or none (default: concept)", dest="context_column"),
    flag(
        "--status-column NAME",
        'its status (default: status); "" makes every sign present',
        dest="label_column",
    ),
    flag("--group-column NAME", "what stays on one side of a split (default: post_id or group)"),
    ENCODING,
)


def chosen(args: argparse.Namespace, record: Any) -> dict[str, Any]:
    """The fields of a dataclass that have a flag of their name, where that has a value."""
    values = {field.name: getattr(args, field.name, None) for field in fields(record)}
    return {name: value for name, value in values.items() if value is not None}


def constraints_from(args: argparse.Namespace, boundaries: Any) -> Constraints:
    """The limits that ``CONSTRAINTS`` parsed, over those of any preset."""
    given = chosen(args, Constraints) | {"boundaries": boundaries}
    return replace(preset_settings(getattr(args, "preset", None)).constraints, **given)


def settings_from(args: argparse.Namespace) -> Settings:
    """The settings that ``EXPLAINING`` parsed."""
    given = chosen(args, Settings)
    given["relax"] = args.relax or preset_settings(args.preset).relax
    given["drivers"] = (
        DRIVER_SHARE if args.drivers and args.driver_share is None else args.driver_share
    )
    return Settings(constraints_from(args, args.boundaries), **given)
