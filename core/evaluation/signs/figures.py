"""A sign reader's figures, beside a word list's."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...arrays import Ints
from ...progress import Progress
from ...signs.concepts import PRESENT
from ...signs.reader import SignReader
from ...statistics import RESAMPLES, bootstrap, interval
from ...training.signs.labelled import LabelledText
from ..checks import check_reader
from .lexicon import Lexicon
from .records import ConceptFigures, Share, SignEvidence, SignFigure
from .trials import Contest, Found, Trial, found_in, truth

Answers = Mapping[str, Found]


def evaluate_reader(
    reader: SignReader,
    items: Sequence[LabelledText],
    trials: Sequence[Trial | Contest],
    lexicon: Lexicon | None,
    progress: Progress,
) -> SignEvidence:
    """A trial with no cases, or a contest with no right answer of yes, gives no figure."""
    cases = (case for trial in trials if isinstance(trial, Trial) for case in trial.cases)
    texts = list(dict.fromkeys([*(x.text for x in items), *(t for x in cases for t in x.texts)]))
    ours = {}
    for text, signs in zip(texts, reader.read(texts), strict=True):
        ours[text] = found_in(signs)
        progress(len(ours) / len(texts))
    theirs = dict(zip(texts, lexicon(texts), strict=True)) if lexicon else None
    figures = []
    for trial in trials:
        if isinstance(trial, Trial) and trial.cases:
            shares = _share(trial, ours), _share(trial, theirs) if theirs else None
            figures.append(SignFigure(trial.name, trial.title, len(trial.cases), *shares))
        elif isinstance(trial, Contest) and np.any(trial.truths, axis=0).all():
            shares = _f1(trial, ours), _f1(trial, theirs) if theirs else None
            figures.append(SignFigure(trial.name, trial.title, len(trial.texts), *shares))
    return SignEvidence(
        model=reader.name,
        model_checksum=reader.folder.checksum,
        figures=tuple(figures),
        concepts=tuple(_concept(name, items, ours) for name in reader.concepts),
        checks=check_reader(reader),
    )


def _f1(contest: Contest, answers: Answers) -> Share:
    right = np.array(contest.truths)
    said = np.array([[judge(answers[text]) for judge in contest.judges] for text in contest.texts])

    def mean_f1(rows: Ints) -> float:
        return float(np.mean(2 * (right & said)[rows].sum(0) / (1 * right + said)[rows].sum(0)))

    return Share(mean_f1(np.arange(len(right))), interval(bootstrap(len(right), mean_f1)))


def _share(trial: Trial, answers: Answers) -> Share:
    """The interval is Jeffreys', which unlike a bootstrap's has some width at 0% and at 100%."""
    passed = np.array([case.judge(*map(answers.get, case.texts)) for case in trial.cases])
    strata = np.array([case.stratum for case in trial.cases])
    parts = [passed[strata == stratum] for stratum in np.unique(strata)]
    rng = np.random.default_rng(0)
    draws = [rng.beta(part.sum() + 0.5, (~part).sum() + 0.5, 20 * RESAMPLES) for part in parts]
    value = float(np.mean([part.mean() for part in parts]))
    low, high = interval(np.mean(draws, axis=0))
    return Share(value, (min(low, value), max(high, value)))


def _concept(concept: str, items: Sequence[LabelledText], answers: Answers) -> ConceptFigures:
    sign = concept, PRESENT
    stated = [sign in answers[item.text] for item in items if sign in truth(item)]
    found = [sign in truth(item) for item in items if sign in answers[item.text]]
    recall, precision = (sum(hits) / len(hits) if hits else None for hits in (stated, found))
    return ConceptFigures(concept, len(stated), recall, precision)
