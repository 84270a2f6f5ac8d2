from pathlib import Path

import pytest

from core.classifiers.load import load_model
from core.errors import InputError
from core.ranking.load import load_ranker
from core.signs.find import load_reader
from core.text.rules import AS_WRITTEN, Spelling, spelling_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
TYPED = "**He** told Emma: I’m sooooo 𝗱𝗼𝗻𝗲 w/ her @kim. St@rving 😭 https://example.org"


@pytest.mark.parametrize(
    ("load", "folder", "names"),
    [
        (load_model, "models-v1/transformer", ()),
        (load_ranker, "ranker-v1", ("bare-words",)),
        (load_reader, "signs-v1", ("signs-1",)),
    ],
)
def test_a_folder_that_names_no_rules_gets_those_it_was_trained_with(load, folder, names):
    assert load(FIXTURES / folder).spelling.names == names


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("plain-letters", TYPED.replace("𝗱𝗼𝗻𝗲", "done")),
        ("one-pronoun", TYPED.replace("her", "him")),
        ("bare-words", "He told Emma: Im sooooo 𝗱𝗼𝗻𝗲 w/ her . St@rving 😭"),
        ("signs-1", "she told sam: im sooo done w/ her sam. starving =loudly crying face link"),
    ],
)
def test_no_released_rule_changes(name, read):
    spelling = Spelling((name,))
    words = [TYPED[start:end] for sentence in spelling.cut(TYPED) for start, end in sentence.words]
    assert " ".join(map(spelling.spell, words)) == read


def test_a_rule_from_a_later_release_is_refused_by_name():
    with pytest.raises(InputError, match=r"lacks \(newer\)"):
        spelling_of({"spelling": ["plain-letters", "newer"]}, AS_WRITTEN)
