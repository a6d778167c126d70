"""Keeps other sites, and anyone without its token, away from a page."""

import secrets
from collections.abc import Callable, Sequence
from typing import TypeAlias

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

TOKEN_BYTES = 24

Find: TypeAlias = Callable[[str, Scope], ASGIApp | None]


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


def is_token(given: str, token: str | None) -> bool:
    return token is not None and secrets.compare_digest(given.encode(errors="replace"), token.encode())


class Guard:
    """Middleware that refuses any request with the wrong host, origin or token, and adds security headers.

    The token is the first part of every path. A cookie would also go to every other port of this host.
    `find` gives the app that a token opens, if any. `wrong_host` and `wrong_token` are the refusals' words.
    """

    def __init__(self, find: Find, hosts: Sequence[str], *, wrong_host: str, wrong_token: str) -> None:
        self._find = find
        self._hosts = hosts
        self._wrong_host = wrong_host
        self._wrong_token = wrong_token
        # A policy cannot name an IPv6 address. All but the oldest browsers count the socket as 'self'.
        sockets = " ".join(f"ws://{host}" for host in hosts if "[" not in host)
        self._headers = {
            "content-security-policy": (
                "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                f"connect-src 'self' {sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
                "require-trusted-types-for 'script'; trusted-types 'none'"
            ),
            "cache-control": "no-store",
            "cross-origin-resource-policy": "same-origin",
            "referrer-policy": "same-origin",
            "x-content-type-options": "nosniff",
        }
        # Anywhere else, plain HTTP is no secure context, and browsers refuse this with an error.
        if hosts[0].startswith("127."):
            self._headers["cross-origin-opener-policy"] = "same-origin"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        token = scope["path"].removeprefix("/").partition("/")[0]
        objection = self._objection(scope)
        app = self._find(token, scope) if objection is None else None
        if app is not None:
            await app({**scope, "root_path": f"/{token}"}, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            refusal = PlainTextResponse(objection or self._wrong_token, 403, {"connection": "close"})
            await refusal(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host"), headers.get("origin")
        # No browser speaks HTTP/2 without TLS, and the limits count on one request to a connection at a time.
        if scope["http_version"] not in ("1.0", "1.1"):
            return "This page speaks only HTTP/1.1."
        if host not in self._hosts:
            return self._wrong_host
        # Browsers leave Origin out of a plain GET, and of nothing else.
        plain_get = origin is None and scope.get("method") in ("GET", "HEAD")
        if not plain_get and origin != f"http://{host}":
            return "This request did not come from the page itself."
        return None


def on_loopback(app: ASGIApp, port: int, token: str) -> Guard:
    """For the player's own page."""
    return Guard(
        lambda given, _: app if is_token(given, token) else None,
        (f"127.0.0.1:{port}", f"localhost:{port}"),
        wrong_host="This page answers only at 127.0.0.1 or localhost.",
        wrong_token="Open the whole address that p2parena printed. It changes at every launch.",
    )
