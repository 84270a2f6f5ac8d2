"""phraselens train KIND: fit a classifier of stress, or of any label, on a table of posts."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from ...classifiers.count_heads import HEADS
from ...errors import InputError
from ...registry import folders
from ...reports.shared.escaping import printable
from ..options import Commands, positive, seed
from ..reading import (
    add_label_flags,
    add_reader_flags,
    read_people_from,
    read_table_from,
)

if TYPE_CHECKING:
    from ...study.evaluation import Training
    from ...study.trainers import ClassifierTrainer
    from ...training.posts.tables import LabelledTable


def register(kinds: Commands) -> None:
    """Add a subcommand for each kind of stress model."""
    for kind in HEADS:
        counts = kinds.add_parser(kind, help="a classifier of posts, from word counts")
        _add_table_flags(counts)
        counts.set_defaults(run=run_counts)
    _add_transformer_flags(kinds.add_parser("transformer", help="fine-tune a Hugging Face encoder"))


def _add_table_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a table with text and label columns")
    parser.add_argument("--out", type=Path, required=True, help="the new model folder")
    parser.add_argument(
        "--label-name", metavar="NAME", help="what results call the label (default: its column)"
    )
    parser.add_argument("--folds", type=positive, metavar="K", help="cross-validate, by person")
    parser.add_argument("--contexts", metavar="A,B,C", help="default: all those in the table")
    parser.add_argument(
        "--context-set", default="contexts", metavar="NAME", help="a name for this set of contexts"
    )
    parser.add_argument("--seed", type=seed, default=0)
    add_reader_flags(parser)
    add_label_flags(parser)


def _add_transformer_flags(parser: argparse.ArgumentParser) -> None:
    _add_table_flags(parser)
    parser.add_argument(
        "--encoder",
        default="sentence-transformers/all-MiniLM-L6-v2",
        help="a Hugging Face name or folder (default: %(default)s)",
    )
    parser.add_argument("--epochs", type=positive, default=3)
    parser.add_argument("--learning-rate", type=float, default=5e-5, metavar="RATE")
    parser.add_argument(
        "--frozen-layers",
        type=int,
        default=0,
        metavar="N",
        help="lowest layers to leave as they are",
    )
    parser.add_argument(
        "--more-contexts",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "FILE"),
        help="a further context set, from a table with text and context columns",
    )
    parser.add_argument("--teacher", type=Path, help="a transformer model folder to learn from")
    parser.add_argument(
        "--unlabelled", type=Path, nargs="+", default=[], metavar="FILE", help="for the teacher"
    )
    parser.add_argument(
        "--teacher-passages", type=positive, default=10_000, metavar="N", help="default: 10000"
    )
    parser.set_defaults(run=run_transformer)


def run_counts(args: argparse.Namespace) -> None:
    """Train a count model."""
    from ...study.trainers import CountTrainer

    folders.check_target(args.out)
    table = read_table_from(args, args.file)
    _finish(args, _train(args, table, CountTrainer(args.kind, args.context_set, args.seed)), {})


def run_transformer(args: argparse.Namespace) -> None:
    """Fine-tune a transformer. The same command resumes a run that was stopped."""
    from ...study.train import contexts_of
    from ...study.trainers import TransformerTrainer

    if args.unlabelled and not args.teacher:
        raise InputError("--unlabelled needs a --teacher to label it.")
    if args.folds and args.teacher:
        raise InputError("A --teacher may have seen every fold, so leave out --folds.")
    if not 0 < args.learning_rate < 1 or args.frozen_layers < 0:
        raise InputError("--learning-rate lies between 0 and 1, and --frozen-layers is at least 0.")
    names = ["stress", args.context_set, *(name for name, _ in args.more_contexts)]
    if len(set(names)) < len(names):
        raise InputError("Each context set needs a name of its own, other than 'stress'.")
    folders.check_target(args.out)
    table = read_table_from(args, args.file)
    plain = argparse.Namespace()  # the column flags describe the main table only
    more = {name: read_table_from(plain, file).posts for name, file in args.more_contexts}
    for posts in more.values():
        contexts_of(posts)
    people = [person for file in args.unlabelled for person in read_people_from(plain, file)]

    from ...training.loop import Recipe
    from ...training.posts.transformer import Distillation

    texts = [post.text for person in people for post in person.posts]
    teaching = args.teacher and Distillation(args.teacher, texts, args.teacher_passages)
    recipe = Recipe(args.encoder, args.epochs, args.learning_rate, args.frozen_layers, args.seed)
    trainer = TransformerTrainer(recipe, args.context_set, more, teaching)
    result = _train(args, table, trainer)
    _finish(args, result, {k: value for k, value in trainer.accuracy.items() if k != "stress"})


def _train(
    args: argparse.Namespace, table: "LabelledTable", trainer: "ClassifierTrainer"
) -> "Training":
    from ...study.train import train_model

    return train_model(
        table,
        trainer,
        args.out,
        name=args.label_name,
        contexts=[name.strip() for name in args.contexts.split(",")] if args.contexts else [],
        folds=args.folds,
        seed=args.seed,
    )


def _finish(args: argparse.Namespace, result: "Training", contexts: dict[str, float]) -> None:
    lines = [f"Wrote {args.out}. Use it with --model."]
    if args.label_name is None:
        lines.append(f"Results will call it “{result.model.label.name}”. --label-name sets that.")
    lines += [f"Held-out accuracy, {name}: {value:.3f}" for name, value in contexts.items()]
    print(printable("\n".join([*lines, repr(result)])))
