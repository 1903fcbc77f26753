"""Listens on loopback until it is told to stop."""

import os
import secrets
import socket
import sys
from contextlib import suppress
from dataclasses import dataclass

import uvicorn

from askback.corpus import Corpus
from askback.errors import UsageError
from askback.web.app import application
from askback.web.guard import LOOPBACK
from askback.web.jobs import Jobs

USUAL_PORT = 7575


@dataclass(frozen=True)
class Address:
    """The `address` opens the page. The token stands behind its #, which browsers send to no server."""

    address: str
    url: str
    port: int
    token: str


class Server(uvicorn.Server):
    """Takes its port at once, so callers may connect before `run` and wait there."""

    def __init__(self, corpus: Corpus, port: int | None = None) -> None:
        self._socket = _listen(port)
        port, token = self._socket.getsockname()[1], secrets.token_urlsafe(32)
        url = f"http://{LOOPBACK}:{port}"
        self.address = Address(f"{url}/#token={token}", url, port, token)
        self._jobs = Jobs(corpus)
        config = uvicorn.Config(
            application(self._jobs, port, token),
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=120,
            h11_max_incomplete_event_size=1 << 20,
        )
        super().__init__(config)

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Or, beside a busy thread, a quick call waits 5 ms for the interpreter at each read from a socket.
        usual = sys.getswitchinterval()
        sys.setswitchinterval(0.001)
        try:
            super().run([self._socket])
        finally:
            sys.setswitchinterval(usual)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._jobs.cancel_all()
        await super().shutdown(sockets)


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(UsageError):
            return _listen(USUAL_PORT)
    try:
        listening = socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        raise UsageError(
            f"cannot listen on port {port}: {os.strerror(error.errno or 0).lower()}",
            "choose another with --port, or leave that out",
        ) from None
    # Connections inherit it. Without it, a reply's body waits 40 ms behind its headers.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening
