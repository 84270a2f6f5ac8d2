"""Models with exact answers: some words stand for signs, "heavy" for weight, "tense" for stress."""

import re
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import numpy as np

from core.caseload.case import Case
from core.classifiers.classifier import Scores
from core.histories.history import History, Post
from core.ranking.result import RankerReading, RankerSettings
from core.reading import pipeline
from core.reading.record import Record
from core.review.dates import Dates
from core.signs.concepts import CONCEPTS, READ_FIRST
from core.signs.result import Sign, Signs, SignSettings
from core.text.sentences import find_sentences

WORDS = {
    "die": "suicide",
    "cut": "self-harm",
    "starve": "restriction",
    "purge": "purging",
    "binge": "bingeing",
    "alone": "isolation",
    "awake": "sleep",
    "drunk": "substance-use",
    "helps": "protective",
}
STATUSES = {"once": "past", "never": "denied", "she": "other", "lol": "figurative"}
DETAILS = {"friday": "plan", "letters": "preparation", "tried": "attempt"}
TOPICS = ("dog hound", "tea cup")
RANKERS = {"eating-disorder": "heavy", "suicide-risk": "dark"}


def words(text):
    return re.findall(r"\w+", text.lower())


def english(text):
    return not re.search("[а-я]", text)


class Stress:
    name, checksum, context_set, contexts = "tense", "def", "areas", ("money", "work")
    can_read = staticmethod(english)

    def predict(self, texts):
        texts = list(texts)
        tense = np.array([words(text).count("tense") for text in texts])
        money = np.array([0.9 if "rent" in text else 0.5 for text in texts])
        return Scores(1 - 0.9 / (1 + 2 * tense), np.stack([money, 1 - money], axis=1))


class Ranker:
    bias, meaning, settings = 0, "Invented.", RankerSettings("fake", "attention", "none", "none")

    def __init__(self, name):
        self.name, self.folder = name, SimpleNamespace(checksum=name)

    def read(self, texts):
        spans = ([found.span() for found in re.finditer(RANKERS[self.name], t)] for t in texts)
        return [RankerReading(len(keys), len(keys) - 0.5, tuple(keys)) for keys in spans]


def reader(checksum="abc"):
    folder = SimpleNamespace(checksum=checksum)
    return SimpleNamespace(name="fake", folder=folder, concepts=[*CONCEPTS], read_first=READ_FIRST)


@dataclass(frozen=True)
class Pipeline(pipeline.Pipeline):
    """With "maybe" a sign is less sure, and with "perhaps" it is only possible."""

    signs: object = field(default_factory=reader)
    rankers: tuple = tuple(map(Ranker, RANKERS))
    asked: list = field(default_factory=list, compare=False, repr=False)
    gate: object = field(default=lambda texts: None, compare=False)
    """Called before each step, so that a test can hold the reading up."""

    def with_stress(self):
        return replace(self, stress=Stress())

    def meaning_of(self, text):
        return np.array([len({*words(text)} & {*words(t)}) for t in TOPICS] + [0.1], np.float32)

    def _from_one_pass(self, reader, texts, old):
        self.gate(texts)
        self.asked.extend(texts)
        return {text: self._record(text) for text in texts}

    def _record(self, text):
        spans = tuple((s.start, s.end) for s in find_sentences(text))
        signs = tuple(sign for span in spans for sign in signs_of(text, *span))
        found = Signs(signs, english(text), (), "fake", self.signs.folder.checksum, SignSettings())
        vectors = np.array([self.meaning_of(text[a:b]) for a, b in spans], np.float16)
        return Record(found, spans, vectors.tobytes())


def signs_of(text, start, end):
    said = words(text[start:end])
    status = next((STATUSES[word] for word in said if word in STATUSES), "present")
    step = next((DETAILS[word] for word in said if word in DETAILS), "thoughts")
    firm = "perhaps" not in said
    sure = 0.4 if not firm else 0.6 if "maybe" in said else 0.99
    for concept in (WORDS[word] for word in WORDS if word in said):
        first = firm and status == "present" and concept in READ_FIRST
        detail = step if concept == "suicide" else None
        yield Sign(concept, status, start, end, text[start:end], sure, first, firm, detail)


def history(*posts, person="Ana"):
    """Each post is a text, or a day of 2025 such as "03-14" and a text."""

    def post(given):
        if isinstance(given, str):
            return Post(given)
        when = datetime.fromisoformat(f"2025-{given[0]}T12:00").replace(tzinfo=UTC)
        return Post(given[1], when, offset=timedelta(0))

    return History(person, tuple(map(post, posts)))


def person(*posts, name="Ana", source="ana.csv"):
    return Case.of(history(*posts, person=name), source)


def of_case(case, models=None):
    models = models or Pipeline()
    models.read([post.text for post in case.history.posts], case.records)
    return case.reading(models)


def listed(posts, **dates):
    return of_case(Case(posts, dates=Dates(**dates)))
