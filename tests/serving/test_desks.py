import pytest

from core.serving.desks import Desks
from core.serving.sign_ins import Stay

KIM = Stay("kim")


def gone(_):
    return False


@pytest.fixture
def desks():
    return Desks()


@pytest.fixture
def desk(desks):
    desk = desks.open("laptop", KIM, "first")
    desk.states["notes"], desk.seen = "Ask about sleep", 0
    return desk


def test_a_reloaded_tab_gets_its_desk_back_and_the_old_session_ends(desks, desk):
    assert desks.open("laptop", KIM, "second", desk.id, reloaded=True) is desk
    assert desks.sweep("second".__eq__, passed=1, kept=100) == ["first"]


def test_a_duplicated_tab_does_not_take_a_desk_that_is_in_use(desks, desk):
    assert desks.open("laptop", KIM, "second", desk.id).states == {}


def test_a_tab_that_comes_back_from_another_site_gets_its_desk(desks, desk):
    desks.look(gone)
    assert desks.open("laptop", KIM, "second", desk.id) is desk


@pytest.mark.parametrize("who", [("phone", KIM), ("laptop", Stay("lee")), ("laptop", None)])
def test_the_id_alone_opens_no_desk(desks, desk, who):
    assert desks.open(*who, "second", desk.id, reloaded=True).states == {}


def test_a_closed_tabs_desk_is_emptied_when_its_time_is_up(desks, desk):
    assert desks.sweep(gone, passed=99, kept=100) == []
    assert desks.sweep(gone, passed=1, kept=100) == ["first"]
    assert desk.states == {}


def test_time_asleep_counts_towards_locking_and_empties_no_desk(desks, desk):
    assert desks.sweep(gone, passed=5, kept=100) == []  # it was last seen in 1970
    assert desk.away > 100


def test_an_open_tabs_desk_is_never_emptied(desks, desk):
    assert desks.sweep(bool, passed=1000, kept=100) == []


def test_signing_out_empties_a_closed_tabs_desk_at_once(desks):
    desks.open("laptop", Stay("kim", ended=True), "first")
    assert desks.sweep(gone, passed=1, kept=100) == ["first"]
