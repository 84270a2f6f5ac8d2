"""phraselens serve: start the dashboard."""

import argparse
import os
import runpy
import sys
import tomllib
from pathlib import Path

from ..errors import InputError
from ..registry import catalogue
from ..registry.kinds import Role
from ..registry.load import load
from ..serving import access

APP = Path(__file__).resolve().parents[2] / "app.py"


def serve(args: argparse.Namespace) -> None:
    """Run Streamlit in this process, so that Ctrl-C reaches it on every system."""
    flags = [f"--server.address={args.address}", f"--server.port={args.port}"]
    hosts = ["127.0.0.1", "localhost", args.address]
    if args.secrets:
        try:
            host = access.check_login(tomllib.loads(args.secrets.read_text(encoding="utf-8")))
        except (tomllib.TOMLDecodeError, UnicodeError) as error:
            raise InputError(f"{args.secrets} is not TOML in UTF-8: {error}") from None
        hosts.append(host)
        flags += [f"--secrets.files={args.secrets.resolve()}", f"--browser.serverAddress={host}"]
        os.environ[access.LOGIN_REQUIRED] = "1"
    elif not access.is_loopback(args.address):
        raise InputError(
            f"Other machines could reach {args.address}, so it needs a login. "
            "Give --secrets FILE with an OIDC provider and the allowed accounts."
        )
    flags += [f"--server.allowedHosts={host}" for host in dict.fromkeys(hosts)]
    own = {Role.STRESS: args.model, Role.RANKER: args.ranker, Role.SIGNS: [args.signs]}
    for role, folders in own.items():
        for folder in filter(None, folders):
            catalogue.offer(folder, role)
            load(folder, role)  # a damaged folder or a missing library stops us here, not a page
    sys.argv[1:] = ["run", str(APP), *flags]
    runpy.run_module("streamlit", run_name="__main__")
