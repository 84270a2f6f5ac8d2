"""The public functions. Each loads pandas, or a trainer, only when it is called."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ..batch.analyser import Analyser
from ..classifiers.classifier import Classifier
from ..classifiers.count_heads import HEADS
from ..classifiers.load import as_model
from ..errors import InputError
from ..histories.formats.table import is_frame
from ..histories.options import ReadOptions
from ..histories.sources import Files
from ..phrases.constraints import Constraints, preset_settings
from ..phrases.explain import model_for
from .results import Evaluation, GroupComparison, Training

if TYPE_CHECKING:
    import pandas as pd

Model: TypeAlias = Classifier | str | Path | None
Table: TypeAlias = "pd.DataFrame | Files"


def analyse(
    frame: "pd.DataFrame",
    text: str = "text",
    *,
    model: Model = None,
    contexts: str | None = None,
    phrases: bool = True,
    signs: bool | str | Path = True,
    constraints: Constraints | None = None,
    alpha: float = 10.0,
    preset: str | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> "pd.DataFrame":
    """A copy of ``frame``, with each row's stress, situation, phrases and signs beside it.

    ``text`` names the column of posts. A row that cannot be read gets an ``error``. Leaving out
    the ``phrases`` or the ``signs`` is quicker; ``signs`` can also name a reader's folder. A long
    job uses ``workers`` processes, by default one a core. The other arguments are ``explain``'s.
    """
    from .analyse import analyse_rows, beside, reader_named, rows_of, warn_of_namesakes

    if not is_frame(frame):
        raise InputError("analyse takes a pandas DataFrame. For a file, use `phraselens batch`.")
    rows = rows_of(frame, text)
    usual, reader = preset_settings(preset), reader_named(signs)
    limits = constraints or usual.constraints
    settings = replace(usual, constraints=limits, alpha=alpha, signs=bool(reader))
    analyser = Analyser(model_for(model, contexts, preset), settings if phrases else None, reader)
    warn_of_namesakes(frame, analyser)
    return beside(frame, analyse_rows(analyser, rows, workers, progress=progress), analyser)


def compare_groups(
    data: Table,
    by: str,
    *,
    text: str | None = None,
    person: str | None = None,
    model: Model = None,
    contexts: str | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> GroupComparison:
    """Stress, situations, signs and typical phrases for each value of the column ``by``."""
    from .groups import analyse_groups
    from .table import read_table

    loaded, by = as_model(model, contexts), str(by)
    table = read_table(data, replace(_options(text=text, person=person), keep=(by,)))
    result = analyse_groups(table, by, loaded, workers, progress=progress)
    _warn(result.warnings)
    return result


def train(
    data: Table,
    out: str | Path,
    kind: str = "mnb",
    *,
    text: str | None = None,
    label: str | None = None,
    person: str | None = None,
    context: str | None = None,
    name: str | None = None,
    cut: float | str | None = None,
    order: Sequence[str] | None = None,
    positive: Sequence[object] | str | None = None,
    folds: int | None = None,
    encoder: str | Path | None = None,
    epochs: int = 3,
    seed: int = 0,
) -> Training:
    """Train a classifier on a DataFrame or a file, and save it in the new folder ``out``.

    ``kind`` is ``mnb``, ``bnb``, ``svm``, ``mlp`` or ``transformer``. ``text``, ``label``,
    ``person`` and ``context`` name columns, and ``name`` is what to call the label. Scores and
    bands need a ``cut``, the lowest that is positive. ``folds`` cross-validates, by person.
    """
    from ..training.posts.labels import LabelRule
    from ..training.posts.tables import read_labelled_table
    from .train import TRANSFORMER, ClassifierTrainer, train_model

    for what, value, least in (("folds", folds or 2, 2), ("epochs", epochs, 1), ("seed", seed, 0)):
        if not (isinstance(value, Integral) and least <= value < 2**32):
            raise InputError(f"{what} must be a whole number of at least {least}.")
    if not isinstance(out, str | Path) or not isinstance(name, str | None):
        raise InputError("out is a folder's path, and name is text.")
    if kind != TRANSFORMER and (kind not in [*HEADS] or encoder is not None):
        raise InputError(f"kind is {', '.join(HEADS)} or transformer, which alone has an encoder.")
    options = _options(text=text, label=label, person=person, context=context)
    table = read_labelled_table(data, options, LabelRule.of(cut, order, positive))
    trainer = ClassifierTrainer(kind, seed=seed, encoder=str(encoder or ""), epochs=epochs)
    result = train_model(table, trainer, Path(out).expanduser(), name, folds)
    _warn(table.cautions, result.warnings, result.held_out.warnings if result.held_out else ())
    return result


def evaluate(
    data: Table,
    model: Model | Sequence[Model] = None,
    *,
    text: str | None = None,
    label: str | None = None,
    person: str | None = None,
    cut: float | str | None = None,
    order: Sequence[str] | None = None,
    positive: Sequence[object] | str | None = None,
) -> Evaluation:
    """Measure a model on a DataFrame or a file. Given a list, compare each with the first.

    Labels are read as they were in training, unless the arguments say otherwise.
    """
    from ..training.posts.labels import LabelRule
    from ..training.posts.tables import read_labelled_table
    from .compare import compare_models, labelled_like

    given = model if isinstance(model, Sequence) and not isinstance(model, str) else [model]
    if not (models := [as_model(each) for each in given]):
        raise InputError("Give at least one model.")
    options = _options(text=text, label=label, person=person)
    rule, like = LabelRule.of(cut, order, positive), labelled_like(models).labelling
    table = read_labelled_table(data, options, rule, like=like, needs_labels=len(models) == 1)
    result = compare_models(models, table)
    _warn(table.cautions, result.warnings)
    return result


def _options(**columns: str | None) -> ReadOptions:
    chosen = {role: str(name) for role, name in columns.items() if name is not None}
    return ReadOptions().with_columns(chosen)


def _warn(*groups: Iterable[str]) -> None:
    for group in groups:
        for message in group:
            warnings.warn(message, stacklevel=3)
