"""The driver's failures: which may pass, and what to tell the user of the others."""

import re
import ssl
from collections.abc import Iterator
from pathlib import Path
from typing import TypeGuard

from neo4j import exceptions

from askback.errors import StoreError
from askback.server.disk import NO_ROOM
from askback.store.target import Remote

Failure = exceptions.Neo4jError | exceptions.DriverError
FAILURES = (exceptions.Neo4jError, exceptions.DriverError)
LOST = (exceptions.ServiceUnavailable, exceptions.SessionExpired, exceptions.DatabaseUnavailable)
NEWER_SERVER = "use Neo4j 5.23 or later, or leave out --db"

# Neo4j calls these transient, but the same statement meets them again.
_LASTING = ("StackOverFlowError", "TransactionMemoryLimit")
_READ_ONLY = ("NotALeader", "ForbiddenOnReadOnlyDatabase", "WriteOnReadOnlyAccessDatabase")
_PANIC = re.compile("needs to be restarted|Could not append transaction|Could not apply the transaction")
_NO_INDEX = re.compile("no such fulltext schema index: \\S*askback_words|index to come online|FAILED state")
_WRONG_HOST = (62, 64)  # OpenSSL's codes for a certificate of another name, or of another IP address


def may_pass(error: Failure, repeatable: bool) -> bool:
    """Whether to try again. A commit without an answer may have been made, so it must be `repeatable`."""
    if isinstance(error, exceptions.IncompleteCommit):
        return repeatable
    return error.is_retryable() and not _code(error).endswith(_LASTING)


def explained(error: Failure, target: Path | Remote) -> StoreError:
    if _code(error).endswith("AuthenticationRateLimit"):
        return StoreError(
            f"{target} has been given a wrong password too often, and takes none for a while",
            "wait some seconds, and check NEO4J_USERNAME and NEO4J_PASSWORD",
        )
    if _code(error).endswith("CredentialsExpired"):
        return StoreError(
            f"{target} wants a new password for this account",
            "set one in Neo4j Browser or cypher-shell, and put it in NEO4J_PASSWORD",
        )
    if isinstance(error, exceptions.AuthError):
        return StoreError(
            f"{target} refused the user name or password", "set NEO4J_USERNAME and NEO4J_PASSWORD"
        )
    if isinstance(error, exceptions.Forbidden):
        return StoreError(f"{target} forbids this: {error.message}", "use an account that may do it")
    if isinstance(error, exceptions.IncompleteCommit) and isinstance(target, Remote):
        return StoreError(
            f"no connection to Neo4j at {target}: it was lost before a write was confirmed",
            "run the command again",
        )
    if isinstance(error, LOST):
        return _unreachable(error, target)
    if _code(error).endswith(_READ_ONLY):
        return StoreError(
            f"{target} takes no writes: {error.message}",
            "check that the database is not read-only; reach a cluster by neo4j://, which finds its leader",
        )
    if _code(error).endswith("DatabaseNotFound") and isinstance(target, Remote):
        missing = f"database named {target.database!r}" if target.database else "default database"
        return StoreError(
            f"{target} has no {missing}",
            "put the right name after the host or in NEO4J_DATABASE, or give none to use the server's default",
        )
    if isinstance(error, exceptions.CypherSyntaxError):
        message = re.sub(r" \(line \d+, column \d+ \(offset: \d+\)\)", "", error.message or "")
        return StoreError(f"Neo4j cannot read the statement: {message}")
    if has_panicked(error) or (isinstance(error, exceptions.DatabaseError) and NO_ROOM.search(str(error))):
        return StoreError(
            f"the Neo4j at {target} cannot write its files, most often because its disk is full: {error.message}",
            "have its disk freed and the server restarted; then run the command again",
        )
    if _code(error).endswith("ProcedureCallFailed") and _NO_INDEX.search(str(error)):
        return StoreError(
            "the first load has not finished, or its index is gone, so words cannot be searched yet",
            "wait for the load or, if it was interrupted, run it again; askback db check rebuilds the index",
        )
    if isinstance(error, exceptions.Neo4jError):
        return StoreError(f"Neo4j answered: {error.message}")
    if re.search("Bolt Protocol|does not support communication", str(error)):
        return StoreError(f"the Neo4j at {target} is too old", NEWER_SERVER)
    return StoreError(f"cannot use Neo4j at {target}: {error}")


def has_panicked(error: Failure) -> TypeGuard[exceptions.DatabaseError]:
    """After a write that fails, Neo4j refuses all work until it is restarted."""
    return isinstance(error, exceptions.DatabaseError) and bool(_PANIC.search(str(error)))


def is_lost(error: Exception) -> bool:
    """Of an error that `explained` gave."""
    return isinstance(error.__context__, LOST)


def is_refusal(error: Exception) -> bool:
    """Whether an error that `explained` gave blames the statement, or the data that it met."""
    code = _code(error.__context__)
    return code.startswith("Neo.ClientError.") or code.endswith("CreationFailed")


def is_denied(error: Exception) -> bool:
    """Whether an error that `explained` gave says that this account or database takes no writes."""
    failure = error.__context__
    return isinstance(failure, exceptions.Forbidden) or _code(failure).endswith(_READ_ONLY)


def _unreachable(error: Exception, target: Path | Remote) -> StoreError:
    causes = list(_causes(error))
    reason = next((cause.strerror for cause in causes if isinstance(cause, OSError) and cause.strerror), None)
    lost = f"no connection to Neo4j at {target}: {reason or str(error).splitlines()[0]}"
    if isinstance(target, Path):
        return StoreError(lost, "run the command again")
    for cause in causes:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return _untrusted(cause, target)
    said = " ".join(map(str, causes))
    if "establish encrypted connection" in said:
        return StoreError(
            f"{target} does not answer in TLS",
            f"turn TLS on in the server or, on a network that you trust, write {target.with_security('')}",
        )
    if "looks like HTTP" in said:
        return StoreError(f"{target} speaks HTTP, and not Bolt", "give the Bolt port, which is usually 7687")
    if "handshake" in said and not target.security:
        return StoreError(
            f"no connection to Neo4j at {target}: it hung up at once, as a server does that requires TLS",
            f"write {target.with_security('s')}, or check the address, and that the server runs",
        )
    if "supported Bolt" in said or "protocol version" in said:
        return StoreError(f"the Neo4j at {target} is too old", NEWER_SERVER)
    return StoreError(lost, "check the address, and that the server runs")


def _untrusted(error: ssl.SSLCertVerificationError, target: Remote) -> StoreError:
    if error.verify_code in _WRONG_HOST:
        fix = "use the host name that the certificate was made for"
    elif "expired" in error.verify_message:
        fix = "renew it, or check this machine's clock"
    else:
        fix = "set ASKBACK_CA to the PEM file of the authority that signed it"
    return StoreError(
        f"the certificate of {target} is not trusted: {error.verify_message.rstrip('.')}",
        f"{fix}; {target.with_security('ssc')} encrypts without checking who answers",
    )


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    if error:
        yield error
        for member in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
            yield from _causes(member)
        yield from _causes(error.__cause__)


def _code(error: BaseException | None) -> str:
    return getattr(error, "code", None) or ""
