"""What the models find in each row, in as many processes as repay their start."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..classifiers.classifier import Classifier
from ..errors import InputError
from ..phrases.constraints import Settings
from ..phrases.explain import Explainer
from ..phrases.result import PHRASE_SETS, STRESSED, Contexts, Phrase
from ..signs.result import NOT_READ, Signs

WORTH_WORKERS = 30_000
"""Characters in all, past which starting workers pays."""
COSTLY = 4
"""About how many times as long a row takes when a costly model searches it."""
ROWS_PER_TASK = 8


@dataclass(frozen=True)
class Finding:
    """One row's results, or its ``error``. The scores are of its most stressed passage."""

    stress: float | None = None
    readable: bool = False
    context: Contexts = field(default_factory=lambda: Contexts((), ()))
    phrases: dict[str, tuple[Phrase, ...]] = field(default_factory=dict)
    """By kind. Empty where the model finds no stress."""
    signs: Signs = NOT_READ
    notes: tuple[str, ...] = ()
    error: str = ""

    @property
    def stressed(self) -> bool:
        return self.readable and (self.stress or 0) >= STRESSED


def skipped(reason: str) -> Finding:
    """For a row that has no post."""
    return Finding(error=f"Skipped: {reason}.")


@dataclass(frozen=True)
class Finder:
    """With no ``settings``, no phrases are searched for, which is several times quicker."""

    model: Classifier
    settings: Settings | None

    def __call__(self, row: str | Finding) -> Finding:
        """A row that is already a ``Finding`` has no text to read."""
        if isinstance(row, Finding):
            return row
        try:
            return self._find(row)
        except InputError as error:
            return Finding(error=str(error))

    def over(self, rows: Sequence[str | Finding], workers: int = 1) -> Iterator[Finding]:
        """In order. The results are the same with any number of workers."""
        work = sum(len(row) for row in rows if isinstance(row, str))
        work *= COSTLY if self.settings and self.model.costly else 1
        if workers == 1 or self.model.folder is None or work < WORTH_WORKERS:
            return map(self, rows)
        return self._in_workers(rows, workers)

    def _in_workers(self, rows: Sequence[str | Finding], workers: int) -> Iterator[Finding]:
        """joblib's workers, unlike multiprocessing's, start from a notebook or a plain script."""
        from joblib import Parallel, delayed

        tasks = (rows[at : at + ROWS_PER_TASK] for at in range(0, len(rows), ROWS_PER_TASK))
        run = Parallel(workers, return_as="generator", batch_size=1, max_nbytes=None)
        for findings in run(delayed(self._each)(task) for task in tasks):
            yield from findings

    def _each(self, rows: Sequence[str | Finding]) -> list[Finding]:
        return [self(row) for row in rows]

    def _find(self, text: str) -> Finding:
        post = Explainer(text, self.model)
        if self.settings is None:
            passage = post.passages[post.most_stressed]
            scores = self.model.predict([text[passage.start : passage.end]])
            context = Contexts(self.model.contexts, scores.context[0])
            return Finding(passage.stress, passage.readable, context, signs=post.signs)
        result = post.explain(self.settings)
        context = Contexts(result.context, result.context.values())
        found = Finding(result.stress, result.readable, context, {}, result.signs, result.notes)
        kinds = (kind for kind in PHRASE_SETS if result.stressed and getattr(result, kind))
        return replace(found, phrases={kind: getattr(result, kind).phrases for kind in kinds})


def find_all(
    finder: Finder, rows: Sequence[str | Finding], workers: int | None = None, *, progress: bool
) -> list[Finding]:
    """With a bar on standard error, which a notebook shows too."""
    from joblib import cpu_count
    from tqdm import tqdm

    if workers is not None and not (isinstance(workers, int) and workers >= 1):
        raise InputError("workers must be a whole number of at least 1.")
    findings = finder.over(rows, workers or cpu_count())
    return list(tqdm(findings, "Reading", len(rows), unit="row", disable=not progress))
