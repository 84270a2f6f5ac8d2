import pytest

from core.serving import access
from core.serving.sign_ins import SignIns

LISTED = {"allowed_accounts": ["Kim@example.org"], "allowed_subjects": ["1234", "clinic/lee"]}


@pytest.mark.parametrize(
    ("claims", "allowed"),
    [
        ({"email": "kim@EXAMPLE.org", "email_verified": True}, True),
        ({"email": "kim@example.org", "email_verified": "true"}, True),
        ({"email": "kim@example.org"}, False),
        ({"email": "kim@example.org", "email_verified": False}, False),
        ({"email": "kim@example.org", "email_verified": "false"}, False),
        ({"email": "\u212aim@example.org", "email_verified": True}, False),
        ({"email": "im@example.org", "email_verified": True}, False),
        ({"sub": "kim@example.org"}, False),
        ({"sub": "1234"}, True),
        ({"sub": "1234", "tid": "elsewhere"}, False),
        ({"sub": "pairwise", "oid": "lee", "tid": "clinic"}, True),
        ({"sub": "pairwise", "oid": "lee", "tid": "elsewhere", "email": "kim@example.org"}, False),
        ({}, False),
    ],
)
def test_only_a_verified_address_or_a_listed_subject_is_let_in(claims, allowed):
    assert (access.refusal(claims, {"phraselens": LISTED}) is None) is allowed


def test_a_refusal_says_what_to_add_to_the_list():
    claims = {"email": "kim@example.org", "oid": "kim", "tid": "clinic"}
    assert "add clinic/kim to allowed_subjects" in access.refusal(claims, {"phraselens": LISTED})


def sign_in(sign_ins, now, browser="laptop", account="kim"):
    """The provider backdates its token, as Microsoft Entra does."""
    claims = {"sub": account, "nonce": f"{account}-{browser}-{now}", "iat": now - 300}
    sign_ins.begin(claims["nonce"], now)
    return claims, sign_ins.stay(claims, browser)


def test_a_backdated_token_gets_in_at_once_and_for_the_whole_time():
    claims, stay = sign_in(SignIns(), now=1000)
    assert stay.seconds_left("tab", claims["nonce"], lifetime=60, now=1000) == 60


def test_no_sign_in_outlives_a_restart():
    claims, _ = sign_in(SignIns(), now=1000)
    assert SignIns().stay(claims, "laptop") is None
    assert not SignIns().knows(claims)


def test_signing_out_ends_every_token_of_that_browser_and_no_other():
    sign_ins = SignIns()
    first, second, other = (
        sign_in(sign_ins, now, browser)[0]
        for now, browser in ((1, "laptop"), (2, "laptop"), (3, "phone"))
    )
    sign_ins.sign_out(second, "laptop")
    assert sign_ins.stay(first, "laptop") is None
    assert sign_ins.stay(second, "another browser") is None
    assert sign_ins.stay(other, "phone")
    assert sign_in(sign_ins, now=4)[1]


def test_signing_in_again_renews_only_the_tabs_that_were_let_in():
    sign_ins = SignIns()
    claims, stay = sign_in(sign_ins, now=0)
    stay.seconds_left("open", claims["nonce"], lifetime=100, now=10)
    sign_in(sign_ins, now=150)
    assert stay.seconds_left("open", claims["nonce"], lifetime=100, now=160) == 90
    assert stay.seconds_left("late", claims["nonce"], lifetime=100, now=160) < 0


def test_another_account_in_the_same_browser_renews_nothing():
    sign_ins = SignIns()
    claims, stay = sign_in(sign_ins, now=0)
    stay.seconds_left("open", claims["nonce"], lifetime=100, now=10)
    sign_in(sign_ins, now=150, account="lee")
    assert stay.seconds_left("open", claims["nonce"], lifetime=100, now=160) < 0


def test_a_browser_with_no_name_can_sign_out():
    sign_ins = SignIns()
    claims, _ = sign_in(sign_ins, now=0, browser=None)
    sign_ins.sign_out(claims, None)
    assert sign_ins.stay(claims, None) is None
