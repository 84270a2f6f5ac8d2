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
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import net_util, runtime

from core.serving.desks import DESKS, SWEEP_SECONDS, Desk
from pages.widgets.shared.sign_in_routes import SignInRoutes
from pages.widgets.shared.typed import lock_states


def _hearing_farewells(app: ASGIApp) -> ASGIApp:
    """A closing tab says so (typed.js), under whatever path the pages are served."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST" and scope["path"].endswith("/closed"):
            DESKS.close(Request(scope).query_params.get("load", ""))
            await Response(status_code=204)(scope, receive, send)
        else:
            await app(scope, receive, send)

    return serve


MIDDLEWARE = [Middleware(_hearing_farewells), Middleware(SignInRoutes)]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """Announce the server when it starts, and sweep closed tabs' desks until it ends."""
    # A connection from another site would have Streamlit ask an outside service for our address.
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
    _announce()
    sweeping = asyncio.create_task(_sweep())
    yield
    sweeping.cancel()


def _announce() -> None:
    """Print the address. Streamlit's own welcome could ask an outside service for it."""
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

    def rest(desk: Desk) -> None:
        lock_states(desk.states.values())

    while True:
        before = time.monotonic()
        await asyncio.sleep(SWEEP_SECONDS)
        if ended := DESKS.sweep(server.is_active_session, time.monotonic() - before, rest):
            for session in ended:
                server.close_session(session)
            gc.collect()
