"""Types and flags that several commands share."""

import argparse
from typing import TypeAlias

from ..registry import catalogue
from ..registry.kinds import Role

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def positive(value: str) -> int:
    """A flag's value as a whole number of at least 1."""
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError("must be a whole number of at least 1")
    return int(value)


def rate(value: str) -> float:
    """A flag's value as a number between 0 and 1."""
    if not 0 < float(value) < 1:
        raise argparse.ArgumentTypeError("must lie between 0 and 1")
    return float(value)


def seed(value: str) -> int:
    """A flag's value as a seed that NumPy, PyTorch and scikit-learn all take."""
    if not value.isdecimal() or int(value) >= 2**32:
        raise argparse.ArgumentTypeError(f"must be a whole number from 0 to {2**32 - 1}")
    return int(value)


def model_names(role: Role) -> str:
    """The models of this role, listed for a flag's help."""
    first, *others = catalogue.names(role)
    return ", ".join([f"{first} (default)", *others, "or a model folder"])


def add_ranker_flag(parser: argparse.ArgumentParser) -> None:
    """Add --model, for a ranker."""
    parser.add_argument("--model", help=model_names(Role.RANKER))


def add_sign_reader_flag(parser: argparse.ArgumentParser) -> None:
    """Add --model, for a sign reader."""
    parser.add_argument("--model", help="a folder from `train signs` (default: the shipped reader)")
