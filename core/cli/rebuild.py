"""phraselens rebuild: make the shipped models, or their evidence, again from public data."""

import argparse
import tempfile
from pathlib import Path

from ..errors import InputError, writing
from ..registry import catalogue, folders
from ..registry.kinds import Role
from . import evaluate
from .options import Commands
from .progress import say


def register(commands: Commands) -> None:
    """Add the command."""
    parser = commands.add_parser("rebuild", help="make the shipped models again from public data")
    parser.add_argument(
        "what",
        choices=["models", "evidence", "all", "tables"],
        help="all makes each model and then its evidence. tables only writes into --work what the "
        "models are trained and tested on",
    )
    parser.add_argument("data", type=Path, help="a folder laid out as docs/data.md says")
    parser.add_argument("--model", nargs="+", default=[], metavar="NAME", help="default: all")
    parser.add_argument(
        "--work",
        type=Path,
        metavar="FOLDER",
        help="keep tables and checkpoints here, so that a stopped run resumes. It holds real posts",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Check every file first, then take the models one by one."""
    from ..ranking.tokens import scanning_once
    from ..training.recipes import book, data
    from ..training.recipes.rebuild import rebuild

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
                rebuild(recipe, args.data, work, folders.SHIPPED / name)
                say(
                    f"{name} has the same weights as before."
                    if _checksum(name) == before
                    else f"{name} has new weights. Rebuild its evidence next."
                )
            if args.what in ("evidence", "all"):
                recipe.controls(work)
                for arguments in recipe.evaluations(args.data.resolve(), work.resolve()):
                    say(f"Measuring {name}: {arguments[0]}.")
                    evaluation = parse_evaluation(name, arguments)
                    evaluation.run(evaluation)


def parse_evaluation(name: str, arguments: list[str]) -> argparse.Namespace:
    """A ``phraselens evaluate`` command that stores its result with a shipped model."""
    parser = argparse.ArgumentParser(prog="phraselens")
    evaluate.register(parser.add_subparsers())
    stored = ["--model", name, "--store", "--replace-shipped"]
    return parser.parse_args(["evaluate", *arguments, *stored])


def _checksum(name: str) -> str | None:
    folder = folders.SHIPPED / name
    whole = (folder / folders.MANIFEST).is_file()
    return catalogue.ModelEntry(folder, Role.STRESS).checksum if whole else None
