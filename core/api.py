"""The public names, which ``phraselens`` exports. Each keeps working in every later release."""

from .classifiers.load import load_model, load_pair
from .errors import InputError
from .histories.history import History, Post
from .histories.read import read_histories
from .phrases.constraints import Constraints
from .phrases.drivers import find_drivers
from .phrases.result import Drivers, Explanation, Phrase, Result
from .ranking.load import load_ranker
from .ranking.result import Ranking
from .reading.pipeline import find_signs
from .reading.post import explain
from .reading.rank import rank
from .reports import notebook  # noqa: F401 (lets results draw themselves)
from .review.assemble import reading_list
from .review.result import ReadingList
from .signs.result import Sign, Signs
from .study.api import analyse, compare_groups, evaluate, train
from .study.results import Evaluation, GroupComparison, Training

__all__ = [
    "Constraints",
    "Drivers",
    "Evaluation",
    "Explanation",
    "GroupComparison",
    "History",
    "InputError",
    "Phrase",
    "Post",
    "Ranking",
    "ReadingList",
    "Result",
    "Sign",
    "Signs",
    "Training",
    "analyse",
    "compare_groups",
    "evaluate",
    "explain",
    "find_drivers",
    "find_signs",
    "load_model",
    "load_pair",
    "load_ranker",
    "rank",
    "read_histories",
    "reading_list",
    "train",
]
