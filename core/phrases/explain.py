"""From a post to its explanations."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..classifiers.classifier import Classifier
from ..classifiers.load import as_model
from ..progress import Progress, part_of
from ..signs.result import NOT_READ, Signs
from . import notes, plain, relaxing
from .constraints import AREAS_OF_LIFE, Boundaries, Constraints, Settings
from .drivers import drivers_of
from .joints import with_poor_joints_closed, with_short_clauses
from .passage_search import PassageSearch
from .post import ScoredPost
from .result import STRESSED, Contexts, Drivers, Explanation, Result
from .space import Space


def model_for(
    model: Classifier | str | Path | None, contexts: str | None, preset: str | None
) -> Classifier:
    """The model with the named context set, or else with the preset's if it has that."""
    loaded = as_model(model, contexts)
    by_areas = preset and contexts is None and AREAS_OF_LIFE in loaded.context_sets
    return loaded.using(AREAS_OF_LIFE) if by_areas else loaded


class Explainer:
    """One post and one model. It keeps every score, so new settings need only a new search."""

    def __init__(self, text: str, model: Classifier, signs: Signs = NOT_READ) -> None:
        self._post = ScoredPost(text, model)
        self._signs = signs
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
        first, *others = (
            self._explain(settings, index, part_of(progress, done, len(indices)), alone=False)
            for done, index in enumerate(indices)
        )
        said = first.notes
        if (count := len(self.passages)) > 1:
            about = notes.about_all_passages(count, chosen, chosen == self.most_stressed)
            said = (*said, self.model.label.say(about))
        return replace(first, others=tuple(others), notes=said)

    def best_possible(self, result: Result) -> Result | None:
        """The optimum for a result's settings, or ``None`` where finding it would be slow."""
        by_clauses = result.settings.preset and result.boundaries == "clauses"
        fitted = None if by_clauses else self._fit(result.passage, result.settings)
        if fitted and not self._search(result.passage).checkable(fitted[1]):
            return None
        return self.explain(replace(result.settings, search="exact"), result.passage)

    def _explain(
        self, settings: Settings, index: int, progress: Progress | None, *, alone: bool
    ) -> Result:
        found: Sequence[Explanation | None]
        said, boundaries = self._post.notes(index, alone=alone), settings.constraints.boundaries
        if self._post.too_dense(index):
            found, about = (None, None), list[str]()
        elif settings.preset:
            found, about = plain.find(self._search(index), settings, progress)
            about *= self.passages[index].stress >= STRESSED  # calm text has no phrases to explain
        else:
            found, about, boundaries = self._each_alone(settings, index, progress)
        said += about * self.passages[index].readable  # otherwise no setting would help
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
            boundaries=boundaries,
            model=self.model.name,
            model_checksum=self.model.checksum,
            context_set=self.model.context_set,
            settings=settings,
            signs=self._signs if settings.signs else NOT_READ,
        )

    def _each_alone(
        self, settings: Settings, index: int, progress: Progress | None
    ) -> tuple[list[Explanation | None], list[str], Boundaries]:
        """The paper's two explanations, the notes on them, and the boundaries that were used."""
        words, asked = self._post.words[index], settings.constraints
        if not (fitted := self._fit(index, settings)):
            return [None, None], [notes.why_none(words, asked)], asked.boundaries
        (used, space), search = fitted, self._search(index)
        found, said = (
            search.run(space, settings, progress),
            notes.about_fit(len(words), asked, used),
        )
        if None in found:
            said.append(notes.PAPER_FOUND_NONE)
            ours = search.run(space, replace(settings, search="mcts", budget=None), progress)
            found = [theirs or other for theirs, other in zip(found, ours, strict=True)]
        return found, said, used.boundaries

    def _fit(self, index: int, settings: Settings) -> tuple[Constraints, Space] | None:
        words, asked = self._post.words[index], settings.constraints
        if asked.max_length:
            words = with_short_clauses(self.text, words, asked.max_length)
        if settings.relax and asked.boundaries == "clauses" and len(words) <= relaxing.SHORT:
            words = with_poor_joints_closed(self.text, words)
        return relaxing.fit(self.text, words, asked, sizes=settings.relax)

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
