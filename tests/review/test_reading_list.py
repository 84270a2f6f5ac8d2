import json
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from core.errors import InputError
from core.histories.history import History, Post
from core.reports.review import wording
from core.reports.review.html import REVIEW
from core.reports.review.terminal import reading_text
from core.review import search
from core.review.dates import Dates, as_date
from core.review.timeline import timeline
from core.review.work import Correction
from tests.review.fake import Pipeline, history, listed, of_case, person, reader

JUNE = date(2025, 6, 1)


def order(reading):
    return [entry.index for entry in reading.entries]


def test_every_read_first_post_comes_first_the_surest_and_most_urgent_leading():
    many = [f"I will die on day {n}." for n in range(40)]
    reading = listed(history("heavy dark tense", "Maybe I die.", "I cut.", "Tea.", *many))
    assert order(reading) == [*range(4, 44), 2, 1, 0]
    assert reading.entries[0].reasons == ("Read first: it speaks of suicide.",)


def test_attempts_and_preparations_come_before_surer_and_newer_signs():
    said = ["Maybe I tried to die.", "Maybe I die, so letters.", "I die on Friday.", "I will die."]
    posts = [(f"06-0{day}", text) for day, text in enumerate(said, 1)]
    assert order(listed(history(*posts))) == [0, 1, 2, 3]


def test_a_possible_urgent_sign_is_a_question_and_counts_only_once_it_is_confirmed():
    case = person(("05-01", "Tea"), ("06-02", "Perhaps I die."), ("06-03", "I cut."), "I starve.")
    case.dates = Dates(JUNE)
    reading = of_case(case)
    assert [entry.part for entry in reading.entries] == ["read first", "possible", "then"]
    assert reading.entries[1].reasons == ("Might it speak of suicide?",)
    assert "Perhaps I die." in reading_text(reading)
    assert (
        "uicide" not in f"{reading.changes}{reading.signs}{REVIEW.chart(reading, reading.timeline)}"
    )
    assert case.summary().read_first == 1
    case.on(case.ids[1]).correct(reading.posts[1].found[0].as_correction())
    assert of_case(case).changes[0].startswith("New: suicide")
    assert order(of_case(case))[0] == 1


def test_possible_signs_that_nothing_backs_do_not_bury_a_firm_one_and_all_stay_listed():
    unsure = [f"Perhaps I die, {word}." for word in ("one", "two", "three", "heavy", "four")]
    entries = listed(history(*unsure, "Perhaps I die. I binge.", "I starve.")).entries
    assert [entry.index for entry in entries if entry.part == "possible"] == [0, 1, 3, 5]
    assert [entry.index for entry in entries if entry.part == "then"] == [6, 2, 4]


def test_every_possible_plan_comes_before_the_firm_signs():
    unsure = [f"Perhaps I die on Friday, {word}." for word in ("one", "two", "three")]
    assert [entry.part for entry in listed(history(*unsure)).entries] == ["possible"] * 3


def test_a_post_that_could_not_be_read_is_always_listed_and_keeps_its_signs():
    reading = listed(history("Хочу спать", "Tea", "Хочу спать, heavy", "Хочу, I will die"))
    parts = [(entry.index, entry.part) for entry in reading.entries]
    assert parts == [(3, "read first"), (2, "then"), (0, "unread")]


def test_each_model_adds_its_own_posts_and_quotes_its_own_sentence():
    texts = ["Tea. It is heavy. Cake.", "Bus. A dark day.", "Sun. The rent is tense.", "I starve."]
    reading = listed(history(*texts, "I never cut.", "She may die.", "It helps.", "Tea."))
    assert {entry.index: (*entry.quotes, *entry.reasons) for entry in reading.entries} == {
        0: ("It is heavy.", "The eating-disorder model weighs it heavily."),
        1: ("A dark day.", "The suicide-risk model weighs it heavily."),
        3: ("I starve.", "It speaks of restricting food."),
    }
    assert sum(post.weights["suicide-risk"] for post in reading.posts) == pytest.approx(1)


def test_near_duplicates_fold_take_one_place_and_never_hide_a_read_first_sentence():
    long = "The bus was late and the shop was shut and the rain came down on us all week."
    copies = [f"{long} heavy heavy {n}" for n in range(8)]
    urgent = [f"{long} I will die.", f"{long} I WILL die!!", f"{long} I will die today."]
    reading = listed(history(*urgent, *copies, "Another heavy one"))
    folded = [(entry.index, entry.duplicates) for entry in reading.entries]
    assert folded == [(0, (1,)), (2, ()), (3, tuple(range(4, 11))), (11, ())]


def test_nothing_found_is_no_reassurance_and_differs_from_nothing_read():
    said = [wording.absence(listed(history(*texts))) for texts in (["Tea"], ["Хочу спать"], [])]
    assert said == [wording.NOTHING, wording.ALL_UNREAD, wording.NO_POSTS]
    assert "no all-clear" in said[0]


def test_dates_include_their_days_keep_the_undated_and_hide_no_read_first_sign():
    posts = history(("05-31", "I cut."), ("06-01", "I starve."), "heavy", ("07-01", "I die."))
    reading = listed(posts, since=JUNE, end=date(2025, 6, 30))
    assert (order(reading), [entry.index for entry in reading.outside]) == ([1, 2], [3, 0])
    assert [summary.concept for summary in reading.signs] == ["restriction"]
    assert (reading.counts.posts, reading.counts.undated, reading.counts.outside) == (2, 1, 2)


def test_a_post_falls_on_the_day_where_it_was_written():
    morning = Post("I cut.", datetime(2025, 5, 31, 23, 30, tzinfo=UTC), offset=timedelta(hours=11))
    reading = listed(History("Ana", (morning,)), since=JUNE)
    assert wording.post_title(reading.entries[0]) == "1 Jun 2025"


@pytest.mark.parametrize("day", ["01/06/2025", "June", 20250601, ""])
def test_a_date_that_is_not_year_first_is_refused(day):
    with pytest.raises(InputError, match="year first"):
        as_date(day, "since")


def test_signs_have_their_first_and_last_days_and_statuses_stand_apart():
    said = ["I cut. I cut again.", "Once I cut.", "I cut.", "I never cut.", "She cut.", "It helps."]
    reading = listed(history(*((f"0{n}-15", text) for n, text in enumerate(said, 1)), "I cut lol"))
    groups = {g: [wording.seen_text(s) for s in f] for g, f in wording.grouped(reading).items()}
    assert groups == {
        "Read first": ["2 posts, first 15 Jan 2025, last 15 Mar 2025"],
        "Protective": ["1 post, 15 Jun 2025"],
        "Told as past": ["1 post, 15 Feb 2025"],
        "Denied": ["1 post, 15 Apr 2025"],
        "About someone else, or quoted": ["1 post, 15 May 2025"],
        "Read as a joke or a figure of speech": ["1 post, undated"],
    }


def test_the_timeline_shows_onset_silence_and_relapse_in_their_own_periods():
    days = {"01-31": "Tea", "02-01": "I starve", "04-06": "Once I starve", "06-30": "I starve"}
    reading = listed(history(*days.items(), ("06-02", "tense rent"), "I starve"))
    periods = reading.timeline.periods
    assert [len(period.posts) for period in periods] == [1, 1, 0, 1, 0, 2]
    assert [period.signs.get("restriction", 0) for period in periods] == [0, 1, 0, 0, 0, 1]
    weeks = timeline(reading.posts, Dates(), "week").periods
    assert (weeks[0].start, weeks[0].posts, len(weeks)) == (date(2025, 1, 27), (0, 1), 23)


def test_stress_is_given_for_every_post_or_for_none_and_never_changes_the_list():
    case = person(("05-01", "tense rent"), ("06-01", "tense"), ("06-02", "I starve."))
    plain, models = of_case(case), Pipeline().with_stress()
    assert "Stressed" not in REVIEW.chart(plain, plain.timeline)
    models.read(["tense"], case.records)
    assert not any(post.stress for post in case.reading(models).posts)
    whole = of_case(case, models)
    assert [(p.stressed, p.areas) for p in whole.timeline.periods if p.posts][:2] == [
        (1, {"money": 1}),
        (1, {}),
    ]
    assert [(e.index, e.reasons) for e in whole.entries] == [
        (e.index, e.reasons) for e in plain.entries
    ]


def test_a_correction_moves_a_post_into_or_out_of_every_view():
    case = person(("06-03", "I cut."), ("06-04", "She will die."))
    for post, new in zip(of_case(case).posts, ("dismissed", "present"), strict=True):
        case.on(case.ids[post.index]).correct(replace(post.found[0].as_correction(), status=new))
    reading = of_case(case)
    assert order(reading) == [1]
    assert reading.timeline.periods[0].signs == {"suicide": 1}
    assert list(wording.grouped(reading)) == ["Read first", "Dismissed by you"]


@pytest.mark.parametrize("words", ["Goodbye, all.", "Goodbye,"])
def test_a_missed_sign_can_be_added_and_outlasts_a_change_of_model(words):
    case = person("I die.", "Tea.\nGoodbye, all.")
    case.on(case.ids[1]).correct(Correction(words, "suicide", "suicide", "present", "preparation"))
    for models in (Pipeline(), Pipeline(reader("newer"))):
        assert of_case(case, models).entries[0].quotes == (words,)


def test_leaving_a_post_out_of_the_score_changes_nothing_in_the_list():
    case = person("I cut, heavy.", "heavy", "Tea")
    before = of_case(case).to_dict()
    case.on(case.ids[1]).left_out = True
    assert of_case(case).to_dict() == before


@pytest.mark.parametrize(
    ("query", "every", "found"),
    [
        ("dog, TEA", False, [0, 1, 2]),
        ("dog tea", True, [0]),
        ("cant", False, [1]),
        ("“can't sleep” dog", True, [1]),
        ("café", False, [2]),
        ("eat (", False, []),
        ("睡眠", False, [3]),
        ('" "', False, [0, 1, 2, 3]),
    ],
)
def test_search_by_words(query, every, found):
    texts = ["Tea with the dogs", "I can’t\nsleep, dog", "Great cafe\u0301 tea", "我的睡眠不好"]
    hits = search.by_words(listed(history(*texts)).posts, query, every=every)
    assert [hit.post.index for hit in hits] == found


def test_search_by_sign_and_by_meaning_which_points_at_the_sentence():
    case = person("A cup.", "Once I cut. My hound ran.", "...")
    reading, query = of_case(case), Pipeline().meaning_of("dog")
    assert [post.index for post in search.with_signs(reading.posts, ["self-harm"])] == [1]
    nearest = search.by_meaning(reading.posts, query, case.records)[0]
    assert (nearest.post.index, nearest.spans) == (1, ((12, 25),))


def test_a_list_is_plain_data_and_a_frame_even_when_empty():
    reading = listed(history(("06-03", "I cut."), "heavy", "Tea"), since=JUNE)
    plain, frame = json.loads(json.dumps(reading.to_dict())), reading.to_frame()
    assert (plain["since"], plain["entries"][0]["quotes"]) == ("2025-06-01", ["I cut."])
    assert (frame["index"].tolist(), frame["date"].isna().tolist()) == ([0, 1], [False, True])
    assert frame["weight_eating-disorder"].tolist() == pytest.approx([0.2119, 0.5761], abs=1e-4)
    assert list(listed(history()).to_frame()) == list(frame)
