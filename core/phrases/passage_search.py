"""Running the chosen search on one passage, over span scores that outlive the settings."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from ..classifiers.classifier import Classifier
from ..progress import Progress
from ..text.words import Words
from . import exact, mcts, paper, screening
from .constraints import Settings
from .result import Contexts, Explanation, Phrase
from .space import Space, State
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
                tables = screening.screen(
                    space, self.scores, costs, weights, settings.seed, progress
                )
            rollouts = settings.budget or mcts.ROLLOUTS
            states = [mcts.search(space, rewards, settings.seed, rollouts) for rewards in tables]
        return [
            self._explanation(state, weight) if state else None
            for state, weight in zip(states, weights, strict=True)
        ]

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

    def _explanation(self, state: State, weight: float) -> Explanation:
        first, last = np.array(state).T
        reward = float(self.scores.rewards(first, last, weight).mean())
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
