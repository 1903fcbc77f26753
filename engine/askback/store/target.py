"""What `--db` names: a folder with a private server, or the address of any other."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from askback.errors import UsageError
from askback.paths import user_path

DEFAULT_FOLDER = "askback.db"
_ADDRESS = re.compile(r"(\w[\w+]*)://")
_HOST_AND_PORT = re.compile(r"(?:.*@)?([\w.-]+:\d{2,5})")
_CREDENTIALS = re.compile(r"[^/\\:]{2,}:.*@", re.DOTALL)
_SCHEME = re.compile(r"(neo4j|bolt)(\+s|\+ssc)?")


@dataclass(frozen=True)
class Remote:
    uri: str
    user: str
    password: str | None = field(repr=False)
    database: str | None
    ca: Path | None = None  # the only authority whose certificates are trusted

    def __str__(self) -> str:
        return self.uri

    @property
    def security(self) -> str:
        """`s` for TLS, `ssc` for TLS with any certificate, or nothing."""
        return self.uri.partition(":")[0].partition("+")[2]

    def with_security(self, security: str) -> str:
        return re.sub(r"(\+\w+)?:", f"+{security}:" if security else ":", self.uri, count=1)


def parse_target(
    db: str | os.PathLike[str] | None,
    user: str | None,
    password: str | None,
    ca: str | os.PathLike[str] | None = None,
) -> Path | Remote:
    target = os.fspath(db or os.environ.get("ASKBACK_DB") or DEFAULT_FOLDER)
    address = _ADDRESS.match(target)
    if not address:
        if (bare := _HOST_AND_PORT.fullmatch(target)) and not os.path.exists(target):
            raise UsageError(
                f"{bare[1]} looks like an address, but has no scheme",
                f"write neo4j://{bare[1]}, or ./{bare[1]} for a folder",
            )
        if _CREDENTIALS.match(target) and not os.path.exists(target):
            raise UsageError(
                "the database looks like a mistyped address with a password",
                "write neo4j://HOST:7687 and set NEO4J_PASSWORD, or ./NAME for a folder",
            )
        return user_path(target)
    # Split by hand: a password may hold characters that would end the host part of a URL.
    credentials, _, location = target[address.end() :].rpartition("@")
    scheme = address[1].lower()
    if not _SCHEME.fullmatch(scheme):
        raise UsageError(
            f"{scheme}://{re.split('[?#;]', location)[0]} is not a Bolt address",
            "write neo4j://HOST:7687 or neo4j+s://HOST, or name a folder",
        )
    if scheme.endswith("+s"):
        ca = ca or os.environ.get("ASKBACK_CA")
    elif ca:
        raise UsageError(f"{scheme}:// checks no certificate, so ca= would do nothing", "write neo4j+s://")
    given_user, _, given_password = map(unquote, credentials.partition(":"))
    try:
        parts = urlsplit(f"{scheme}://{location}")
        parts.port  # noqa: B018 - raises where it is no number
    except ValueError:
        # Not quoted: where the @ is missing, what stands for the port is the password.
        raise UsageError(
            "the address of the database has no valid host and port", "write neo4j://HOST:7687"
        ) from None
    if re.search("pass|pwd|secret|token", parts.query + parts.fragment + parts.path.partition(";")[2], re.I):
        raise UsageError("the address of the database cannot take a password there", "set NEO4J_PASSWORD")
    return Remote(
        uri=parts._replace(path="").geturl(),
        user=user
        or given_user
        or os.environ.get("NEO4J_USERNAME")
        or os.environ.get("NEO4J_USER")
        or "neo4j",
        password=password or given_password or os.environ.get("NEO4J_PASSWORD"),
        database=parts.path.strip("/") or os.environ.get("NEO4J_DATABASE") or None,
        ca=user_path(ca) if ca else None,
    )
