"""A TCP relay before a real Neo4j, which fails as networks and load balancers do."""

import socket
import struct
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

COMMIT = b"\x00\x02\xb0\x12\x00\x00"
TAKES_LOCK = b"lock.held"


class Link:
    """One connection of a client, and ours to the server."""

    def __init__(self, client, server):
        self.client, self.server = client, server
        self.holds_lock = False
        self.server_is_told = True
        self.loses_answer = False

    def cut(self):
        for side in (self.client, self.server) if self.server_is_told else (self.client,):
            with suppress(OSError):
                side.shutdown(socket.SHUT_RDWR)

    def cut_silently(self):
        """The server goes on believing in the connection, and keeps its transaction."""
        self.server_is_told = False
        self.cut()

    def lose_answer(self):
        self.loses_answer = True

    def refuse_as_follower(self):
        """What a cluster's member answers when it has just lost an election."""
        code = "Neo.ClientError.Cluster.NotALeader"
        fields = {"code": code, "neo4j_code": code, "message": "No longer the leader."}
        texts = (text.encode() for pair in fields.items() for text in pair)
        failure = b"\xb1\x7f\xa3" + b"".join(bytes([0xD0, len(text)]) + text for text in texts)
        self.client.sendall(struct.pack(">H", len(failure)) + failure + b"\x00\x00")
        self.cut()


@dataclass
class Trap:
    markers: list[bytes]
    fault: Callable[[Link], None]


class Relay:
    def __init__(self, port):
        self._server_port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.links = []
        self.traps = []
        self.lock_statements = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def at(self, *markers, do):
        """Once: when clients have sent the markers in turn, and before the last reaches the server."""
        self.traps.append(Trap(list(markers), do))

    def cut_lock(self, how=Link.cut):
        [link] = [link for link in self.links if link.holds_lock]
        link.holds_lock = False
        how(link)

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        for link in self.links:
            link.server_is_told = True
            link.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                link = Link(client, socket.create_connection(("127.0.0.1", self._server_port)))
                self.links.append(link)
                for side, pump in ((link.client, self._requests), (link.server, self._answers)):
                    side.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=pump, args=(link,), daemon=True).start()

    def _requests(self, link):
        with suppress(OSError):
            while data := link.client.recv(1 << 20):
                if TAKES_LOCK in data:
                    self.lock_statements += 1
                    for other in self.links:
                        other.holds_lock = other is link
                if self.traps and self.traps[0].markers[0] in data:
                    del self.traps[0].markers[0]
                    if not self.traps[0].markers:
                        self.traps.pop(0).fault(link)
                if link.server_is_told:
                    link.server.sendall(data)
        link.cut()

    def _answers(self, link):
        with suppress(OSError):
            while (data := link.server.recv(1 << 20)) and not link.loses_answer:
                link.client.sendall(data)
        link.cut()
