"""A sign reader's figures, beside a word list's."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...progress import Progress
from ...signs.concepts import PRESENT
from ...signs.reader import SignReader
from ...statistics import RESAMPLES, interval
from ...training.signs.labelled import LabelledText
from .checks import check_reader
from .lexicon import Found, Lexicon
from .records import ConceptFigures, Figure, Share, SignEvidence
from .trials import Trial, truth

Answers = Mapping[str, Found]


def evaluate_reader(
    reader: SignReader,
    items: Sequence[LabelledText],
    trials: Sequence[Trial],
    lexicon: Lexicon | None,
    progress: Progress,
) -> SignEvidence:
    """A trial with no cases gives no figure."""
    asked = (text for trial in trials for case in trial.cases for text in case.texts)
    texts = list(dict.fromkeys([*(item.text for item in items), *asked]))
    ours = {}
    for text, signs in zip(texts, reader.read(texts), strict=True):
        ours[text] = frozenset((sign.concept, sign.status) for sign in signs)
        progress(len(ours) / len(texts))
    theirs = lexicon and dict(zip(texts, lexicon(texts), strict=True))
    return SignEvidence(
        model=reader.name,
        model_checksum=reader.folder.checksum,
        figures=tuple(
            Figure(
                t.name,
                t.title,
                len(t.cases),
                _share(t, ours),
                _share(t, theirs) if theirs else None,
            )
            for t in trials
            if t.cases
        ),
        concepts=tuple(_concept(name, items, ours) for name in reader.concepts),
        checks=check_reader(reader),
    )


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
