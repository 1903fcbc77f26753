"""Free ports on loopback."""

import socket

from askback.server.bolt import HOST


def free_port(preferred: int = 0) -> int:
    """The preferred port if it is free, and any other if not."""
    try:
        listener = socket.create_server((HOST, preferred))
    except OSError:
        listener = socket.create_server((HOST, 0))
    with listener:
        return int(listener.getsockname()[1])
