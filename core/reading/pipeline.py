"""Filling records. The pages, the commands and the Python names all read posts through this."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from ..arrays import Floats32
from ..classifiers.classifier import Classifier
from ..classifiers.load import load_model
from ..cores import portions
from ..errors import InputError
from ..phrases.post import score_posts
from ..progress import Progress
from ..ranking.load import load_ranker
from ..ranking.ranker import Ranker
from ..registry import catalogue
from ..registry.kinds import Role
from ..signs.find import load_reader
from ..signs.reader import SignReader
from ..signs.result import Signs
from ..signs.scan import Scan, scan
from ..text.limits import check_post
from .record import Record, Records, Stress

STRESS, AREAS = "transformer", "stressors"
FIRST_STEP, STEP = 2_000, 16_000
"""Characters read at a time. The steps double from the first, which is quick to show."""
THREADS = 2
"""While one is in the encoder, the other cuts sentences and applies the heads."""
_BLANK = Record()


@dataclass(frozen=True)
class Pipeline:
    """Any of the models may be left out. Those on the sign reader's encoder share one pass."""

    signs: SignReader | None = None
    rankers: tuple[Ranker, ...] = ()
    stress: Classifier | None = None

    def read(
        self, texts: Sequence[str], records: Records | None = None, progress: Progress | None = None
    ) -> list[Record]:
        """A record for each text. What ``records`` holds is not read again, and the rest is added.

        The caller has checked the texts against the limits.
        """
        records = {} if records is None else records
        for share in self.fill(records, texts):
            if progress:
                progress(share)
        return [records.get(text, _BLANK) for text in texts]

    def fill(self, records: Records, texts: Iterable[str]) -> Generator[float, None, None]:
        """Read in the order given, and yield the share that is done after each step.

        Closing the generator drops the steps that have not begun.
        """
        waiting = self.lacking(records, texts)
        done, total = 0, sum(map(_size, waiting))
        steps = list(portions(waiting, _size, STEP, at_first=FIRST_STEP))
        for found in _in_threads(partial(self._read_step, records), steps):
            records.update(found)
            done += sum(map(_size, found))
            yield done / total

    def lacking(self, records: Records, texts: Iterable[str]) -> list[str]:
        """The distinct texts that one of these models has yet to read."""
        return [text for text in dict.fromkeys(texts) if not self.has_read(records.get(text))]

    def has_read(self, record: Record | None) -> bool:
        return (
            record is not None
            and self._has_signs(record)
            and all(ranker.folder.checksum in record.readings for ranker in self.rankers)
            and self._has_stress(record)
        )

    def with_stress(self) -> "Pipeline":
        """The same, with the shipped stress model and its areas of life. It costs a second pass."""
        return replace(self, stress=load_model(STRESS, contexts=AREAS))

    def meaning_of(self, text: str) -> Floats32:
        """A vector to compare with those of the records."""
        assert self.signs
        (post,) = scan(self.signs.encoder, [text], self.signs.spelling)
        return np.asarray(post.vectors.sum(axis=0) / max(len(post.ids), 1))

    def _has_signs(self, record: Record) -> bool:
        return not self.signs or record.signs.model_checksum == self.signs.folder.checksum

    def _has_stress(self, record: Record) -> bool:
        if not (self.stress and record.stress):
            return not self.stress
        made_by = record.stress.checksum, record.stress.context_set
        return made_by == (self.stress.checksum, self.stress.context_set)

    def _read_step(self, records: Records, texts: Sequence[str]) -> Records:
        """All these texts' token vectors are held at once."""
        found = {text: records.get(text, _BLANK) for text in texts}
        if self.signs and (new := [text for text in texts if not self._has_signs(found[text])]):
            found |= self._from_one_pass(self.signs, new, found)
        for ranker in self.rankers:
            key = ranker.folder.checksum
            if new := [text for text in texts if key not in found[text].readings]:
                for text, reading in zip(new, ranker.read(new), strict=True):
                    readings = {**found[text].readings, key: reading}
                    found[text] = replace(found[text], readings=readings)
        if self.stress and (new := [text for text in texts if not self._has_stress(found[text])]):
            for text, stress in zip(new, _stress(new, self.stress), strict=True):
                found[text] = replace(found[text], stress=stress)
        return found

    def _from_one_pass(self, reader: SignReader, texts: Sequence[str], old: Records) -> Records:
        scans = list(scan(reader.encoder, texts, reader.spelling))
        readings = {r.folder.checksum: r.readings_in(scans, reader.encoder) for r in self.rankers}
        return {
            post.text: Record(
                reader.signs_in(post),
                tuple((sentence.start, sentence.end) for sentence in post.sentences),
                _sentence_vectors(post).astype(np.float16).tobytes(),
                {key: of_each[place] for key, of_each in readings.items()},
                old[post.text].stress,
            )
            for place, post in enumerate(scans)
        }


def load_pipeline(
    signs: str | Path | SignReader | None = None,
    rankers: Sequence[str | Path | Ranker] | None = None,
) -> Pipeline:
    """The models of a reading list: by default, the shipped sign reader and rankers."""
    if isinstance(rankers, str | Path | Ranker):
        rankers = [rankers]
    loaded = tuple(map(load_ranker, catalogue.names(Role.RANKER) if rankers is None else rankers))
    if len({ranker.name for ranker in loaded}) < len(loaded):
        raise InputError("Two of the rankers have the same name. Give each once, or rename one.")
    return Pipeline(load_reader(signs), loaded)


def find_signs(text: str, model: str | Path | SignReader | None = None) -> Signs:
    """The sentences that state a sign, each with its concept and status, in text order.

    ``model`` is a folder written by ``phraselens train signs``. Look at ``readable`` before
    making anything of an empty result.
    """
    check_post(text)
    return Pipeline(load_reader(model)).read([text])[0].signs


def _size(text: str) -> int:
    return len(text) + 1


def _in_threads(read: Callable[[list[str]], Records], steps: list[list[str]]) -> Iterator[Records]:
    """The first step has the machine to itself."""
    yield from map(read, steps[:1])
    if steps[1:]:
        pool = ThreadPoolExecutor(THREADS)
        try:
            with threadpool_limits(1, "blas"):  # its idle threads spin on the encoder's cores
                yield from pool.map(read, steps[1:])
        finally:
            pool.shutdown(wait=False, cancel_futures=True)


def _sentence_vectors(post: Scan) -> Floats32:
    """The mean of each sentence's tokens, or zeros where it has none."""
    means = np.zeros((len(post.sentences), post.vectors.shape[1]), np.float32)
    edges = np.searchsorted(post.token_sentences, range(len(means) + 1)).tolist()
    for mean, (first, last) in zip(means, pairwise(edges), strict=True):
        mean[:] = post.vectors[first:last].sum(axis=0) / max(last - first, 1)
    return means


def _stress(texts: Sequence[str], model: Classifier) -> Iterator[Stress]:
    for post in score_posts(texts, model):
        passage, chances = post.passages[post.most_stressed], post.scores.context
        context = dict(zip(model.contexts, chances[post.most_stressed].tolist(), strict=True))
        yield Stress(passage.stress, passage.readable, context, model.checksum, model.context_set)
