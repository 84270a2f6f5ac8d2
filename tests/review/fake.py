"""Models with exact answers: some words stand for signs, "heavy" for weight, "tense" for stress."""

import re
from datetime import UTC, datetime

import numpy as np

from core.classifiers.classifier import Scores
from core.histories.history import History, Post
from core.ranking.result import RankerSettings, Reading
from core.review.assemble import assemble
from core.review.dates import Dates
from core.review.findings import Finding, Findings, ModelUsed, RankerUsed
from core.review.read import read_into
from core.signs.concepts import CONCEPTS, READ_FIRST
from core.signs.result import Sign, Signs, SignSettings
from core.text.sentences import find_sentences

WORDS = {"die": "suicide", "cut": "self-harm", "starve": "restriction", "helps": "protective"}
STATUSES = {"once": "past", "never": "denied", "she": "other", "lol": "figurative"}
TOPICS = ("dog hound", "tea cup")
RANKERS = {"eating-disorder": "heavy", "suicide-risk": "dark"}


def words(text):
    return re.findall(r"\w+", text.lower())


class Stress:
    contexts = ("money", "work")

    def __init__(self):
        self.asked = []

    def predict(self, texts):
        self.asked += (texts := list(texts))
        tense = np.array([words(text).count("tense") for text in texts])
        money = np.array([0.9 if "rent" in text else 0.5 for text in texts])
        return Scores(1 - 0.9 / (1 + 2 * tense), np.stack([money, 1 - money], axis=1))


class Readers:
    def __init__(self):
        self.asked, self.stress, self.screen = [], Stress(), Stress()

    def no_findings(self):
        settings = RankerSettings("fake", "attention", "none", "none")
        rankers = tuple(RankerUsed(name, "1", 0, "Invented.", settings) for name in RANKERS)
        return Findings((ModelUsed("signs", "fake", "abc"),), rankers, (*CONCEPTS,), READ_FIRST)

    def read(self, texts):
        self.asked += texts
        return {text: self._finding(text) for text in texts}

    def meaning_of(self, text):
        return np.array([len({*words(text)} & {*words(t)}) for t in TOPICS] + [0.1], np.float32)

    def _finding(self, text):
        spans, signs = tuple((s.start, s.end) for s in find_sentences(text)), []
        for start, end in spans:
            said = words(text[start:end])
            status = next((STATUSES[word] for word in said if word in STATUSES), "present")
            for concept in (WORDS[word] for word in WORDS if word in said):
                first = status == "present" and concept in READ_FIRST
                sure = 0.6 if "maybe" in said else 0.99
                signs.append(Sign(concept, status, start, end, text[start:end], sure, first))
        readings = {}
        for name, word in RANKERS.items():
            keys = tuple(found.span() for found in re.finditer(word, text))
            readings[name] = Reading(len(keys), len(keys) - 0.5, keys)
        found = Signs(tuple(signs), not re.search("[а-я]", text), (), "fake", "", SignSettings())
        vectors = np.array([self.meaning_of(text[a:b]) for a, b in spans], np.float16)
        return Finding(found, readings, spans, vectors.reshape(-1, 3))


def history(*posts, person="Ana"):
    """Each post is a text, or a day of 2025 such as "03-14" and a text."""

    def post(given):
        if isinstance(given, str):
            return Post(given)
        return Post(given[1], datetime.fromisoformat(f"2025-{given[0]}T12:00").replace(tzinfo=UTC))

    return History(person, tuple(map(post, posts)))


def found_in(posts, readers=None):
    readers = readers or Readers()
    findings = readers.no_findings()
    list(read_into(findings, posts, readers))
    return findings


def listed(posts, **dates):
    return assemble(posts, found_in(posts), Dates(**dates))


def of_case(case):
    work = case.corrections_by_place(), case.left_out_in_view()
    return assemble(case.history, found_in(case.history), case.dates, *work)
