"""From a post to its two explanations."""

from dataclasses import replace
from itertools import pairwise
from numbers import Integral
from pathlib import Path

from ..classifiers.classifier import Classifier
from ..classifiers.load import as_model
from ..errors import InputError
from ..language import check_text, readable
from ..progress import Progress
from ..signs.find import find_signs
from ..signs.result import Signs
from ..words import find_words
from . import notes
from .constraints import Constraints, Settings
from .passage_search import PassageSearch
from .passages import split_passages
from .result import STRESSED, Contexts, Explanation, Passage, Result
from .space import Space

MOST_CHARACTERS = 100_000
MOST_IN_A_PASSAGE = 8000
"""Characters, without spaces, for a costly model. 320 ordinary words have about 1,400."""
TOO_LONG = f"The post is past the limit of {MOST_CHARACTERS:,} characters. Explain it in parts."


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
    check_post(text)
    return Explainer(text, as_model(model, contexts)).explain(settings, passage)


def check_post(text: str) -> None:
    """Refuse a post that cannot be explained, before any model is loaded."""
    if len(check_text(text)) > MOST_CHARACTERS:
        raise InputError(TOO_LONG)
    if not text.strip():
        raise InputError("The post is empty: there is nothing to explain.")


class Explainer:
    """One post and one model. It keeps every score, so new settings need only a new search."""

    def __init__(self, text: str, model: Classifier, signs: Signs | None = None) -> None:
        check_post(text)
        self.signs = find_signs(text) if signs is None else signs
        self.text, self.model = text, model
        self._parts = split_passages(find_words(text))
        cuts = [0, *(int(part.starts[0]) for part in self._parts[1:]), len(text)]
        texts = [text[start:end] for start, end in pairwise(cuts)]
        self._scores = model.predict(texts)
        self.readable = [readable([model.spell(part)], model.knows) for part in texts]
        self.passages = tuple(
            Passage(start, end, float(self._scores.stress[index]), self.readable[index])
            for index, (start, end) in enumerate(pairwise(cuts))
        )
        self.most_stressed = max(
            range(len(texts)), key=lambda i: (self.readable[i], self.passages[i].stress)
        )
        self._searches: dict[int, PassageSearch] = {}

    def explain(
        self, settings: Settings, passage: int | None = None, progress: Progress | None = None
    ) -> Result:
        """Both explanations of a passage, by default the most stressed."""
        count = len(self.passages)
        if passage is not None and not (isinstance(passage, Integral) and 0 <= passage < count):
            raise InputError(f"There is no such passage: this post has {count}.")
        index = self.most_stressed if passage is None else int(passage)
        search, stress = self._search(index), self.passages[index].stress
        said = []
        if not self.readable[index]:
            said.append(notes.UNREADABLE)
        elif stress < STRESSED:
            said.append(notes.CALM)
        if count > 1:
            said.append(notes.about_passages(count, index, index == self.most_stressed))

        used = settings.constraints
        space = Space(search.words, used)
        if not space.phrase_counts and used.boundaries == "clauses":
            relaxed = replace(used, boundaries="words")
            if (loose := Space(search.words, relaxed)).phrase_counts:
                used, space = relaxed, loose
                said.append(notes.WORDS_INSTEAD)
        characters = (search.words.ends - search.words.starts).sum()
        if self.model.costly and characters > MOST_IN_A_PASSAGE:
            found: list[Explanation | None] = [None, None]
            said.append(notes.too_dense(MOST_IN_A_PASSAGE))
        elif space.phrase_counts:
            found = search.run(space, settings, progress)
            if None in found:
                said.append(notes.PAPER_FOUND_NONE)
                ours = search.run(space, replace(settings, search="mcts", budget=None), progress)
                found = [theirs or other for theirs, other in zip(found, ours, strict=True)]
        else:
            found = [None, None]
            if self.readable[index]:  # otherwise no setting would help
                said.append(notes.why_none(search.words, used))
        return Result(
            text=self.text,
            stress=stress,
            context=Contexts(self.model.contexts, self._scores.context[index]),
            dependent=found[0],
            independent=found[1],
            notes=tuple(map(self.model.label.say, said)),
            label=self.model.label,
            passages=self.passages,
            passage=index,
            readable=self.readable[index],
            boundaries=used.boundaries,
            model=self.model.name,
            model_checksum=self.model.checksum,
            context_set=self.model.context_set,
            settings=settings,
            signs=self.signs,
        )

    def best_possible(self, result: Result) -> Result | None:
        """The optimum for a result's settings, or ``None`` where finding it would be slow."""
        search = self._search(result.passage)
        asked = result.settings.constraints
        used = replace(asked, boundaries="words") if result.boundaries == "words" else asked
        if not search.affordable(Space(search.words, used)):
            return None
        return self.explain(replace(result.settings, search="exact"), result.passage)

    def _search(self, index: int) -> PassageSearch:
        if index not in self._searches:
            self._searches[index] = PassageSearch(self.text, self._parts[index], self.model)
        return self._searches[index]
