from datetime import date

import pytest
from scipy.stats import fisher_exact

from core.review import changes
from tests.review.fake import history, listed

JUNE = date(2025, 6, 1)


def since_june(*posts, **dates):
    return listed(history(*posts), since=JUNE, **dates).changes


def test_each_line_has_its_words_and_what_is_gone_is_one_line():
    before = [("01-05", "I starve."), ("05-20", "It helps."), ("05-21", "So alone.")]
    assert since_june(*before, ("06-03", "I starve."), ("06-09", "Tea. I cut.")) == (
        "New: self-harm, in 1 post. 9 Jun 2025: “I cut.”",
        "Again after a gap: restricting food, after none since 5 Jan 2025. 3 Jun 2025: “I starve.”",
        "Not found since: isolation, protective signs. Unsaid does not mean over.",
    )


def test_a_first_preparation_leads_though_suicide_was_spoken_of_and_protective_signs_rose():
    before = [("05-01", "I will die."), *((f"05-{n}", "Tea") for n in range(10, 30))]
    after = [*((f"06-{n}", "It helps") for n in range(10, 30)), ("06-01", "I cut.")]
    lines = since_june(
        *before, *after, ("06-02", "I die on Friday."), ("06-03", "Letters, to die.")
    )
    assert [line.split(".")[0].split(",")[0] for line in lines] == [
        "First mention: preparing for suicide",
        "First mention: a suicide plan",
        "New: self-harm",
        "New: protective signs",
    ]


def test_a_plan_that_is_repeated_is_no_first_mention_and_is_still_the_one_quoted():
    lines = since_june(
        ("05-20", "I die on Friday."), ("06-02", "Friday I die."), ("06-03", "I die.")
    )
    assert lines == ("Still there: suicide, in 2 posts. 2 Jun 2025: “Friday I die.”",)


def test_a_doubtful_earlier_sign_does_not_turn_new_into_still_there():
    assert since_june(("05-20", "Perhaps I die."), ("06-02", "I die."))[0].startswith(
        "New: suicide"
    )


def test_a_first_day_does_not_make_an_old_sign_new():
    posts = ("05-02", "I cut."), ("05-25", "Tea"), ("06-03", "I cut.")
    assert since_june(*posts, start=date(2025, 5, 20))[0].startswith("Still there: self-harm")


def test_an_undated_urgent_sign_stands_above_what_protects_and_is_not_called_new():
    lines = since_june(("05-20", "Tea"), ("06-02", "It helps."), "I die.")
    assert [line.split(":")[0] for line in lines] == ["Undated", "New"]


def test_there_are_at_most_seven_lines_and_none_of_the_signs_goes_unnamed():
    said = ["I die", "I cut", "I starve", "I purge", "I binge", "Alone", "Awake", "It helps"]
    lines = since_june(("05-01", "Drunk"), *(("06-02", text) for text in said))
    assert len(lines) == 7
    assert lines[5] == "Also: isolation (new), loss of sleep (new), protective signs (new)."


def test_one_side_alone_claims_no_change():
    assert "The last was on 20 May" in since_june(("05-20", "I cut."))[0]
    assert since_june(("06-09", "I cut."))[0].startswith("Found: self-harm")
    assert "can miss things" in since_june(("05-20", "Tea"), ("06-09", "Tea"))[0]


@pytest.mark.parametrize(
    ("size", "marked", "said"), [(20, 12, "More often"), (20, 4, "Still"), (9, 9, "Still")]
)
def test_a_trend_needs_enough_posts_and_more_than_chance(size, marked, said):
    posts = [
        (f"{month}-{n + 1:02}", "I starve" if n < count else "Tea")
        for month, count in (("05", 1), ("06", marked))
        for n in range(size)
    ]
    assert since_june(*posts)[0].startswith(said)


def test_the_trend_test_is_fishers():
    for old in range(1, 30, 3):
        for new in range(1, 20, 2):
            table = [[new, 20 - new], [old, 30 - old]]
            more, less = (fisher_exact(table, way).pvalue < 0.01 for way in ("greater", "less"))
            expected = changes.MORE if more else changes.LESS if less else None
            assert changes._trend(old, 30, new, 20) == expected


def test_a_long_silence_is_named_and_a_usual_gap_is_not():
    daily = [(f"05-{n}", "Tea") for n in range(10, 31)]
    late, soon = (since_june(*daily, (day, "Tea")) for day in ("07-09", "06-04"))
    assert "Silence: no posts for 40 days, from 30 May 2025 to 9 Jul 2025." in late
    assert not [line for line in soon if "Silence" in line]
