import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.phrases.passages import split_passages
from core.text.letters import plain_letters
from core.text.words import find_words


def clauses(text):
    words = find_words(text)
    cuts = words.breaks.nonzero()[0]
    return [text[words.starts[first] : words.ends[last - 1]] for first, last in pairwise(cuts)]


@pytest.mark.parametrize(
    "marked",
    [
        "I am tired.| It never ends!| Why me?",
        "I went to work,| but I could not focus| because I was shaking",
        "i cant sleep| and i cant eat bread and butter",
        'She said "leave."| So I left.',
        "I saw Dr. Lee at 9 a.m. on Monday.",
        "I am not, I think, worried about it.",
        "I am not sad, scared or worried.",
        "I am not... worried about it.",
        "I don’t know anymore,| I am so tired.",
        "I am never, ever going back there.",
        "It is not because I am scared.",
        "The kids do not know yet.| I will tell them.",
        "It has been a long week, honestly.",
    ],
)
def test_clause_breaks(marked):
    assert clauses(marked.replace("|", "")) == marked.split("| ")


def test_line_ends_break_clauses_unless_they_only_wrap():
    assert clauses("No sleep\nNo money\r\n\r\nno hope") == ["No sleep", "No money", "no hope"]
    assert clauses("Today I am not\nworried at all") == ["Today I am not\nworried at all"]


@given(st.text(st.sampled_from("ab.,'😮\u200d \t\n\r\u00a0\u2003\u2028\x1f"), max_size=30))
def test_words_are_those_that_split_finds(text):
    words = find_words(text)
    assert [text[a:b] for a, b in zip(words.starts, words.ends, strict=True)] == text.split()


@given(st.integers(1, 1500), st.integers(3, 400))
def test_passages_hold_every_word_once(size, sentence):
    words = find_words(" ".join("end." if i % sentence == 0 else "go" for i in range(1, size + 1)))
    passages = split_passages(words)
    assert [start for part in passages for start in part.starts] == list(words.starts)
    assert (len(passages) == 1) == (size <= 320)
    assert max(map(len, passages)) <= 320
    if sentence < 50:
        assert all(len(part) % sentence == 0 for part in passages[:-1])


def test_a_sentence_can_end_without_a_space():
    text = "We painted the shed.I am tired!Now for www.example.org and U.S.A."
    words = find_words(text)
    firsts = [
        text[s:e] for s, e, b in zip(words.starts, words.ends, words.breaks, strict=False) if b > 1
    ]
    assert firsts == ["We", "I", "Now"]


@pytest.mark.parametrize(
    "spaced",
    [
        "I left at 5. The bus was late! Nobody came… It rained.",
        'She said "go away." I can\'t. Then i cried. i cannot sleep. i’m done.',
    ],
)
def test_dropping_the_space_after_a_sentence_changes_no_clause(spaced):
    assert clauses(re.sub(r'(?<=[.!…"]) (?=[A-Zi])', "", spaced)) == clauses(spaced)


@pytest.mark.parametrize("word", ["https://example.org/page.Html", "3.5", "file.in", "Ph.D."])
def test_a_dot_inside_a_word_ends_nothing(word):
    assert len(find_words(f"see {word} now")) == 3


def test_styled_letters_break_where_plain_ones_do():
    styled, plain = (
        "𝗜 𝗮𝗺 ⓝⓞⓣ ｗｅｌｌ ʙᴜᴛ 𝘐 🅶🅾 𝓸𝓷.𝗜𝘁 𝗶𝘀 𝟮 m²",
        "I am not well but I go on.It is 2 m²",
    )
    assert plain_letters(styled) == plain
    assert find_words(styled).breaks.tolist() == find_words(plain).breaks.tolist()
    assert plain_letters(ordinary := "café… ½ ™ 😢 Привет") == ordinary
