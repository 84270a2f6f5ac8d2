"""phraselens evaluate: measure a model on labelled data, and print or store the evidence."""

import argparse
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from ..classifiers.classifier import Classifier
from ..errors import InputError
from ..evaluation.charts import attention_charts, calibration_chart, distribution
from ..evaluation.charts import comparison as rivals_chart
from ..evaluation.phrases.causes import ClausePicker, evaluate_causes
from ..evaluation.phrases.classifier import evaluate_classifier
from ..evaluation.phrases.explanations import evaluate_explanations, stressed_posts
from ..evaluation.phrases.records import MEASURES
from ..evaluation.ranking.claims import critics_claims, network_tested, paper_claims
from ..evaluation.ranking.experiments import experiments
from ..evaluation.ranking.people import (
    RankedPerson,
    check_control,
    cross_validated,
    held_out,
    recipes_of,
)
from ..evaluation.ranking.records import AttentionEvidence
from ..evaluation.signs import trials
from ..evaluation.signs.figures import evaluate_reader
from ..evaluation.signs.lexicon import Lexicon
from ..evaluation.signs.records import SignEvidence
from ..histories.options import ReadOptions
from ..histories.records import PlacedPost
from ..histories.stream import stream
from ..phrases.constraints import SEARCHES, Settings, check_share
from ..phrases.explain import model_for
from ..ranking.load import load_ranker
from ..registry import catalogue, folders
from ..registry.evidence import FOLDER, Evidence, as_json, write_evidence
from ..registry.kinds import Role
from ..registry.seen import count_seen, overlap_warning
from ..reports.shared.escaping import printable
from ..signs.find import load_reader
from ..training.posts.causes import read_marked
from .flags import constraints_from, settings_from
from .progress import progress_bar, say
from .reading import read_cohort, read_signs_from, read_table_from

CHANCE_OVERLAP = 0.01
"""Separate corpora share a few reposts. Past this share, --held-out is not believed."""


class Output:
    """Make one before the work, so that a refusal costs no time."""

    def __init__(self, args: argparse.Namespace, role: Role) -> None:
        self.args, self.model = args, catalogue.find(args.model, role)
        self.overlap: int | None = None
        self.new_enough = True
        if args.replace_shipped:
            return
        if args.store and self.model.shipped:
            raise InputError(
                f"--store would replace the evidence of the shipped model {self.model.name}. Name "
                "your own with --model FOLDER, write elsewhere with --out, or give "
                "--replace-shipped."
            )
        if args.out and args.out.resolve().is_relative_to(folders.SHIPPED):
            raise InputError("--out is among the shipped models. Choose another folder.")

    def check_overlap(self, texts: Sequence[str]) -> None:
        """Warn of posts that the model was trained on. The result will carry their number."""
        self.overlap = count_seen(self.model.path, texts)
        self.new_enough = (self.overlap or 0) <= CHANCE_OVERLAP * len(texts)
        if self.overlap or (self.overlap is None and not self.args.held_out):
            say(f"Warning: {overlap_warning(self.model.name, self.overlap, len(texts))}")

    def deliver(
        self, name: str, result: Evidence, charts: Mapping[str, Any], summary: Iterable[str]
    ) -> None:
        """Print the summary or the JSON, and write the files that the flags ask for."""
        args = self.args
        held_out = (result.held_out or args.held_out) and self.new_enough
        result = replace(result, overlap=self.overlap, held_out=held_out)
        result = replace(result, data=args.file.resolve().name, about=args.about)
        if args.store or args.replace_shipped:
            write_evidence(self.model.path / FOLDER, name, result)
        if args.out:
            write_evidence(args.out, name, result, charts)
        # Last, because a closed pipe ends the run.
        print(as_json(result) if args.json else printable("\n".join(summary)))


def classifier(args: argparse.Namespace) -> None:
    """The figures of a facts label."""
    output, model = _begin(args)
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


def explanations(args: argparse.Namespace) -> None:
    """The paper's experiment."""
    output, model = _begin(args)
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


def comparison(args: argparse.Namespace) -> None:
    """Against chance, and against SHAP and LIME, which need not be installed."""
    from ..evaluation.phrases.comparison import compare

    output, model = _begin(args)
    grid, share = _grid(args, ["mcts"]), check_share(args.driver_share)
    texts = _texts(args, model)
    with progress_bar("Comparing") as progress:
        result = compare(model, texts, grid, args.lime_samples, progress, share)
    lines: list[str] = []
    charts: dict[str, Any] = {}
    for (alpha, boundaries, kind), rows in result.contests().items():
        name = kind if kind == "drivers" else f"{boundaries}-alpha{alpha:g}-{kind}"
        lines += [name, *(f"  {row.method:11} {_figures(row, MEASURES)}" for row in rows)]
        charts |= {f"{name}-{measure}": rivals_chart(rows, measure) for measure in MEASURES}
    output.deliver(_name(result.KIND, model), result, charts, lines)


def causes(args: argparse.Namespace) -> None:
    """Against the words that people marked as the cause of distress."""
    output, model = _begin(args)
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


def _begin(args: argparse.Namespace) -> tuple[Output, Classifier]:
    output = Output(args, Role.STRESS)
    return output, model_for(args.model, args.context_set, getattr(args, "preset", None))


def _grid(args: argparse.Namespace, searches: Sequence[str]) -> list[Settings]:
    points = dict.fromkeys(product(args.boundaries, searches, args.alpha))
    return [Settings(constraints_from(args, b), alpha, s, args.seed) for b, s, alpha in points]


def _texts(args: argparse.Namespace, model: Classifier) -> list[str]:
    texts = stressed_posts(model, read_table_from(args, args.file, model).posts)
    return random.Random(0).sample(texts, min(args.sample, len(texts))) if args.sample else texts


def _figures(record: object, names: Iterable[str]) -> str:
    found = ((name, getattr(record, name, None)) for name in names)
    return ", ".join(f"{name} {value:.3f}" for name, value in found if value is not None)


def _name(kind: str, model: Classifier) -> str:
    """A result for a model's later context sets is stored beside that for its first."""
    place = list(model.context_sets).index(model.context_set)
    return f"{kind}-contexts{place + 1}" if place else kind


def attention(args: argparse.Namespace) -> None:
    """Score the people, run every experiment, and deliver the result."""

    def scored_by(*models: Path | str | None) -> Iterator[list[RankedPerson]]:
        """The people as a ranker scores them, and then as its control does, if it has one."""
        rankers = [load_ranker(model) for model in models]
        if rankers[1:]:
            check_control(*rankers)
        for each in rankers:
            with progress_bar("Encoding") as progress:
                yield held_out(each, cohort, progress)

    if args.folds == 1 or (args.background and not args.folds):
        raise InputError("Cross-validation, which --background is for, needs --folds of 2 or more.")
    if args.folds and args.control:
        raise InputError("--folds trains a control in each fold, so leave out --control.")
    output, ranker = Output(args, Role.RANKER), load_ranker(args.model)
    cohort = read_cohort(args, [args.file])
    if args.folds:
        scored = [
            cross_validated(ranker, r, cohort, args.folds) for r in recipes_of(ranker, cohort)
        ]
    else:
        scored = list(scored_by(args.model, *filter(None, [args.control])))
        output.check_overlap(cohort.texts)
    result = experiments(ranker, *scored, folds=args.folds, topic=args.checks or ranker.name)
    if args.rival:
        rival = load_ranker(args.rival[0])
        result = replace(result, rival=experiments(rival, *scored_by(*args.rival)))
    output.deliver(args.name, result, attention_charts(result), _attention_lines(result))


def _attention_lines(result: AttentionEvidence) -> list[str]:
    facts = result.facts
    how = f", in {result.folds}-fold cross-validation" if result.folds else ""
    span = " to ".join(f"{end:.3f}" for end in facts.intervals["auc"] or ())
    lines = [
        f"{result.model} on {facts.count:,} people{how}.",
        f"AUC {facts.auc:.3f} ({span}), F1 {facts.f1:.3f}, accuracy {facts.accuracy:.3f}.",
    ]
    if order := result.agreement:
        lines.append(
            f"Agreement with the post labels of {order.people:,} people: {order.attention.auc:.3f} "
            f"(longest first: {order.longest.auc:.3f}). A positive post comes first for "
            f"{order.attention.first:.1%} (longest first: {order.longest.first:.1%})."
        )
    if early := result.early_detection:
        lines.append(
            f"Early detection: ERDE5 {early.erde_5:.3f}, ERDE50 {early.erde_50:.3f}, "
            f"latency-weighted F1 {early.latency_weighted_f1:.3f}."
        )
    findings = paper_claims(result) | critics_claims(result)
    claims = [f"{found.verdict}: {claim} {found.reason}" for claim, found in findings.items()]
    rival = ["", *_attention_lines(result.rival)] if result.rival else []
    return [*lines, network_tested(result), *claims, *map(str, result.checks), *rival]


def signs(args: argparse.Namespace) -> None:
    """Print the figures."""
    output, reader = Output(args, Role.SIGNS), load_reader(args.model)
    items = read_signs_from(args)
    urgent = reader.read_first
    asked = [*(trials.post_trials if args.whole_posts else trials.labelled_trials)(items, urgent)]
    if args.cssrs:
        asked += trials.cssrs_trials(_pairs(args.cssrs, "text", "label"), urgent)
    if args.irf:
        asked.append(trials.belonging_trial(_pairs(args.irf, "text", "belong")))
    if args.everyday:
        asked += trials.everyday_trials([text for text, _ in _pairs(args.everyday)], urgent)
    terms = args.lexicon and [pair[::-1] for pair in _pairs(args.lexicon, "term", "construct")]
    lexicon = Lexicon(terms, reader.concepts) if terms else None
    with progress_bar("Reading") as progress:
        result = evaluate_reader(reader, items, asked, lexicon, progress)
    name = "signs-posts" if args.whole_posts else "signs-real" if args.real else "signs"
    output.deliver(name, replace(result, real=name != "signs"), {}, _sign_lines(result))


def _pairs(path: Path, text: str | None = None, label: str = "") -> list[tuple[str, str]]:
    options = ReadOptions(text_column=text, label_column=label, date_column="", person_column="")
    rows = (item for item in stream(path, options) if isinstance(item, PlacedPost))
    return [(row.text, row.row.label.strip()) for row in rows]


def _sign_lines(result: SignEvidence) -> Iterator[str]:
    for figure in result.figures:
        control = f"; word list {figure.lexicon}" if figure.lexicon else ""
        yield f"{figure.title}: {figure.reader} of {figure.count:,}{control}."
    yield from map(str, result.checks)
