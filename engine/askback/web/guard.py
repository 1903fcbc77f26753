"""Who may ask: only this machine, under its own name, from our own page or a script, with the token."""

import secrets

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from askback.web.failures import refusal

LOOPBACK = "127.0.0.1"
API = "/api/"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
]


class Guard:
    """The token is a header and no cookie, which a browser would send to every port of this machine."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self.app = app
        self.hosts = [name if port == 80 else f"{name}:{port}" for name in (LOOPBACK, "localhost")]
        self.token = token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_api = scope["path"].startswith(API)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = (b"cache-control", b"no-store" if is_api else b"no-cache")
                message["headers"] = [*message["headers"], *_HEADERS, caching]
            await send(message)

        answer = self._refusal(Headers(scope=scope), is_api) or self.app
        await answer(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers, is_api: bool) -> Response | None:
        host = headers.get("host", "").lower()
        if host not in self.hosts:
            return refusal(403, "this server answers only to its own name", f"use http://{self.hosts[0]}")
        is_foreign = is_api and headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if is_foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
            return refusal(403, "other sites may not call this server", "use its own page, or a script")
        scheme, _, token = headers.get("authorization", "").partition(" ")
        is_known = scheme.lower() == "bearer" and secrets.compare_digest(token.strip().encode(), self.token)
        if is_api and not is_known:
            return refusal(
                401,
                "the token is missing or wrong",
                "open the address that askback serve printed, or send Authorization: Bearer TOKEN",
                {"www-authenticate": "Bearer"},
            )
        return None
