import numpy as np

from core.ranking.marks import LONGEST_CHECKED, MOST_CHECKED, checked, marks_of
from core.ranking.result import RankerReading
from core.text.sentences import find_sentences

WORTH = {"aa": 1.0, "bb": 2.0, "no": -5.0}


def read(texts):
    return [
        RankerReading(0, sum(WORTH.get(word, 0) for word in text.split()), ()) for text in texts
    ]


def marked(text, *starts, attention=0):
    return RankerReading(attention, read([text])[0].logit, tuple((at, at + 2) for at in starts))


def test_the_sentences_that_push_hardest_are_marked_whole():
    text = "Tea was nice. I hate it all. Rain again. I give up."
    pushes = np.array([9, 0, 0, 1, 0, 3, 1, 1, -1, 0, 0, 2, 1], np.float32)
    marks = marks_of(find_sentences(text), pushes, np.repeat([-1, 0, 1, 2, 3], [1, 3, 4, 2, 3]))
    assert [text[start:end] for start, end in marks] == ["I hate it all.", "I give up."]


def test_marks_stay_only_where_deleting_them_lowers_the_logit():
    readings = {
        "aa bb": marked("aa bb", 0, 3),
        "aa bb no": marked("aa bb no", 0, 3, 6),
        "zz no": marked("zz no", 0, 3),
    }
    found = checked(readings, read)
    assert [r.marks for r in found.values()] == [((0, 2), (3, 5)), ((3, 5),), ()]
    assert [r.logit for r in found.values()] == [r.logit for r in readings.values()]


def test_only_the_heaviest_posts_of_modest_length_are_read_again():
    readings = {f"zz {n}": marked("zz", 0, attention=n) for n in range(MOST_CHECKED + 1)}
    long = "zz " * LONGEST_CHECKED
    found = checked(readings | {long: marked(long, 0, attention=99)}, read)
    assert [text for text, reading in found.items() if reading.marks] == ["zz 0", long]
