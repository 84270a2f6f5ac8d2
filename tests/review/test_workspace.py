from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.caseload.workspace import Workspace
from core.histories.history import History, Post
from core.review.identity import post_id, post_ids
from tests.samples import RENT

NOON = datetime(2025, 3, 1, 12, tzinfo=UTC)
TEXTS = ("I dread every meal at home", "Tea in the garden", "A walk by the river")


def person(name, *texts):
    return History.from_texts(texts, name)


def marked(history):
    workspace = Workspace()
    (case,) = workspace.open_people("files", [history])
    case.mark(case.ids[0], "Relevant")
    return workspace, case


def test_a_posts_id_is_its_words_and_its_moment_and_is_the_same_in_every_release():
    tokyo = NOON.astimezone(timezone(timedelta(hours=9))).replace(microsecond=7)
    same = [Post("café\nau lait", NOON), Post(" cafe\u0301\r\nau  lait", tokyo, "1")]
    assert {post_id(post) for post in same} == {"e3fe15aa6e0a2062"}
    others = [Post("café au lait"), Post("café", NOON), Post("café au lait", NOON + timedelta(1))]
    assert len(set(post_ids([*same, *others]))) == 5


def test_a_newer_export_under_another_name_keeps_the_work():
    workspace, case = marked(person("posts", *TEXTS))
    case.left_out.add(case.ids[1])
    both = [person("ben", "New boots"), person("ana", "Snow", *reversed(TEXTS))]
    ben, ana = workspace.open_people("files", both)
    assert (ana is case, ben.has_work) == (True, False)
    assert (ana.review().marks, ana.review().left_out) == ({3: "Relevant"}, {2})


@pytest.mark.parametrize(
    "other", [person("posts", "New boots", "We won"), person("ben", "Thanks", "We won", "Boots")]
)
def test_someone_else_gets_none_of_it_for_a_name_or_a_stock_phrase(other):
    workspace, case = marked(person("posts", "Thanks"))
    new, kept = workspace.open_people("files", [other])
    assert (new.has_work, kept is case, kept.closed) == (False, True, True)
    assert workspace.open_people("files", [case.history]) == [case]
    assert not case.closed


def test_a_mark_follows_a_date_that_is_read_anew_but_not_a_like_post_of_another_day():
    rest = (Post(TEXTS[1], NOON), Post(TEXTS[2], NOON))
    later = NOON + timedelta(30)
    workspace, case = marked(History("ana", (Post(TEXTS[0], NOON), *rest)))
    workspace.open_people("files", [History("ana", (*rest, Post(TEXTS[0], later)))])
    assert case.review().marks == {2: "Relevant"}
    workspace.open_people("files", [History("ana", (*rest, Post(f"{TEXTS[0]} now", NOON)))])
    assert (case.review().marks, case.review().earlier) == ({}, ((TEXTS[0], "Relevant"),))


def test_a_score_always_keeps_a_post():
    workspace, case = marked(person("ana", *TEXTS[:2]))
    case.left_out.add(case.ids[0])
    workspace.open_people("files", [person("ana", TEXTS[0])])
    assert not case.review().left_out


@given(st.lists(st.lists(st.lists(st.sampled_from([*TEXTS, RENT]), max_size=4), max_size=3)))
def test_whatever_is_opened_a_mark_stays_on_its_text_until_it_is_discarded(steps):
    workspace, case = marked(person("0", *TEXTS))
    for people in steps:
        workspace.open_people("files", [person(str(n), *texts) for n, texts in enumerate(people)])
        review = workspace.cases[case.id].review()
        still = [(case.history.posts[index].text, mark) for index, mark in review.marks.items()]
        assert [*still, *review.earlier] == [(TEXTS[0], "Relevant")]
    workspace.discard(case.id)
    assert not workspace.has_work
