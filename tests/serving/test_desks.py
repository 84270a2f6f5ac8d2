from types import SimpleNamespace

import pytest

from core.serving.desks import (
    BROWSER_SECONDS,
    CLOSED_SECONDS,
    RESTING_SECONDS,
    SILENT_SECONDS,
    Desks,
)
from core.serving.sign_ins import Stay

KIM = Stay("kim")


def gone(_):
    return False


def sweep(desks, passed, connected=gone):
    return desks.sweep(connected, passed, lambda desk: desk.states.pop("caseload", None))


@pytest.fixture
def desks():
    return Desks()


@pytest.fixture
def desk(desks):
    desk = desks.open("laptop", KIM, "first")
    desk.states, desk.seen = {"notes": SimpleNamespace(has_work=True), "caseload": "key"}, 0
    return desk


def test_a_reloaded_tab_gets_its_desk_back_and_the_old_session_ends(desks, desk):
    assert desks.open("laptop", KIM, "second", desk.id, reloaded=True) is desk
    assert sweep(desks, 1, "second".__eq__) == ["first"]


def test_a_duplicated_tab_does_not_take_a_desk_that_is_in_use(desks, desk):
    assert desks.open("laptop", KIM, "second", desk.id).states == {}


def test_a_tab_that_comes_back_from_another_site_gets_its_desk(desks, desk):
    desks.look(gone)
    assert desks.open("laptop", KIM, "second", desk.id) is desk


@pytest.mark.parametrize("who", [("phone", KIM), ("laptop", Stay("lee")), ("laptop", None)])
def test_the_id_alone_opens_no_desk(desks, desk, who):
    assert desks.open(*who, "second", desk.id, reloaded=True).states == {}


def test_a_closed_tabs_desk_is_emptied_when_its_time_is_up(desks, desk):
    desks.close(desk.load)
    assert sweep(desks, CLOSED_SECONDS - 1) == []
    assert sweep(desks, 1) == ["first"]
    assert desk.states == {}


def test_a_silent_tab_keeps_its_work_and_loses_its_session_and_its_key(desks, desk):
    assert sweep(desks, RESTING_SECONDS) == ["first"]
    assert sweep(desks, 7 * SILENT_SECONDS) == []
    assert list(desks.open("laptop", KIM, "second", desk.id).states) == ["notes"]
    assert sweep(desks, 1, "second".__eq__) == []


@pytest.mark.parametrize(("work", "seconds"), [(False, SILENT_SECONDS), (True, BROWSER_SECONDS)])
def test_a_silent_tabs_desk_is_emptied_in_the_end(desks, desk, work, seconds):
    desk.states["notes"].has_work = work
    sweep(desks, seconds)
    assert desk.states == {}


def test_a_farewell_that_comes_after_a_reload_closes_nothing(desks, desk):
    before = desk.load
    desks.open("laptop", KIM, "second", desk.id, reloaded=True)
    desks.close(before)
    sweep(desks, CLOSED_SECONDS)
    assert "notes" in desk.states


def test_a_page_that_the_back_button_revives_is_no_longer_closed(desks, desk):
    desks.close(desk.load)
    sweep(desks, 1)
    sweep(desks, 1, bool)
    sweep(desks, CLOSED_SECONDS)
    assert "notes" in desk.states


def test_the_servers_own_sleep_counts_towards_locking_and_empties_no_desk(desks, desk):
    assert sweep(desks, 5) == []  # it was last seen in 1970
    assert desk.away > BROWSER_SECONDS


def test_an_open_tabs_desk_is_never_emptied(desks, desk):
    assert sweep(desks, BROWSER_SECONDS, bool) == []


def test_signing_out_empties_a_silent_tabs_desk_at_once(desks):
    desks.open("laptop", Stay("kim", ended=True), "first")
    assert sweep(desks, 1) == ["first"]
