"""Running the chosen search on one passage, over span scores that outlive the settings."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Ints
from ..classifiers.classifier import Classifier
from ..progress import Progress
from ..text.words import Words
from . import exact, mcts, paper, screening
from .constraints import Settings
from .result import Contexts, Explanation, Phrase
from .space import Space, Span, State
from .span_scores import SpanScores


class PassageSearch:
    """One passage and one model."""

    def __init__(self, text: str, words: Words, model: Classifier) -> None:
        self.text, self.words, self.model = text, words, model
        scorer = model.span_scorer(text, words.starts, words.ends)
        self.scores = SpanScores(scorer, len(words), len(model.contexts))

    def checkable(self, space: Space) -> bool:
        """Whether every span can be scored while someone waits."""
        return self._affordable(space) or self._costs(space).sum() <= screening.CHECKABLE

    def run(
        self, space: Space, settings: Settings, progress: Progress | None
    ) -> list[Explanation | None]:
        """The dependent and the independent explanation. Only the paper's search can miss one."""
        weights = (-settings.alpha, settings.alpha)
        states: Sequence[State | None]
        if settings.search == "paper":
            states = [self._paper(space, settings, half, progress) for half in (0, 1)]
        elif settings.search == "exact":
            states = [
                exact.solve(space, rewards) for rewards in self._all(space, weights, progress)
            ]
        else:
            if self._affordable(space):
                tables = self._all(space, weights, progress)
            else:
                costs = self._costs(space)
                _, tables = screening.screen(
                    space, self.scores, costs, weights, settings.seed, progress
                )
            rollouts = settings.budget or mcts.ROLLOUTS
            states = [mcts.search(space, rewards, settings.seed, rollouts) for rewards in tables]
        return [
            self.explanation(state, self._reward(state, weight)) if state else None
            for state, weight in zip(states, weights, strict=True)
        ]

    def scored_spans(
        self, space: Space, settings: Settings, progress: Progress | None
    ) -> tuple[Ints, Ints]:
        """Score every span or, where that is slow and the search allows, the promising ones."""
        first, last = space.spans
        if settings.search == "exact" or self._affordable(space):
            self._all(space, (), progress)
            return first, last
        weights, costs = (-settings.alpha, settings.alpha), self._costs(space)
        asked, _ = screening.screen(space, self.scores, costs, weights, settings.seed, progress)
        return first[asked], last[asked]

    def _reward(self, state: State, weight: float) -> float:
        first, last = np.array(state).T
        return float(self.scores.rewards(first, last, weight).mean())

    def _affordable(self, space: Space) -> bool:
        return not self.model.costly or screening.affordable(space, self._costs(space))

    def _costs(self, space: Space) -> Floats:
        return screening.costs(space, self.words.starts, self.words.ends)

    def _all(
        self, space: Space, weights: Sequence[float], progress: Progress | None
    ) -> list[Floats]:
        self.scores.fill(*space.spans, progress if self.model.costly else None)
        return [self.scores.rewards(*space.spans, weight) for weight in weights]

    def _paper(
        self, space: Space, settings: Settings, half: int, progress: Progress | None
    ) -> State | None:
        weight = (-settings.alpha, settings.alpha)[half]
        if not self.model.costly:  # one batch is quicker than thousands of small ones
            self.scores.fill(*np.triu_indices(space.size + 1, space.min_length))
        return paper.search(
            space,
            lambda first, last: self.scores.rewards(first, last, weight),
            settings.seed,
            settings.budget or paper.ROLLOUTS,
            (lambda share: progress((half + share) / 2)) if progress else None,
        )

    def explanation(self, state: Sequence[Span], reward: float) -> Explanation:
        """Spans that have been scored, as phrases of the post."""
        if not state:
            return Explanation((), reward, None, None, 0.0)
        first, last = np.array(state).T
        phrases = tuple(
            Phrase(
                int(start),
                int(end),
                self.text[start:end],
                float(self.scores.stress[span]),
                float(self.scores.entropy[span]),
                Contexts(self.model.contexts, self.scores.context[span]),
            )
            for span, start, end in zip(
                state, self.words.starts[first], self.words.ends[last - 1], strict=True
            )
        )
        return Explanation(
            phrases,
            reward,
            float(self.scores.stress[first, last].mean()),
            float(self.scores.entropy[first, last].mean()),
            int((last - first).sum()) / len(self.words),
        )
