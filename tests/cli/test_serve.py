import os
import runpy
import sys
from pathlib import Path

import pytest

from core.reading.pipeline import find_signs
from core.serving import access

FIXTURES = Path(__file__).parents[1] / "fixtures"
SECRETS = """
[auth]
redirect_uri = "https://lens.example.org/oauth2callback"
cookie_secret = "0123456789abcdef0123456789abcdef"
client_id = "lens"
client_secret = "secret"
server_metadata_url = "http://127.0.0.1:9/.well-known/openid-configuration"
[phraselens]
allowed_accounts = ["Kim@example.org"]
"""


@pytest.fixture
def started(monkeypatch):
    """The command line that Streamlit would have got."""
    commands = []
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr(runpy, "run_module", lambda *_, **__: commands.extend(sys.argv))
    return commands


def test_no_command_serves_on_loopback(cli, started):
    assert cli()[0] == 0
    assert "--server.address=127.0.0.1" in started


def test_a_teams_own_sign_reader_takes_the_shipped_ones_place(cli, started):
    assert cli("serve", "--signs", FIXTURES / "signs-v1")[0] == 0
    assert find_signs("the rent is due").model == "signs-v1"


@pytest.mark.parametrize(("folder", "cause"), [("absent", "no model"), ("ranker-v1", "no signs")])
def test_a_folder_that_is_no_sign_reader_is_refused(cli, started, folder, cause):
    assert cause in cli("serve", "--signs", FIXTURES / folder)[2]
    assert started == []


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "", "lens.example.org"])
def test_another_address_is_refused_without_a_login(cli, started, address):
    status, _, err = cli("serve", "--address", address)
    assert (status, "needs a login" in err, started) == (2, True, [])


def test_with_a_login_the_teams_host_name_is_allowed(cli, started, tmp_path):
    (tmp_path / "s.toml").write_text(SECRETS)
    assert cli("serve", "--address", "0.0.0.0", "--secrets", tmp_path / "s.toml")[0] == 0
    assert "--server.allowedHosts=lens.example.org" in started
    assert os.environ[access.LOGIN_REQUIRED]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("client_id", "client", "client_id"),
        ("0123456789abcdef0", "", "32 random"),
        ('["Kim@example.org"]', "[]", "allowed_accounts"),
        ('["Kim@example.org"]', '"Kim@example.org"', "allowed_accounts"),
        ("/oauth2callback", "", "oauth2callback"),
        *(
            ("[phraselens]", f"[phraselens]\nsession_hours = {hours}", "session_hours")
            for hours in ("0", "nan", "true", '"8"', "721")
        ),
        ("[auth]", "[auth", "not TOML"),
    ],
)
def test_an_incomplete_login_is_refused(cli, started, tmp_path, old, new, cause):
    (tmp_path / "s.toml").write_text(SECRETS.replace(old, new))
    status, _, err = cli("serve", "--secrets", tmp_path / "s.toml")
    assert (status, cause in err, started) == (2, True, [])
