"""phraselens evaluate classifier, explanations, comparison and causes: a stress model."""

import argparse
import random
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...phrases.constraints import BOUNDARIES, DRIVER_SHARE, SEARCHES, Settings, check_share
from ...registry.kinds import Role
from ..options import Commands, positive
from ..progress import progress_bar
from ..reading import add_label_flags, add_reader_flags, read_table_from
from ..settings import (
    add_constraint_flags,
    add_explain_flags,
    add_model_flags,
    constraints_from,
    model_from,
    settings_from,
)
from .output import Output, add_output_flags

if TYPE_CHECKING:
    from ...classifiers.classifier import Classifier


def register(kinds: Commands) -> None:
    """Add a subcommand for each experiment."""
    classifier = kinds.add_parser("classifier", help="accuracy, calibration and behaviour checks")
    classifier.set_defaults(run=run_classifier)
    classifier.add_argument(
        "--name",
        type=_word,
        metavar="WORD",
        help="store the result under this name, beside that of the model's main test",
    )
    explanations = kinds.add_parser("explanations", help="stress and entropy of the phrases")
    explanations.set_defaults(run=run_explanations)
    explanations.add_argument(
        "--search",
        nargs="+",
        choices=SEARCHES,
        help="default: each that is affordable, which for a transformer leaves out the paper's, "
        "and the exact one with word boundaries",
    )
    comparison = kinds.add_parser("comparison", help="our phrases against SHAP, LIME and chance")
    comparison.set_defaults(run=run_comparison)
    comparison.add_argument("--lime-samples", type=positive, default=5000, metavar="N")
    comparison.add_argument(
        "--driver-share",
        type=float,
        default=DRIVER_SHARE,
        metavar="N",
        help="of the words, for what drives the score (default: %(default)s)",
    )
    causes = kinds.add_parser("causes", help="our phrases against causes that people marked")
    causes.set_defaults(run=run_causes)
    causes.add_argument(
        "file", type=Path, help="a CSV with text, and cause_words: quotations between commas"
    )
    causes.add_argument(
        "--control-from",
        type=Path,
        metavar="FILE",
        help="other posts in the same form, from which a TF-IDF clause picker learns as a control",
    )
    for add_flags in (add_model_flags, add_explain_flags, add_output_flags):
        add_flags(causes)
    for each, alphas, boundaries in (
        (explanations, [0.1, 1.0, 10.0], ["words", "clauses"]),
        (comparison, [10.0], ["clauses"]),
    ):
        each.add_argument("--alpha", type=float, nargs="+", default=alphas, metavar="N")
        each.add_argument("--boundaries", nargs="+", choices=BOUNDARIES, default=boundaries)
        each.add_argument("--sample", type=positive, metavar="N", help="use this many posts")
        add_constraint_flags(each)
    for each in (classifier, explanations, comparison):
        each.add_argument("file", type=Path, help="a table with text, label and context columns")
        add_model_flags(each)
        add_output_flags(each)
        add_reader_flags(each)
        add_label_flags(each)


def run_classifier(args: argparse.Namespace) -> None:
    """The figures of a facts label."""
    from ...evaluation.charts import calibration_chart
    from ...evaluation.phrases.classifier import evaluate_classifier

    output, model = Output(args, Role.STRESS, args.file), model_from(args)
    posts = read_table_from(args, args.file, model).posts
    output.check_overlap([post.text for post in posts])
    with progress_bar("Scoring") as progress:
        result = evaluate_classifier(model, posts, progress)
    names = ("accuracy", "precision", "recall", "f1", "calibration_error")
    lines = [
        f"{task} ({figures.count:,} posts): {_figures(figures, names)}"
        for task, figures in ((model.label.name, result.stress), ("context", result.context))
        if figures
    ]
    charts = {"calibration": calibration_chart(result.stress)} if result.stress else {}
    name = f"{result.KIND}-{args.name}" if args.name else _name(result.KIND, model)
    output.deliver(name, result, charts, [*lines, *map(str, result.checks)])


def run_explanations(args: argparse.Namespace) -> None:
    """The paper's experiment."""
    from ...evaluation.charts import distribution
    from ...evaluation.phrases.explanations import evaluate_explanations

    output, model = Output(args, Role.STRESS, args.file), model_from(args)
    grid = [
        settings
        for settings in _grid(args, args.search or SEARCHES)
        if args.search
        or not model.costly
        or settings.search == "mcts"
        or (settings.search, settings.constraints.boundaries) == ("exact", "clauses")
    ]
    texts = _texts(args, model)
    with progress_bar("Explaining") as progress:
        result = evaluate_explanations(model, texts, grid, progress)
    lines, charts = [f"{len(texts):,} posts. Mean {model.label.name} / entropy:"], {}
    for run in result.runs:
        name = f"{run.boundaries}-{run.search}-alpha{run.alpha:g}"
        means = (f"{source} {s.stress:.2f} / {s.entropy:.2f}" for source, s in run.spreads.items())
        lines.append(f"{name:24} {'   '.join(means)}")
        for measure, top in (("stress", 1), ("entropy", result.most_entropy)):
            charts[f"{name}-{measure}"] = distribution(run, measure, top, model.label)
    output.deliver(_name(result.KIND, model), result, charts, lines)


def run_comparison(args: argparse.Namespace) -> None:
    """Against SHAP, LIME and chance."""
    from ...evaluation.charts import comparison
    from ...evaluation.phrases.comparison import compare
    from ...evaluation.phrases.records import MEASURES

    output, model = Output(args, Role.STRESS, args.file), model_from(args)
    grid, share = _grid(args, ["mcts"]), check_share(args.driver_share)
    texts = _texts(args, model)
    with progress_bar("Comparing") as progress:
        result = compare(model, texts, grid, args.lime_samples, progress, share)
    lines: list[str] = []
    charts: dict[str, Any] = {}
    for (alpha, boundaries, kind), rows in result.contests().items():
        name = kind if kind == "drivers" else f"{boundaries}-alpha{alpha:g}-{kind}"
        lines += [name, *(f"  {row.method:11} {_figures(row, MEASURES)}" for row in rows)]
        charts |= {f"{name}-{measure}": comparison(rows, measure) for measure in MEASURES}
    output.deliver(_name(result.KIND, model), result, charts, lines)


def run_causes(args: argparse.Namespace) -> None:
    """Against the words that people marked as the cause of distress."""
    from ...evaluation.phrases.causes import ClausePicker, evaluate_causes
    from ...training.posts.causes import read_marked

    output, model = Output(args, Role.STRESS, args.file), model_from(args)
    settings, posts = settings_from(args), read_marked(args.file)
    picker = ClausePicker(read_marked(args.control_from)) if args.control_from else None
    with progress_bar("Explaining") as progress:
        result = evaluate_causes(model, posts, settings, progress, picker)
    lines = [
        f"{result.posts:,} posts. The two sets share a word in {result.sharing}.",
        "Times chance, its 95% interval, and the share of the marks covered:",
    ]
    lines += [
        f"  {model.label.say(row.method):34} {row.lift:.2f} "
        f"({row.interval[0]:.2f} to {row.interval[1]:.2f})  {row.of_marked:.0%}"
        for row in result.rows
    ]
    output.deliver(_name(result.KIND, model), result, {}, lines)


def _grid(args: argparse.Namespace, searches: Sequence[str]) -> list[Settings]:
    return [
        Settings(constraints_from(args, boundaries), alpha, search, args.seed)
        for boundaries, search, alpha in dict.fromkeys(
            product(args.boundaries, searches, args.alpha)
        )
    ]


def _texts(args: argparse.Namespace, model: "Classifier") -> list[str]:
    from ...evaluation.phrases.explanations import stressed_posts

    texts = stressed_posts(model, read_table_from(args, args.file, model).posts)
    return random.Random(0).sample(texts, min(args.sample, len(texts))) if args.sample else texts


def _figures(record: object, names: Iterable[str]) -> str:
    found = ((name, getattr(record, name, None)) for name in names)
    return ", ".join(f"{name} {value:.3f}" for name, value in found if value is not None)


def _name(kind: str, model: "Classifier") -> str:
    """A result for a model's later context sets is stored beside that for its first."""
    place = list(model.context_sets).index(model.context_set)
    return f"{kind}-contexts{place + 1}" if place else kind


def _word(text: str) -> str:
    if not text.isalnum():
        raise argparse.ArgumentTypeError("give one word, of letters and digits")
    return text
