"""From a post to its explanations."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from ..classifiers.classifier import Classifier
from ..classifiers.load import as_model
from ..progress import Progress
from ..signs.find import find_signs
from ..signs.result import Signs
from ..text.limits import EXPLAINED_CHARACTERS, check_post
from . import notes, relaxing
from .constraints import Constraints, Settings
from .drivers import drivers_of
from .joints import with_poor_joints_closed, with_short_clauses
from .passage_search import PassageSearch
from .post import ScoredPost
from .result import STRESSED, Contexts, Drivers, Explanation, Result
from .space import Space


def explain(
    text: str,
    model: Classifier | str | Path | None = None,
    constraints: Constraints | None = None,
    alpha: float = 10.0,
    search: str = "mcts",
    seed: int = 0,
    *,
    budget: int | None = None,
    passage: int | None = None,
    contexts: str | None = None,
) -> Result:
    """Find the context-dependent and context-independent phrases that explain a post's stress.

    ``alpha`` weighs context against stress. ``search`` is ``"mcts"``, ``"exact"`` or ``"paper"``,
    and ``budget`` its rollouts. Of a long post, the most stressed passage is explained, or the
    one with the index ``passage``. ``contexts`` picks one of the model's context sets.
    """
    limits = Constraints() if constraints is None else constraints
    settings = Settings(limits, alpha, search, seed, budget)
    check_post(text, EXPLAINED_CHARACTERS)
    return Explainer(text, as_model(model, contexts)).explain(settings, passage)


class Explainer:
    """One post and one model. It keeps every score, so new settings need only a new search."""

    def __init__(self, text: str, model: Classifier, signs: Signs | None = None) -> None:
        self._post = ScoredPost(text, model)
        self.signs = find_signs(text) if signs is None else signs
        self.text, self.model = text, model
        self.passages, self.most_stressed = self._post.passages, self._post.most_stressed
        self._searches: dict[int, PassageSearch] = {}
        self._drivers: dict[tuple[int, float, int], Drivers] = {}

    def explain(
        self, settings: Settings, passage: int | None = None, progress: Progress | None = None
    ) -> Result:
        """The explanations of a passage, by default the most stressed."""
        return self._explain(settings, self._post.choose(passage), progress, alone=True)

    def explain_all(
        self, settings: Settings, passage: int | None = None, progress: Progress | None = None
    ) -> Result:
        """As ``explain``, with every other stressed passage explained in ``others``."""
        chosen = self._post.choose(passage)
        stressed = (i for i, p in enumerate(self.passages) if p.readable and p.stress >= STRESSED)
        indices = list(dict.fromkeys((chosen, *stressed)))

        def report(done: int, share: float) -> None:
            if progress:
                progress((done + share) / len(indices))

        first, *others = (
            self._explain(settings, index, partial(report, done), alone=False)
            for done, index in enumerate(indices)
        )
        said = first.notes
        if (count := len(self.passages)) > 1:
            about = notes.about_all_passages(count, chosen, chosen == self.most_stressed)
            said = (*said, self.model.label.say(about))
        return replace(first, others=tuple(others), notes=said)

    def best_possible(self, result: Result) -> Result | None:
        """The optimum for a result's settings, or ``None`` where finding it would be slow."""
        fitted = self._fit(result.passage, result.settings)
        if fitted and not self._search(result.passage).checkable(fitted[1]):
            return None
        return self.explain(replace(result.settings, search="exact"), result.passage)

    def _explain(
        self, settings: Settings, index: int, progress: Progress | None, *, alone: bool
    ) -> Result:
        said, asked = self._post.notes(index, alone=alone), settings.constraints
        words = self._post.words[index]
        used, space = self._fit(index, settings) or (asked, None)
        found: list[Explanation | None] = [None, None]
        if self.passages[index].readable:  # otherwise no setting would help
            said += (
                notes.about_fit(len(words), asked, used)
                if space
                else [notes.why_none(words, asked)]
            )
        if space and not self._post.too_dense(index):
            search = self._search(index)
            found = search.run(space, settings, progress)
            if None in found:
                said.append(notes.PAPER_FOUND_NONE)
                ours = search.run(space, replace(settings, search="mcts", budget=None), progress)
                found = [theirs or other for theirs, other in zip(found, ours, strict=True)]
        return Result(
            text=self.text,
            stress=self.passages[index].stress,
            context=Contexts(self.model.contexts, self._post.scores.context[index]),
            dependent=found[0],
            independent=found[1],
            drivers=self._find_drivers(index, settings, progress),
            notes=tuple(map(self.model.label.say, said)),
            label=self.model.label,
            passages=self.passages,
            passage=index,
            readable=self.passages[index].readable,
            boundaries=used.boundaries,
            model=self.model.name,
            model_checksum=self.model.checksum,
            context_set=self.model.context_set,
            settings=settings,
            signs=self.signs,
        )

    def _fit(self, index: int, settings: Settings) -> tuple[Constraints, Space] | None:
        words, asked = self._post.words[index], settings.constraints
        if asked.max_length:
            words = with_short_clauses(self.text, words, asked.max_length)
        if settings.relax and asked.boundaries == "clauses" and len(words) <= relaxing.SHORT:
            words = with_poor_joints_closed(self.text, words)
        return relaxing.fit(words, asked, sizes=settings.relax)

    def _search(self, index: int) -> PassageSearch:
        if index not in self._searches:
            self._searches[index] = PassageSearch(self.text, self._post.words[index], self.model)
        return self._searches[index]

    def _find_drivers(
        self, index: int, settings: Settings, progress: Progress | None
    ) -> Drivers | None:
        if settings.drivers is None:
            return None
        if (key := (index, settings.drivers, settings.seed)) not in self._drivers:
            self._drivers[key] = drivers_of(self._post, *key, progress)
        return self._drivers[key]
