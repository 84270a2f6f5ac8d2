"""phraselens train: fit a model on your own data. The same command resumes a run that was stopped.

PyTorch is imported only where it is needed, and only once the input has been checked.
"""

import argparse
from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..registry import folders
from ..reports.shared.escaping import printable
from ..signs.concepts import READ_FIRST
from ..signs.find import load_reader
from ..study.train import ClassifierTrainer, contexts_of, train_model
from ..training.posts.tables import LabelledTable
from ..training.rankers.cohort import RankerRecipe
from ..training.rankers.train import UNSTATED, train_ranker
from ..training.signs.lessons import lessons_from
from ..training.signs.table import concept_name
from .flags import chosen
from .progress import say
from .reading import read_cohort, read_people_from, read_signs_from, read_table_from

FEW_SENTENCES = 30


def counts(args: argparse.Namespace) -> None:
    folders.check_target(args.out)
    _classifier(args, read_table_from(args, args.file))


bnb = mnb = svm = mlp = counts


def transformer(args: argparse.Namespace) -> None:
    if args.unlabelled and not args.teacher:
        raise InputError("--unlabelled needs a --teacher to label it.")
    if args.folds and args.teacher:
        raise InputError("A --teacher may have seen every fold, so leave out --folds.")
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

    from ..training.posts.transformer import Distillation

    texts = [post.text for person in people for post in person.posts]
    teaching = args.teacher and Distillation(args.teacher, texts, args.teacher_passages)
    _classifier(args, table, more_sets=more, teaching=teaching)


def _classifier(args: argparse.Namespace, table: LabelledTable, **lessons: Any) -> None:
    trainer = ClassifierTrainer(**chosen(args, ClassifierTrainer), **lessons)
    contexts = [name.strip() for name in args.contexts.split(",")] if args.contexts else []
    result = train_model(table, trainer, args.out, args.label_name, args.folds, contexts)
    lines = [f"Wrote {args.out}. Use it with --model."]
    if args.label_name is None:
        lines.append(f"Results will call it “{result.model.label.name}”. --label-name sets that.")
    accuracy = trainer.accuracy.items()
    lines += [f"Held-out accuracy, {head}: {x:.3f}" for head, x in accuracy if head != "stress"]
    print(printable("\n".join([*lines, repr(result)])))


def ranker(args: argparse.Namespace) -> None:
    folders.check_target(args.out)
    recipe = RankerRecipe(**chosen(args, RankerRecipe))
    if recipe.learns_from == "posts" and recipe.network != "signs":
        raise InputError("--learns-from posts needs --network signs.")
    if recipe.network != "blend" and not args.encoder:
        recipe = replace(recipe, encoder="signs")
    train_ranker(read_cohort(args, args.paths), recipe, args.out, args.meaning or UNSTATED)
    say(f"Wrote {args.out}. Use it with --model {args.out}.")


def signs(args: argparse.Namespace) -> None:
    folders.check_target(args.out)
    named = [concept_name(name) for name in (args.read_first or "").split(",") if name.strip()]
    first = [*READ_FIRST, *named] if args.add or args.read_first is None else named
    shipped = load_reader() if args.add else None
    lessons = lessons_from(read_signs_from(args), first, shipped)
    if unknown := [name for name in named if name not in lessons.concepts]:
        raise InputError(f"No sentence has the concept '{unknown[0]}'. Check --read-first.")
    known = shipped.concepts if shipped else ()
    if few := [
        name for name, n in lessons.counts.items() if n < FEW_SENTENCES and name not in known
    ]:
        say(f"Warning: under {FEW_SENTENCES} sentences are too few to learn {', '.join(few)} well.")

    from ..training.signs.train import team_recipe, train_signs

    recipe = team_recipe(lessons)
    frozen = 0 if args.encoder else recipe.frozen_layers  # another encoder has all to learn
    train_signs(lessons, replace(recipe, **chosen(args, recipe), frozen_layers=frozen), args.out)
    say(f"Wrote {args.out}. Use it with --model {args.out}.")
