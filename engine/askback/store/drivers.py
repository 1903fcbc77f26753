"""The driver's settings for an address."""

import ssl
from pathlib import Path
from typing import Any

import neo4j

from askback.errors import FileError, StoreError
from askback.store.target import Remote

# Load balancers drop connections that have been idle for a minute or more, and tell neither side.
IDLE_SECONDS = 20.0


def new_driver(target: Remote) -> neo4j.Driver:
    # The driver takes TLS from the scheme or from a context, and refuses to be given both.
    trust: dict[str, Any] = {"ssl_context": _trusting(target.ca)} if target.ca else {}
    try:
        return neo4j.GraphDatabase.driver(
            target.with_security("") if trust else target.uri,
            auth=(target.user, target.password) if target.password else None,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
            connection_timeout=10,
            liveness_check_timeout=IDLE_SECONDS,
            **trust,
        )
    except ValueError as error:
        raise StoreError(f"cannot read the address {target}: {error}", "write neo4j://HOST:7687") from None


def _trusting(authority: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        context.load_verify_locations(authority)
    except OSError as error:
        reason = "it holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise FileError(
            f"cannot read the certificate authority {authority}: {reason}",
            "give ASKBACK_CA, or ca=, a PEM file, which has the line -----BEGIN CERTIFICATE-----",
        ) from None
    return context
