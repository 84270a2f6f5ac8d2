"""Starting the dashboard as a user does."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATIENCE = 90_000
"""Milliseconds before any wait fails. It costs nothing while tests pass."""
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@dataclass
class Server:
    url: str
    port: int
    pid: int
    folder: Path
    """Its working and temporary folder, which also holds server.log."""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def dashboard(folder, *flags, port=None, plain=False, first=""):
    """``first`` is code that the server's process runs before anything else."""
    port = port or free_port()
    command = [sys.executable, "-m", "phraselens", "serve", "--port", str(port), *flags]
    if plain:
        app = ROOT / "app.py"
        command = [sys.executable, "-m", "streamlit", "run", app, f"--server.port={port}"]
    env = os.environ | {"TMPDIR": str(folder), "STREAMLIT_SERVER_HEADLESS": "true"}
    env["PHRASELENS_DATA"] = str(folder / "data")
    (folder / "sitecustomize.py").write_text(first)
    env["PYTHONPATH"] = os.pathsep.join(map(str, [folder, ROOT, ROOT / "src"]))
    with (folder / "server.log").open("w") as log:
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
    try:
        for _ in range(PATIENCE // 100):
            assert process.poll() is None, (folder / "server.log").read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield Server(f"http://127.0.0.1:{port}", port, process.pid, folder)
    finally:
        process.kill()
        process.wait()
