from core.serving.sign_ins import TAB_SECONDS, SignIns, seconds_left


def token(issued, account="kim"):
    return {"sub": account, "iat": issued, "nonce": f"n{issued}"}


def test_a_token_from_before_the_start_or_with_no_time_is_worth_nothing():
    sign_ins = SignIns(100.5)
    assert [bool(sign_ins.stay(token(at), "a")) for at in (99, None, 100)] == [False, False, True]


def test_signing_out_ends_that_browser_and_no_other():
    sign_ins = SignIns(0)
    mine = [token(1), token(2), token(3, "lee")]
    assert all(sign_ins.stay(claims, "a") for claims in mine)
    assert sign_ins.stay(token(4), "b")
    sign_ins.sign_out(token(2), "a")
    assert sign_ins.stay(token(5), "a")
    assert not any(sign_ins.stay(claims, place) for claims in mine for place in ("a", "b", None))
    assert sign_ins.stay(token(4), "b")


def test_a_browser_with_no_name_can_sign_out():
    sign_ins = SignIns(0)
    sign_ins.sign_out(token(1), None)
    assert (sign_ins.stay(token(1), None), bool(sign_ins.stay(token(2), None))) == (None, True)


def test_only_the_same_account_in_the_same_browser_renews_a_tab_and_only_an_open_one():
    sign_ins = SignIns(0)
    stay = sign_ins.stay(token(0), "a")
    assert seconds_left(stay, "open", 0, 100, now=30) == 70
    sign_ins.stay(token(150, "lee"), "a")
    sign_ins.stay(token(151), "b")
    assert seconds_left(stay, "open", 0, 100, now=160) == -60
    sign_ins.stay(token(170), "a")
    assert [seconds_left(stay, tab, 0, 100, now=180) for tab in ("open", "new")] == [90, -80]


def test_a_closed_tabs_work_is_forgotten():
    stay = SignIns(0).stay(token(0), "a")
    stay.work["tab"] = 10
    assert (stay.has_work(20), stay.has_work(10 + TAB_SECONDS)) == (True, False)
