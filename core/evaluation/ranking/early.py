"""eRisk's early-detection metrics."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit
from sklearn.metrics import f1_score

from ...ranking.pooling import running
from .person import RankedPerson
from .records import EarlyDetection

PENALTY_RATE = 0.0078


def early_detection(people: Sequence[RankedPerson]) -> EarlyDetection | None:
    """Alert at the first post that takes the score to 0.5, for everyone whose posts are dated."""
    dated = [person for person in people if person.dated]
    if not any(person.label for person in dated):
        return None
    reached = [np.flatnonzero(running(person.attention, person.logits) >= 0) for person in dated]
    alerts = [int(places[0]) + 1 if len(places) else None for places in reached]
    return early_metrics([person.label for person in dated], alerts)


def early_metrics(labels: Sequence[bool], alerts: Sequence[int | None]) -> EarlyDetection:
    """``alerts`` holds the number of posts seen at each person's alert, or None for no alert."""
    truth = np.array(labels, dtype=bool)
    alerted = np.array([seen is not None for seen in alerts])
    hits = np.array([seen or 0 for seen in alerts])[truth & alerted]
    errors = truth.mean() * (alerted & ~truth).sum() + (truth & ~alerted).sum()
    f1 = float(f1_score(truth, alerted, zero_division=0))
    speed = float(2 - 2 * np.median(expit(PENALTY_RATE * (hits - 1)))) if len(hits) else None
    erde_5, erde_50 = (float((errors + expit(hits - o).sum()) / len(truth)) for o in (5, 50))
    return EarlyDetection(
        people=len(truth),
        erde_5=erde_5,
        erde_50=erde_50,
        f1=f1,
        latency=float(np.median(hits)) if len(hits) else None,
        speed=speed,
        latency_weighted_f1=f1 * (speed or 0),
    )
