"""What the server does around the pages, however it was started."""

import asyncio
import gc
import threading
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from streamlit import net_util, runtime

from core.serving.desks import DESKS
from pages.widgets.shared.sign_in_routes import SignInRoutes

MIDDLEWARE = [Middleware(SignInRoutes)]
SWEEP_SECONDS = 5


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """From the server's start to its end."""
    # A connection from another site would have Streamlit ask an outside service for our address.
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
    _announce()
    sweeping = asyncio.create_task(_sweep())
    yield
    sweeping.cancel()


def _announce() -> None:
    """In place of Streamlit's own welcome, which can look this machine's address up too."""
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    address = st.get_option("server.address")
    host = "127.0.0.1" if address == "127.0.0.1" else st.get_option("browser.serverAddress")
    path = st.get_option("server.baseUrlPath").strip("/")
    url = f"{scheme}://{host}:{st.get_option('server.port')}/{path}"
    print(f"\n  PhraseLens is at {url}\n  Press Ctrl-C to stop it.\n", flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


async def _sweep() -> None:
    """Drop what closed tabs hold. Streamlit alone would wait until some other tab closes."""
    server = runtime.get_instance()
    # Once its own time is up, Streamlit can no longer find a session to close it.
    kept = st.get_option("server.disconnectedSessionTTL") - 3 * SWEEP_SECONDS
    while True:
        before = time.monotonic()
        await asyncio.sleep(SWEEP_SECONDS)
        if ended := DESKS.sweep(server.is_active_session, time.monotonic() - before, kept):
            for session in ended:
                server.close_session(session)
            gc.collect()
