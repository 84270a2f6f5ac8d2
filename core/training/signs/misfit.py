"""Finding the lessons that a reader has not learned yet, so that training can dwell on them."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ...arrays import Floats
from ...encoders.encoder import Encoder
from ...signs.concepts import CONCEPTS, READ_FIRST, STATUSES
from ...signs.decision import chances_of
from ...signs.head import apply_head
from ...signs.scan import scan
from ...text.rules import SIGNS_2
from .examples import DOUBTFUL
from .labelled import LabelledText
from .network import SignNetwork

_WEIGHTS = np.where(np.isin([*CONCEPTS], READ_FIRST), 1, 0.4)[:, None]
"""A mistake about a concept that is not urgent counts for less."""


def misfits(network: SignNetwork, items: Sequence[LabelledText], work: Path) -> dict[str, float]:
    """Each text's ``misfit``. A copy of the network reads them as a saved reader would, quickly."""
    head, found = network.head(details=False), {}
    with TemporaryDirectory(dir=work) as folder:
        deepcopy(network).save_encoder(Path(folder))
        posts = scan(Encoder(Path(folder)), [item.text for item in items], SIGNS_2)
        for item, post in zip(items, posts, strict=True):
            logits = apply_head(head, post)
            found[item.text] = misfit(item, chances_of(logits.stated, logits.statuses))
    return found


def misfit(item: LabelledText, chances: Floats) -> float:
    """From 0 to 1: the widest gap between a text's labels and its sentences' highest chances."""
    wanted = np.zeros(chances.shape[1:])
    for label in item.labels:
        place = [*CONCEPTS].index(label.concept), STATUSES.index(label.status)
        wanted[place] = max(wanted[place], DOUBTFUL if label.doubtful else 1)
    return float((np.abs(chances.max(0, initial=0) - wanted) * _WEIGHTS).max())
