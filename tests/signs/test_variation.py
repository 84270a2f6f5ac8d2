import random

import pytest

from core.training.signs.asides import LAUGHS, aside
from core.training.signs.labelled import Label, LabelledText, letters
from core.training.signs.variation import varied


def lesson(text, concept, status="present", detail=None):
    return LabelledText(text, (Label(concept, status, 0, len(text), detail),), "")


@pytest.mark.parametrize("text", ["I hurt myself again.", "I hurt myself again...", "hurt myself"])
def test_a_label_keeps_to_its_own_words_however_a_lesson_is_varied(text):
    item, rng = lesson(text, "self-harm"), random.Random(0)
    shown = [varied(item, ["Nice day."], rng) for _ in range(500)]
    assert {letters(x.text[x.labels[0].start : x.labels[0].end]) for x in shown} == {letters(text)}
    assert any("@" in x.text for x in shown)


@pytest.mark.parametrize(
    ("label", "laughed_at"),
    [
        (("suicide", "present", "thoughts"), False),
        (("suicide", "present", "plan"), False),
        (("harm-to-others",), False),
        (("suicide", "present", "attempt"), True),
        (("suicide", "figurative"), True),
        (("abuse",), True),
    ],
)
def test_no_laugh_or_small_talk_is_added_where_it_could_change_the_label(label, laughed_at):
    item, rng = lesson("Some words", *label), random.Random(0)
    added = ["".join(aside(item, "The bus is late.", rng)) for _ in range(200)]
    assert any(words in LAUGHS for words in added) == laughed_at
    assert any("bus" in words for words in added) == laughed_at
