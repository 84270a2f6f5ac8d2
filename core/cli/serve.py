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
from .options import Commands, positive

APP = Path(__file__).resolve().parents[2] / "app.py"


def register(commands: Commands) -> None:
    """Add the command."""
    parser = commands.add_parser("serve", help="start the dashboard")
    parser.add_argument("--port", type=positive, default=8501, help="default: %(default)s")
    parser.add_argument("--address", default="127.0.0.1", help="any other needs --secrets")
    parser.add_argument("--secrets", type=Path, metavar="FILE", help="turns on the OIDC login")
    for flag in ("model", "ranker"):
        parser.add_argument(
            f"--{flag}",
            type=Path,
            action="append",
            default=[],
            metavar="FOLDER",
            help=f"offer a {flag} of your own too; can be repeated",
        )
    parser.add_argument("--signs", type=Path, metavar="FOLDER", help="use your own sign reader")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Run Streamlit in this process, so that Ctrl-C reaches it on every system."""
    if args.port > 65535:
        raise InputError("A port is at most 65535.")
    flags = [f"--server.address={args.address}", f"--server.port={args.port}"]
    hosts = ["127.0.0.1", "localhost", args.address]
    if args.secrets:
        host = access.check_login(_read_secrets(args.secrets))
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
            catalogue.offer([folder], role)
            load(folder, role)  # a damaged folder or a missing library stops us here, not a page
    sys.argv[1:] = ["run", str(APP), *flags]
    runpy.run_module("streamlit", run_name="__main__")


def _read_secrets(path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8"))
    except ValueError as error:
        raise InputError(f"{path} is not TOML in UTF-8: {error}") from None
