import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.text.passages import WORDS_AFTER, WORDS_BEFORE, find_passages, sentence_of_words
from core.text.sentences import MAX_WORDS, find_sentences

WORDS = ["so", "tired", "and", "it,", "end.", "End?", "\n", "\n> ", "\n\n", "word " * 40]


@given(st.lists(st.sampled_from(WORDS), max_size=80).map(" ".join))
def test_each_word_is_read_once_in_a_short_passage_that_no_quotation_shares(text):
    sentences = find_sentences(text)
    owners, passages = sentence_of_words(sentences), list(find_passages(text, sentences))
    own = [passage.words[passage.words >= 0] for passage in passages]
    assert [word for words in own for word in words] == list(range(len(owners)))
    assert all(len(p.words) <= WORDS_BEFORE + MAX_WORDS + WORDS_AFTER for p in passages)
    assert all(len({sentences[n].quoted for n in np.unique(owners[words])}) == 1 for words in own)
    written = "".join(text[a:b] for sentence in sentences for a, b in sentence.words)
    assert written.replace(">", "") == "".join(text.replace(">", "").split())
