"""How large a request may be."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from askback.web.failures import TooLarge

MEGABYTE = 1 << 20
LARGEST_JSON = 64 * MEGABYTE
LARGEST_FILE = 2048 * MEGABYTE


class Limits:
    """Refuses by the announced length before anything is read, and else when the limit is passed."""

    def __init__(self, app: ASGIApp, uploads: set[str]) -> None:
        self.app, self.uploads = app, uploads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        limit = LARGEST_FILE if scope["path"] in self.uploads else LARGEST_JSON
        announced, received = int(Headers(scope=scope).get("content-length", 0)), 0

        def check() -> None:
            if max(announced, received) > limit:
                raise TooLarge(
                    f"the request is larger than {limit // MEGABYTE:,} MB",
                    "use the command line for this one",
                )

        async def receive_within_limit() -> Message:
            nonlocal received
            check()
            message = await receive()
            received += len(message.get("body", b""))
            check()
            return message

        await self.app(scope, receive_within_limit, send)
