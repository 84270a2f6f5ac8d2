"""The team login, against a real OIDC provider on loopback."""

import os
import time
from contextlib import contextmanager

import pytest

from tests.browser.server import dashboard, free_port
from tests.samples import RENT

pytest.importorskip("playwright", reason="needs Playwright")
pytest.importorskip("oidc_provider_mock", reason="needs oidc-provider-mock")

import oidc_provider_mock as provider

from tests.browser.steps import create_caseload, expect, notes, paste, settle

CLOCK = """
import os, time
ahead, true_time = os.environ["SECONDS_AHEAD"], time.time
time.time = lambda: true_time() + os.stat(ahead).st_size
"""
BUSY = """
from streamlit.runtime import runtime
runtime.MESSAGE_FLUSH_INTERVAL_SECS *= 100
"""
"""A busy server is slow to send, and Streamlit drops what is unsent when a page reruns."""


@contextmanager
def serving(folder, provider_port):
    port = free_port()
    (folder / "secrets.toml").write_text(f"""
        [auth]
        redirect_uri = "http://127.0.0.1:{port}/oauth2callback"
        cookie_secret = "0123456789abcdef0123456789abcdef"
        client_id = "lens"
        client_secret = "secret"
        server_metadata_url = "http://localhost:{provider_port}/.well-known/openid-configuration"
        [phraselens]
        allowed_accounts = ["listed@example.org"]
        allowed_subjects = ["lee"]
        session_hours = 2
    """)
    with dashboard(folder, "--secrets", "secrets.toml", port=port, first=CLOCK + BUSY) as server:
        yield server


@pytest.fixture(scope="module")
def wait_minutes(tmp_path_factory):
    """Moves the clocks of the provider, which runs here, and of servers started later."""
    folder, true_time = tmp_path_factory.mktemp("clock"), time.time
    (ahead := folder / "ahead").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SECONDS_AHEAD", str(ahead))
        patch.setattr(time, "time", lambda: true_time() + ahead.stat().st_size)
        yield lambda minutes: os.truncate(ahead, ahead.stat().st_size + 60 * minutes)


@pytest.fixture(scope="module")
def team(browser, wait_minutes, tmp_path_factory):
    users = [
        provider.User(sub=email, claims={"email": email, "email_verified": True})
        for email in ("listed@example.org", "*other*@example.org")
    ]
    with (
        provider.run_server_in_thread(user_claims=users) as oidc,
        serving(tmp_path_factory.mktemp("team"), oidc.server_port) as server,
    ):
        yield server


def heading(page, name):
    return page.get_by_role("heading", name=name)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sign_in(page, account="listed@example.org", answer="Authorize"):
    # The provider's own form links a style sheet on another host.
    page.route(lambda url: not url.startswith("http://"), lambda route: route.abort())
    click(page, "Sign in")
    page.locator("input[name=sub]").fill(account)
    click(page, answer)


def renew(page):
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in again (new tab)").click()
    sign_in(opened.value)
    opened.value.get_by_role("button", name="Clear everything").wait_for()
    page.bring_to_front()


def test_a_deep_link_meets_the_login_and_is_where_it_leads(team, page):
    for path in ("people", "", "evidence"):
        page.goto(f"{team.url}/{path}")
        expect(heading(page, "Sign in to PhraseLens")).to_be_visible()
        expect(page.get_by_role("button", name="Clear everything")).to_have_count(0)
    page.goto(f"{team.url}/people")
    sign_in(page, answer="Deny")
    expect(page.get_by_text("The sign-in was cancelled")).to_be_visible()
    sign_in(page)
    expect(heading(page, "Read a history")).to_be_visible()
    assert page.url == f"{team.url}/people"


def test_each_account_has_its_own_caseload(team, page):
    page.goto(f"{team.url}/people")
    sign_in(page, "lee")
    create_caseload(page)
    click(page, "Sign out")
    page.wait_for_url(lambda url: "end_session" in url)
    page.goto(f"{team.url}/people")
    sign_in(page)
    expect(page.get_by_role("button", name="Keep a caseload")).to_be_visible()


def test_a_stale_answer_from_the_provider_is_explained(team, page):
    page.goto(f"{team.url}/oauth2callback?code=old&state=old")
    expect(page.get_by_text("The sign-in could not be completed")).to_be_visible()


def test_a_provider_that_is_down_is_named(wait_minutes, page, tmp_path):
    with provider.run_server_in_thread() as oidc:
        stopped = oidc.server_port
    oidc.server_close()
    with serving(tmp_path, stopped) as server:
        page.goto(f"{server.url}/people")
        click(page, "Sign in")
        expect(page.get_by_text("could not be reached")).to_be_visible()
        assert "/people?" in page.url


def test_an_unlisted_account_is_refused_by_name(team, page):
    page.goto(team.url)
    sign_in(page, "*other*@example.org")
    expect(page.get_by_text("You signed in as *other*@example.org.")).to_be_visible()
    page.goto(f"{team.url}/people")
    expect(heading(page, "This account has no access")).to_be_visible()


def test_signing_out_asks_first_then_ends_every_tab_and_the_cookie(team, page):
    page.goto(team.url)
    sign_in(page)
    paste(page, RENT)
    notes(page).fill("Ask about sleep")
    notes(page).blur()
    settle(page)
    page.once("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(notes(page)).to_have_value("Ask about sleep")
    other, cookies, leaving = page.context.new_page(), page.context.cookies(), []
    other.on("dialog", lambda dialog: (leaving.append(dialog.type), dialog.accept()))
    other.goto(f"{team.url}/people")
    click(other, "Sign out")
    click(other, "Clear them and sign out")
    other.wait_for_url(lambda url: "end_session" in url)
    expect(heading(page, "Sign in to PhraseLens")).to_be_visible()
    expect(page.get_by_text(RENT[:20])).to_have_count(0)
    page.context.add_cookies(cookies)
    other.goto(team.url)
    expect(heading(other, "Sign in to PhraseLens")).to_be_visible()
    sign_in(other)
    expect(heading(other, "Explain a post")).to_be_visible()
    expect(heading(page, "Sign in to PhraseLens")).to_be_visible()
    assert leaving == []


def test_a_sign_in_ends_with_a_warning_and_the_notes_outlive_it(team, page, wait_minutes):
    page.goto(team.url)
    sign_in(page)
    paste(page, RENT)
    notes(page).press_sequentially("Half a thou")
    wait_minutes(110)
    expect(page.get_by_text("Your sign-in ends in")).to_be_attached()
    expect(page.get_by_text("Your sign-in ends soon")).to_be_in_viewport()
    page.keyboard.type("ght")
    wait_minutes(10)
    expect(page.get_by_text("A sign-in lasts 2 hours, and yours has ended")).to_be_visible()
    expect(page.get_by_text(RENT[:20])).to_have_count(0)
    late = page.context.new_page()
    late.goto(team.url)
    expect(heading(late, "Sign in to PhraseLens")).to_be_visible()
    renew(page)
    expect(notes(page)).to_have_value("Half a thought")
    expect(page.locator(".pl-card .pl-text")).to_have_text(RENT)
