import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.text.passages import find_passages, sentence_of_words
from core.text.rules import SIGNS_1, SIGNS_2

WORDS = ["so", "tired", "and", "it,", "end.", "End?", "\n", "\n> ", "\n\n", "word " * 40]
SPELLINGS = st.sampled_from([SIGNS_1, SIGNS_2])


@given(st.lists(st.sampled_from(WORDS), max_size=80).map(" ".join), SPELLINGS)
def test_each_word_is_read_once_in_a_short_passage_that_no_quotation_shares(text, spelling):
    sentences, reach = spelling.cut(text), spelling.reach
    owners = sentence_of_words(sentences)
    passages = list(find_passages(text, sentences, spelling.spell, reach))
    own = [passage.words[passage.words >= 0] for passage in passages]
    assert [word for words in own for word in words] == list(range(len(owners)))
    assert all(len(p.words) <= reach.before + reach.own + reach.after for p in passages)
    assert all(len({sentences[n].quoted for n in np.unique(owners[words])}) == 1 for words in own)
    written = "".join(text[a:b] for sentence in sentences for a, b in sentence.words)
    assert written.replace(">", "") == "".join(text.replace(">", "").split())


def seen(text):
    (passage,) = find_passages(text, SIGNS_2.cut(text), SIGNS_2.spell, SIGNS_2.reach)
    return passage.text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("#NoSleepAgain #IAmTired", "no sleep again i am tired"),
        ("so_very_tired @some_one", "so very tired sam"),
        ("[x] tired", "(x) tired"),
        ("sleeping: no\neating: yes", "sleeping: no | eating: yes"),
    ],
)
def test_tags_are_parted_and_a_form_keeps_its_shape(typed, shown):
    assert seen(typed) == shown


def test_a_short_line_ends_a_sentence_and_a_wrapped_one_does_not():
    wrapped = "I walked all the way to the shop on the corner and found that it\nwas shut."
    assert len(SIGNS_2.cut(wrapped)) == 1
    assert len(SIGNS_2.cut("sleeping: no\neating: yes")) == 2


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("> so tired\n\nGet some rest.", [True, False]),
        ("> so tired", [False]),
        ("From my diary:\n> so tired\n", [False, False]),
        (">be me\n>so tired\nwhat a life", [False, False, False]),
    ],
)
def test_only_an_answered_quotation_is_someone_elses(text, quoted):
    assert [sentence.quoted for sentence in SIGNS_2.cut(text)] == quoted
