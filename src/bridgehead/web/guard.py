"""Keeps out other sites' pages and those who ask too often, and puts the security headers on every answer."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import msgspec
from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.enums import ScopeType
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, HTTPScope, Message, Receive, Scope, Send
from litestar.utils import normalize_path

from bridgehead.web import render
from bridgehead.web.host import COOKIE
from bridgehead.web.limits import Limits
from bridgehead.web.wire import Problem

MAX_ADDRESS = 16 * 1024
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


def is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name.lower() == "localhost"


class Guard:
    """Wraps the whole application, so that unknown paths and static files pass through it too."""

    def __init__(self, app: ASGIApp, host: str, *, shared: bool, address: str | None) -> None:
        self._app = app
        self._shared = shared
        self._address = address
        self._limits = Limits(shared=shared)
        machine = socket.gethostname().lower()
        self._names = {host.lower(), machine, f"{machine}.local", urlsplit(address or "").hostname}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableScopeHeaders.from_message(message)
                headers.update(HEADERS)
                headers["cache-control"] = "no-cache" if path.startswith("/static/") else "no-store"
            await send(message)

        path = normalize_path(scope["path"])  # as the router will read it
        if scope["type"] != ScopeType.HTTP:
            await send({"type": "websocket.close", "code": 1008, "reason": None})
        else:
            render.guest.set(self._shared and not _shows_host_link(Headers.from_scope(scope)))
            await (self._answer(scope, path) or self._app)(scope, receive, send_with_headers)

    def _answer(self, scope: HTTPScope, path: str) -> ASGIApp | None:
        """A refusal, if the request is to go no further. Its body is not read."""
        if reason := self._refusal(Headers.from_scope(scope), scope["method"], path):
            return _refuse(403, reason, path)
        if excess := self._limits.spend((scope.get("client") or ("",))[0], scope["method"], path):
            return _refuse(429, excess.reason, path, {"retry-after": str(excess.seconds)})
        if len(path) + len(scope["query_string"]) > MAX_ADDRESS:
            return _refuse(414, f"An address may be {MAX_ADDRESS >> 10} KB at most.", path)
        if "\0" in path:  # which PostgreSQL would not even look for
            return _refuse(404, "There is nothing at this address.", path)
        return None

    def _refusal(self, headers: Headers, method: str, path: str) -> str | None:
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return "Bridgehead does not answer to that host name. Use the address that it printed when it started."
        if not self._shared and any(name in headers for name in ("forwarded", "x-forwarded-for", "x-real-ip")):
            return "This server is not shared, so it refuses visitors who come through a proxy. Start it with --url."
        origin = headers.get("origin")
        foreign = origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}", self._address)
        if headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
            # Following a link to one of our pages changes nothing, and shows the other site nothing.
            is_page = not path.startswith("/api/") and not path.endswith("/export")
            foreign |= not (method == "GET" and is_page and headers.get("sec-fetch-dest") == "document")
        return "Bridgehead refuses requests from other sites' pages." if foreign else None

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but it cannot own a bare address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return is_loopback(name) or (self._shared and (name in self._names or _is_address(name)))


def _shows_host_link(headers: Headers) -> bool:
    return "authorization" in headers or f"{COOKIE}=" in headers.get("cookie", "")


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _refuse(status: int, reason: str, path: str, headers: dict[str, str] | None = None) -> ASGIResponse:
    if path.startswith("/api/"):
        body = msgspec.json.encode(Problem(reason))
        return ASGIResponse(body=body, media_type="application/json", status_code=status, headers=headers)
    return ASGIResponse(body=reason, media_type="text/plain", status_code=status, headers=headers)
