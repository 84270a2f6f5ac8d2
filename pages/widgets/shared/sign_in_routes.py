"""Around Streamlit's sign-in routes, which forget the page and only log a failure's cause."""

import re
import secrets
from urllib.parse import urlsplit

from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import Receive, Scope, Send

BROWSER_COOKIE = "phraselens_browser"
"""A random name, by which one browser's sign-ins are renewed and ended together."""
OUTCOME = "sign_in"
_PAGE_COOKIE = "phraselens_page"
LOGIN, CALLBACK, USER_COOKIE = "/auth/login", "/oauth2callback", "_streamlit_user"
"""Streamlit's own names."""


class SignInRoutes(BaseHTTPMiddleware):
    """Leads back to the page that was asked for, with a word for the cause of any failure."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        ours = scope["type"] == "http" and scope["path"].endswith((LOGIN, CALLBACK))
        await (super().__call__ if ours else self.app)(scope, receive, send)

    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        response = await call_next(request)
        if request.url.path.endswith(LOGIN):
            return _leaving(request, response)
        if response.status_code == 302 and {"code", "error"} & request.query_params.keys():
            page = _page_name(request.cookies.get(_PAGE_COOKIE, ""))
            response.headers["location"] += page + _outcome(request, response)
            response.delete_cookie(_PAGE_COOKIE)
        return response


def _leaving(request: Request, response: Response) -> Response:
    page = _page_name(urlsplit(request.headers.get("referer", "")).path.rpartition("/")[2])
    if response.status_code >= 400:
        return RedirectResponse(f"../{page}?{OUTCOME}=unreachable", 302)
    browser = request.cookies.get(BROWSER_COOKIE) or secrets.token_urlsafe()
    response.set_cookie(BROWSER_COOKIE, browser, max_age=30 * 24 * 3600, httponly=True)
    response.set_cookie(_PAGE_COOKIE, page, max_age=3600, httponly=True)
    return response


def _outcome(request: Request, response: Response) -> str:
    if error := request.query_params.get("error"):
        return f"?{OUTCOME}={'cancelled' if error == 'access_denied' else 'refused'}"
    cookies = response.headers.getlist("set-cookie")
    signed_in = any(re.match(rf'{USER_COOKIE}=(?!""|;)', cookie) for cookie in cookies)
    return "" if signed_in else f"?{OUTCOME}=failed"


def _page_name(name: str) -> str:
    """Only a bare name, so that it can lead to no other site."""
    return name if re.fullmatch(r"[a-z-]{1,40}", name) else ""
