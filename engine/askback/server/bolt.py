"""Just enough of Bolt to ask a server how it is, without the cost of importing the driver."""

import re
import socket
import struct
from io import BufferedIOBase

HOST = "127.0.0.1"
USER = "neo4j"

VERSION = bytes([0, 0, 0, 5])
HANDSHAKE = bytes.fromhex("6060b017") + VERSION + bytes(12)
HELLO, GOODBYE, RUN, PULL, RECORD, FAILURE = 0x01, 0x02, 0x10, 0x3F, 0x71, 0x7F

Value = str | int | dict[str, "Value"]


class Refused(Exception):
    """The server answered with a failure."""

    def __init__(self, message: bytes) -> None:
        code = re.search(rb"Neo\.\w+\.\w+\.[A-Za-z]+", message)
        self.code = code[0].decode() if code else "unknown failure"
        super().__init__(self.code)


def answers(port: int) -> bool:
    """Whether something that speaks Bolt listens on the port."""
    try:
        with _dial(port, timeout=1) as connection:
            connection.sendall(HANDSHAKE)
            return connection.recv(len(VERSION)) == VERSION
    except OSError:
        return False


def count_rows(port: int, password: str, statement: str, timeout: float = 60) -> int:
    """Run a statement on the `neo4j` database. Raises `Refused`, or `OSError` if nobody answers."""
    with _dial(port, timeout) as connection, connection.makefile("rb") as replies:
        connection.sendall(HANDSHAKE)
        if replies.read(len(VERSION)) != VERSION:
            raise ConnectionError("the port does not speak Bolt")
        login: Value = {
            "user_agent": "askback",
            "scheme": "basic",
            "principal": USER,
            "credentials": password,
        }
        connection.sendall(_message(HELLO, login))
        _reply(replies)
        connection.sendall(_message(RUN, statement, {}, {"db": "neo4j"}) + _message(PULL, {"n": -1}))
        _reply(replies)
        rows = 0
        while _reply(replies) == RECORD:
            rows += 1
        connection.sendall(_message(GOODBYE))
        return rows


def _dial(port: int, timeout: float) -> socket.socket:
    # `create_connection` would import the IDNA codec, which takes longer than all the rest.
    connection = socket.socket()
    connection.settimeout(timeout)
    try:
        connection.connect((HOST, port))
    except OSError:
        connection.close()
        raise
    return connection


def _message(tag: int, *fields: Value) -> bytes:
    body = bytes([0xB0 + len(fields), tag]) + b"".join(map(_pack, fields))
    return struct.pack(">H", len(body)) + body + bytes(2)


def _pack(value: Value) -> bytes:
    if isinstance(value, int):
        return struct.pack(">Bq", 0xCB, value)
    if isinstance(value, str):
        encoded = value.encode()
        return struct.pack(">BH", 0xD1, len(encoded)) + encoded
    return bytes([0xA0 + len(value)]) + b"".join(_pack(key) + _pack(item) for key, item in value.items())


def _reply(replies: BufferedIOBase) -> int:
    """Read one message and return its tag. An empty chunk ends a message, or keeps the line alive."""
    message = b""
    while True:
        header = replies.read(2)
        if len(header) < 2:
            raise ConnectionError("the server hung up")
        if size := int.from_bytes(header):
            message += replies.read(size)
        elif message:
            break
    if message[1] == FAILURE:
        raise Refused(message)
    return message[1]
