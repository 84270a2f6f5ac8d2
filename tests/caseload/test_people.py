from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.caseload.case import Case
from core.caseload.identity import post_id, post_ids
from core.caseload.workspace import Workspace, same_person, together
from core.errors import InputError
from core.histories.history import History, Post
from core.review.work import Item
from tests.review.fake import Pipeline, of_case, person

NOON = datetime(2025, 3, 1, 12, tzinfo=UTC)
LONG = "I will die. Work is too much for me and it has been for a long while now."
JUNE = ("06-01", "Tea"), ("06-02", LONG), ("06-03", "A walk")


def texts(case):
    return [post.text for post in case.history.posts]


def test_a_posts_id_is_its_words_and_its_moment_and_is_the_same_in_every_release():
    tokyo = NOON.astimezone(timezone(timedelta(hours=9))).replace(microsecond=7)
    same = [Post("café\nau lait", NOON), Post(" cafe\u0301\r\nau  lait", tokyo, "1")]
    assert {post_id(post) for post in same} == {"e3fe15aa6e0a2062"}
    others = [Post("café au lait"), Post("café", NOON), Post("café au lait", NOON + timedelta(1))]
    assert len(set(post_ids([*same, *others]))) == 5


@pytest.mark.parametrize("again", [JUNE, JUNE[2:], ()])
def test_a_full_export_and_only_the_new_posts_give_the_same_and_cost_only_the_new(again):
    case, models = person(*JUNE), Pipeline()
    of_case(case, models)
    case.join(person(*again, ("07-01", "Fresh"), name="export"))
    models.asked.clear()
    of_case(case, models)
    assert texts(case) == ["Tea", LONG, "A walk", "Fresh"]
    assert models.asked == ["Fresh"]
    assert case.name == "Ana"


def test_an_edited_post_stands_once_keeps_its_work_and_is_not_undone_by_an_older_export():
    case = person(*JUNE)
    case.on(case.ids[1]).item = Item(["I will die."], asked="Plans?")
    correction = of_case(case).posts[1].found[0].as_correction()
    case.on(case.ids[1]).correct(replace(correction, status="past"))
    for export in ([("06-02", f"{LONG} EDIT: thanks.")], JUNE):
        case.join(person(*export))
        assert texts(case) == ["Tea", f"{LONG} EDIT: thanks.", "A walk"]
        assert of_case(case).posts[1].signs[0].status == "past"
        assert case.items() == [(1, Item(["I will die."], asked="Plans?"))]
        assert case.on(case.ids[1]).wordings == [LONG]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (Post("I want to die", NOON), Post("I want to die", NOON + timedelta(1))),
        (Post("I want to die"), Post("I want to die")),
        (Post("I want to die"), Post("I want to sleep")),
        (Post("I want to die", NOON), Post("Lovely walk by the river", NOON)),
        (
            Post("I want to die", NOON.replace(hour=0), offset=timedelta(0)),
            Post("I want to sleep", NOON.replace(hour=0), offset=timedelta(0)),
        ),
    ],
)
def test_a_disclosure_is_never_taken_for_a_post_that_is_only_like_it(old, new):
    case = Case(History("Ana", (old, Post("Tea"), Post("Rain"))))
    case.join(Case(History("Ana", (new, Post("Snow")))))
    assert len(case.ids) == 5


def test_an_export_whose_dates_are_read_in_another_zone_adds_nothing_twice():
    case = person(*JUNE)
    case.on(case.ids[0]).read = True
    posts = (replace(post, date=post.date + timedelta(hours=5)) for post in case.history.posts)
    case.join(Case(History("Ana", tuple(posts))))
    assert [post.reviewed for post in of_case(case).posts] == [True, False, False]


POSTS = st.lists(st.sampled_from([*JUNE, ("06-01", "Rain"), ("07-01", "Tea"), "Tea", "Sun"]))


@given(st.lists(POSTS, max_size=4))
def test_whatever_is_added_no_text_is_lost_and_work_stays_on_its_post(exports):
    case = person("Sun", *JUNE)
    case.on(case.ids[0]).item = Item()
    for export in exports:
        case.join(other := person(*export))
        assert set(texts(other)) <= set(texts(case))
        assert [texts(case)[place] for place, _ in case.items()] == ["Sun"]


def test_posts_added_to_the_wrong_person_can_be_taken_back_without_a_trace():
    case, wrong = person(*JUNE), person(JUNE[0], ("06-02", "Ben's boots"), source="ben.csv")
    case.on(case.ids[2]).item = Item()
    case.join(wrong)
    of_case(case)
    case.take_back(next(iter(wrong.additions)))
    assert texts(case) == ["Tea", LONG, "A walk"]
    assert "Ben's boots" not in case.records
    assert case.items() == [(2, Item())]


def test_only_posts_in_common_make_two_histories_one_person():
    ana = person(*JUNE, "Thanks")
    assert same_person(person(*JUNE, *(f"Day {n}" for n in range(30)), name="export"), [ana]) is ana
    assert same_person(person(("07-01", "Boots")), [ana]) is None
    assert same_person(person("Thanks"), [ana]) is None
    assert len(together([], [person(*JUNE), person(*JUNE, name="Twin")])) == 2


def test_people_are_renamed_joined_and_deleted():
    space = Workspace()
    ana, other = space.add(person(*JUNE)), space.add(person(("07-01", "Fresh")))
    assert [summary.name for summary in space.people().values()] == ["Ana", "Ana (2)"]
    with pytest.raises(InputError, match="Someone else"):
        space.rename(other.id, " Ana ")
    space.rename(ana.id, "Mia")
    ana.notes, other.notes, other.on(other.ids[0]).item = "One", "Two", Item()
    space.join(ana.id, other.id)
    assert [(p.name, p.posts) for p in space.people().values()] == [("Mia", 4)]
    assert ana.notes == "One\nTwo"
    assert ana.items() == [(3, Item())]
    space.discard(ana.id)
    assert not space.has_work


def test_a_score_always_keeps_a_post():
    case = person("Tea")
    case.on(case.ids[0]).left_out = True
    assert not case.review().left_out
