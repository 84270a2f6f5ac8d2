import gc
import json
import threading
import weakref
from datetime import date

import pytest
from scipy.stats import fisher_exact

from core.caseload.case import Case
from core.caseload.overview import glance
from core.errors import InputError
from core.reports.review import wording
from core.review import changes, read, search, stress
from core.review.assemble import assemble
from core.review.background import Job, Queue
from core.review.corrections import Correction, name_of
from core.review.dates import Dates, as_date
from core.review.timeline import timeline
from tests.review.fake import Readers, found_in, history, listed, of_case

JUNE = date(2025, 6, 1)


def order(reading):
    return [entry.index for entry in reading.entries]


def test_every_read_first_post_comes_first_the_surest_and_most_urgent_leading():
    many = [f"I will die on day {n}." for n in range(40)]
    reading = listed(history("heavy dark tense", "Maybe I die.", "I cut.", "Tea.", *many))
    assert order(reading) == [*range(4, 44), 2, 1, 0]
    assert reading.entries[0].reasons == ("Read first: it speaks of suicide.",)


def test_each_model_adds_its_own_posts_and_quotes_its_own_sentence():
    texts = ["Tea. It is heavy. Cake.", "Bus. A dark day.", "Sun. The rent is tense.", "I starve."]
    reading = listed(history(*texts, "I never cut.", "She may die.", "It helps.", "Tea."))
    assert {entry.index: (*entry.quotes, *entry.reasons) for entry in reading.entries} == {
        0: ("It is heavy.", "The eating-disorder model weighs it heavily."),
        1: ("A dark day.", "The suicide-risk model weighs it heavily."),
        2: ("The rent is tense.", "It is among the most stressed, about money."),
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
    seen = glance(Case(posts, "", dates=reading.dates), found_in(posts))
    assert (seen.posts, seen.read_first, seen.outside, seen.last_post) == (2, 0, 2, JUNE)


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
    assert (periods[-1].stressed, periods[-1].areas) == (1, {"money": 1})
    weeks = timeline(reading.posts, Dates(), "week").periods
    assert (weeks[0].start, weeks[0].posts, len(weeks)) == (date(2025, 1, 27), (0, 1), 23)


def test_a_few_posts_give_what_is_new_back_and_gone_but_no_trend():
    before = [("01-05", "I starve."), ("05-20", "It helps.")]
    reading = listed(history(*before, ("06-03", "I starve."), ("06-09", "I cut.")), since=JUNE)
    assert reading.changes == (
        "2 posts since 1 Jun 2025, and 2 before.",
        "New: self-harm, first on 9 Jun 2025.",
        "Back: restricting food, on 3 Jun 2025, after none since 5 Jan 2025.",
        "Not found since: protective signs, last on 20 May 2025.",
        "Unsaid does not mean over.",
        "These are too few posts to show a trend.",
    )
    assert "last was on 20 May" in listed(history(*before), since=JUNE).changes[0]
    assert "nothing can be compared" in listed(history(("06-09", "I cut.")), since=JUNE).changes[1]


@pytest.mark.parametrize(
    ("size", "marked", "said"), [(20, 12, "More often"), (20, 4, "Still"), (9, 9, "Still")]
)
def test_a_trend_needs_enough_posts_and_more_than_chance(size, marked, said):
    posts = [
        (f"{month}-{n + 1:02}", "I starve" if n < count else "Tea")
        for month, count in (("05", 1), ("06", marked))
        for n in range(size)
    ]
    assert listed(history(*posts), since=JUNE).changes[1].startswith(said)


def test_the_trend_test_is_fishers():
    for old in range(1, 30, 3):
        for new in range(1, 20, 2):
            table = [[new, 20 - new], [old, 30 - old]]
            more, less = (fisher_exact(table, way).pvalue < 0.01 for way in ("greater", "less"))
            expected = changes.MORE if more else changes.LESS if less else None
            assert changes._trend(old, 30, new, 20) == expected


def test_a_long_silence_is_named_and_a_usual_gap_is_not():
    daily = [(f"05-{n}", "Tea") for n in range(10, 31)]
    late, soon = (listed(history(*daily, (day, "Tea")), since=JUNE) for day in ("07-09", "06-04"))
    assert "Silence: no posts for 40 days, from 30 May 2025 to 9 Jul 2025." in late.changes
    assert not [line for line in soon.changes if "Silence" in line]


def test_a_correction_moves_a_post_into_or_out_of_every_view():
    case = Case(history(("06-03", "I cut."), ("06-04", "She will die.")), "")
    for post, new in zip(of_case(case).posts, ("dismissed", "present"), strict=True):
        sign = post.signs[0]
        case.correct(case.ids[post.index], name_of(sign), Correction(sign.concept, new))
    reading = of_case(case)
    assert (order(reading), reading.timeline.periods[0].signs) == ([1], {"suicide": 1})
    assert list(wording.grouped(reading)) == ["Read first", "Dismissed by you"]
    assert glance(case, found_in(case.history)).last_read_first == date(2025, 6, 4)


def test_a_left_out_post_loses_its_weight_and_keeps_its_signs():
    case = Case(history("I cut, heavy.", "heavy tense", "Tea", "Bus"), "")
    case.left_out |= set(case.ids[:2])
    assert [(entry.index, entry.weights) for entry in of_case(case).entries] == [(0, {})]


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
    posts = history("A cup.", "Once I cut. My hound ran.", "...")
    reading, query = listed(posts), Readers().meaning_of("dog")
    assert [post.index for post in search.with_signs(reading.posts, ["self-harm"])] == [1]
    nearest = search.by_meaning(reading.posts, query, found_in(posts))[0]
    assert (nearest.post.index, nearest.spans) == (1, ((12, 25),))


def test_the_newest_are_read_first_and_once_and_stress_is_rationed(monkeypatch):
    monkeypatch.setattr(read, "FIRST_STEP", 1)
    monkeypatch.setattr(stress, "ALWAYS", 12)
    posts = history(("03-01", "Rain"), ("05-01", "Sun"), "Sun", ("01-01", "tense tense"))
    readers = Readers()
    findings = readers.no_findings()
    steps = read.read_into(findings, posts, readers)
    next(steps)
    early = assemble(posts, findings, Dates())
    assert ([p.waiting for p in early.posts], wording.absence(early)) == ([1, 0, 0, 1], None)
    assert list(steps)[-1] == 1
    assert sorted(readers.asked) == ["Rain", "Sun", "tense tense"]
    assert readers.stress.asked == ["tense tense"]
    assert "lower bounds" in wording.stress_text(assemble(posts, findings, Dates()))
    list(read.read_into(findings, posts, readers, all_stress=True))
    assert (len(readers.asked), len(readers.stress.asked)) == (3, 3)


def test_the_queue_hands_over_a_failure_goes_on_and_stops_when_it_is_dropped(monkeypatch):
    monkeypatch.setattr(read, "FIRST_STEP", 1)
    readers, before = Readers(), set(threading.enumerate())
    queue = Queue(readers)
    jobs = [Job(history(text), readers.no_findings()) for text in ("Tea", "I cut.")]
    jobs[0].findings = None
    queue.work_on(jobs)
    queue.wait(lambda: jobs[1].done, 10)
    assert (type(jobs[0].error), list(jobs[1].findings.posts)) == (AttributeError, ["I cut."])

    go, usual = threading.Event(), readers.read
    readers.read = lambda texts: go.wait(10) and usual(texts)
    queue.work_on([job := Job(history("One", "Two"), readers.no_findings())])
    gone = weakref.ref(queue)
    del queue
    gc.collect()
    go.set()
    for thread in set(threading.enumerate()) - before:
        if "_work" in thread.name:
            thread.join(10)
    assert (gone(), job.done, "One" in job.findings.posts) == (None, False, False)


def test_a_list_is_plain_data_and_a_frame_even_when_empty():
    reading = listed(history(("06-03", "I cut."), "heavy", "Tea"), since=JUNE)
    plain, frame = json.loads(json.dumps(reading.to_dict())), reading.to_frame()
    assert (plain["since"], plain["entries"][0]["quotes"]) == ("2025-06-01", ["I cut."])
    assert (frame["index"].tolist(), frame["date"].isna().tolist()) == ([0, 1], [False, True])
    assert frame["weight_eating-disorder"].tolist() == pytest.approx([0.2119, 0.5761], abs=1e-4)
    assert list(listed(history()).to_frame()) == list(frame)
