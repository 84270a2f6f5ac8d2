"""Gives each kind of result its renderer in notebooks. Importing this is what does it."""

from ..notebook import as_html
from ..phrases.result import Drivers, Result
from ..ranking.result import Ranking
from ..review.result import ReadingList
from ..signs.result import Signs
from .phrases import html as phrases
from .ranking import export as ranking
from .review import html as review
from .signs import html as signs

as_html.register(Result, phrases.notebook)
as_html.register(Drivers, phrases.drivers_notebook)
as_html.register(Ranking, ranking.notebook)
as_html.register(ReadingList, review.notebook)
as_html.register(Signs, signs.notebook)
