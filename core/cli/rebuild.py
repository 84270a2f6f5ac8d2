"""phraselens rebuild: make the shipped models, or their evidence, again from public data."""

import argparse
import tempfile
from pathlib import Path

from ..errors import InputError, writing
from ..ranking.tokens import scanning_once
from ..registry import catalogue, folders
from ..registry.kinds import Role
from ..training.recipes import book, data
from ..training.recipes.rebuild import rebuild as train_again
from . import commands
from .progress import say


def rebuild(args: argparse.Namespace) -> None:
    """Check every file first, then take the models one by one."""
    if args.what == "tables" and not args.work:
        raise InputError("The tables need a folder to stay in. Give --work FOLDER.")
    recipes = book.choose(args.model)
    data.check(args.data, (file for recipe in recipes.values() for file in recipe.needs))
    with tempfile.TemporaryDirectory() as scratch, scanning_once():
        work = args.work or Path(scratch)
        work.mkdir(parents=True, exist_ok=True)
        for recipe in recipes.values():
            with writing(f"the tables in {work}"):
                recipe.prepare(args.data, work)
        for name, recipe in recipes.items():
            if args.what in ("models", "all"):
                say(f"Training {name}.")
                before = _checksum(name)
                train_again(recipe, args.data, work, folders.SHIPPED / name)
                say(
                    f"{name} has the same weights as before."
                    if _checksum(name) == before
                    else f"{name} has new weights. Rebuild its evidence next."
                )
            if args.what in ("evidence", "all"):
                recipe.controls(work)
                for arguments in recipe.evaluations(args.data.resolve(), work.resolve()):
                    say(f"Measuring {name}: {arguments[0]}.")
                    commands.run(parse_evaluation(name, arguments))


def parse_evaluation(name: str, arguments: list[str]) -> argparse.Namespace:
    """A ``phraselens evaluate`` command that stores its result with a shipped model."""
    return commands.parse(["evaluate", *arguments, "--model", name, "--store", "--replace-shipped"])


def _checksum(name: str) -> str | None:
    folder = folders.SHIPPED / name
    whole = (folder / folders.MANIFEST).is_file()
    return catalogue.ModelEntry(folder, Role.STRESS).checksum if whole else None
