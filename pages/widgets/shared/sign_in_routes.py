"""Around Streamlit's sign-in routes, which forget the page and only log a failure's cause."""

import re
import secrets
import time
from urllib.parse import parse_qs, urlsplit

from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import Receive, Scope, Send

from core.serving.desks import BROWSER_SECONDS
from core.serving.sign_ins import SIGN_INS

BROWSER_COOKIE = "phraselens_browser"
"""A random name. It ties together one browser's sign-ins, and its tabs' work."""
OUTCOME = "sign_in"
_PAGE_COOKIE = "phraselens_page"
LOGIN, CALLBACK, USER_COOKIE = "/auth/login", "/oauth2callback", "_streamlit_user"
"""Streamlit's own names."""


class SignInRoutes(BaseHTTPMiddleware):
    """Names each browser, and records each sign-in that begins.

    A sign-in leads back to the page that was asked for, with a word for the cause of any failure.
    """

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        ours = scope["type"] == "http" and (
            scope["path"].endswith((LOGIN, CALLBACK))
            or "text/html" in Request(scope).headers.get("accept", "")
        )
        await (super().__call__ if ours else self.app)(scope, receive, send)

    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        response = await call_next(request)
        browser = request.cookies.get(BROWSER_COOKIE) or secrets.token_urlsafe()
        secure = request.url.scheme == "https"
        response.set_cookie(BROWSER_COOKIE, browser, BROWSER_SECONDS, secure=secure, httponly=True)
        if request.url.path.endswith(LOGIN):
            return _leaving(request, response)
        answered = {"code", "error"} & request.query_params.keys()
        if request.url.path.endswith(CALLBACK) and response.status_code == 302 and answered:
            page = _page_name(request.cookies.get(_PAGE_COOKIE, ""))
            response.headers["location"] += page + _outcome(request, response)
            response.delete_cookie(_PAGE_COOKIE)
        return response


def _leaving(request: Request, response: Response) -> Response:
    page = _page_name(urlsplit(request.headers.get("referer", "")).path.rpartition("/")[2])
    if response.status_code >= 400:
        return RedirectResponse(f"../{page}?{OUTCOME}=unreachable", 302)
    for nonce in parse_qs(urlsplit(response.headers.get("location", "")).query).get("nonce", []):
        SIGN_INS.begin(nonce, time.time())
    response.set_cookie(_PAGE_COOKIE, page, max_age=3600, httponly=True)
    return response


def _outcome(request: Request, response: Response) -> str:
    if error := request.query_params.get("error"):
        return f"?{OUTCOME}={'cancelled' if error == 'access_denied' else 'refused'}"
    cookies = response.headers.getlist("set-cookie")
    signed_in = any(re.match(rf'{USER_COOKIE}=(?!""|;)', cookie) for cookie in cookies)
    return "" if signed_in else f"?{OUTCOME}=failed"


def _page_name(name: str) -> str:
    """The name if it is a bare one, which can lead to no other site, and otherwise nothing."""
    return name if re.fullmatch(r"[a-z-]{1,40}", name) else ""
