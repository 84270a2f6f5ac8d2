"""phraselens train KIND: fit a stress and context model on labelled posts."""

import argparse
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from ...classifiers.count_heads import HEADS
from ...errors import InputError
from ...registry import folders
from ...reports.shared.terminal import printable
from ..options import Commands, positive, seed
from ..reading import add_label_flags, add_reader_flags, read_labelled_from, read_people_from

if TYPE_CHECKING:
    from ...training.posts.examples import LabelledPost

MOST_CONTEXTS = 50


def register(kinds: Commands) -> None:
    """Add a subcommand for each kind of stress model."""
    for kind in HEADS:
        counts = kinds.add_parser(kind, help="stress and context from word counts")
        _add_table_flags(counts)
        counts.set_defaults(run=run_counts)
    _add_transformer_flags(kinds.add_parser("transformer", help="fine-tune a Hugging Face encoder"))


def _add_table_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a table with text, label and context columns")
    parser.add_argument("--out", type=Path, required=True, help="the new model folder")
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
    from ...training.posts.counts import train_counts

    posts, contexts = _table(args)
    train_counts(args.kind, posts, args.context_set, contexts, args.out, args.seed)
    print(printable(f"Wrote {args.out}. Use it with --model."))


def run_transformer(args: argparse.Namespace) -> None:
    """Fine-tune a transformer. The same command resumes a run that was stopped."""
    if args.unlabelled and not args.teacher:
        raise InputError("--unlabelled needs a --teacher to label it.")
    if not 0 < args.learning_rate < 1 or args.frozen_layers < 0:
        raise InputError("--learning-rate lies between 0 and 1, and --frozen-layers is at least 0.")
    names = ["stress", args.context_set, *(name for name, _ in args.more_contexts)]
    if len(set(names)) < len(names):
        raise InputError("Each context set needs a name of its own, other than 'stress'.")
    posts, contexts = _table(args)
    plain = argparse.Namespace()  # the column flags describe the main table only
    more = {name: read_labelled_from(plain, file) for name, file in args.more_contexts}
    for table in more.values():
        _contexts(table, None)
    people = [person for file in args.unlabelled for person in read_people_from(plain, file)]

    from ...training.loop import Recipe
    from ...training.posts.transformer import Lessons, Teaching, train_transformer

    texts = [post.text for person in people for post in person.posts]
    teaching = args.teacher and Teaching(args.teacher, texts, args.teacher_passages)
    recipe = Recipe(args.encoder, args.epochs, args.learning_rate, args.frozen_layers, args.seed)
    lessons = Lessons(posts, args.context_set, contexts, more, teaching)
    for head, accuracy in train_transformer(lessons, recipe, args.out).items():
        print(printable(f"Held-out accuracy, {head}: {accuracy:.3f}"))
    print(printable(f"Wrote {args.out}. Use it with --model."))


def _table(args: argparse.Namespace) -> "tuple[list[LabelledPost], list[str]]":
    folders.check_target(args.out)
    posts = read_labelled_from(args, args.file)
    if not {True, False} <= {post.stressed for post in posts}:
        raise InputError("Training needs both stressed and unstressed posts. Check --label-column.")
    return posts, _contexts(posts, args.contexts)


def _contexts(posts: "list[LabelledPost]", wanted: str | None) -> list[str]:
    present = Counter(post.context for post in posts if post.context)
    names = [name.strip() for name in wanted.split(",")] if wanted else sorted(present)
    names = list(dict.fromkeys(names))
    if missing := [name for name in names if name not in present]:
        raise InputError(f"No post has the context '{missing[0]}'. Check --contexts.")
    if not 2 <= len(names) <= MOST_CONTEXTS:
        raise InputError(
            f"Training needs from 2 to {MOST_CONTEXTS} contexts, and there are {len(names)}. "
            "Check --context-column and --contexts."
        )
    return names
