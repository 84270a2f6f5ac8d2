"""Gives each kind of result its renderer in notebooks. Importing this is what does it."""

from collections.abc import Callable
from typing import Any

from ..notebook import as_html
from ..phrases.result import Drivers, Result
from ..ranking.result import Ranking
from ..review.result import ReadingList
from ..review.work import RankingWork
from ..signs.result import Signs
from .phrases.html import POST, SIGNS
from .ranking.export import RANKING
from .review.html import REVIEW
from .shared.templates import SHARED


def _register(kind: type, draw: Callable[[Any], str]) -> None:
    as_html.register(kind, lambda result: str(SHARED.notebook(draw(result))))


_register(Result, POST.summary)
_register(Drivers, POST.drivers_alone)
_register(Ranking, lambda ranking: RANKING.notebook(ranking, RankingWork()))
_register(ReadingList, REVIEW.notebook)
_register(Signs, lambda signs: SIGNS.read_first(signs) + SIGNS.the_rest(signs))
