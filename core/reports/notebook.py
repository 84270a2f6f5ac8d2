"""Gives each kind of result its renderer in notebooks. Importing this is what does it."""

from ..notebook import as_html
from ..phrases.result import Result
from ..ranking.result import Ranking
from .phrases import html as phrases
from .ranking import export as ranking

as_html.register(Result, phrases.notebook)
as_html.register(Ranking, ranking.notebook)
