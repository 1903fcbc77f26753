from __future__ import annotations

from typing import TYPE_CHECKING

import click

from askback.cli.output import table
from askback.cli.session import Session, common_options, with_session
from askback.errors import UsageError

if TYPE_CHECKING:
    from askback.server import PrivateServer, ServerStatus


@click.group()
@common_options
def db() -> None:
    """Look at, start or stop the private Neo4j."""


@db.command()
@with_session
def status(session: Session) -> None:
    """Say whether the server runs, and how to reach it from Neo4j Browser or cypher-shell."""
    connection = session.corpus.store.connection
    if connection.server:
        session.show(connection.server.status(), render)
    else:
        [server] = session.corpus.cypher(
            "CALL dbms.components() YIELD name, versions WHERE name = 'Neo4j Kernel' RETURN versions[0] AS version"
        )
        session.show(
            {"running": True, "uri": str(connection), **server},
            "Neo4j {version} answers at {uri}.".format_map,
        )


@db.command()
@with_session
def start(session: Session) -> None:
    """Start the server. Other commands do so by themselves."""
    server = _private_server(session)
    server.connect()
    session.show(server.status(), render)


@db.command()
@with_session
def stop(session: Session) -> None:
    """Stop the server. It also stops by itself after half an hour without use."""
    stopped = _private_server(session).stop()
    session.show({"stopped": stopped}, lambda _: "Stopped." if stopped else "It was not running.")


@db.command()
@with_session
def password(session: Session) -> None:
    """Print the private server's password. No other command does.

    \b
      NEO4J_PASSWORD=$(askback db password) cypher-shell -u neo4j -a bolt://127.0.0.1:PORT
    """
    server = _private_server(session)
    if not server.exists():
        raise UsageError(f"there is no database in {server.folder}", "run askback db start")
    session.show({"password": server.password()}, "{password}".format_map)


def _private_server(session: Session) -> PrivateServer:
    connection = session.corpus.store.connection
    if connection.server is None:
        raise UsageError(
            f"askback does not manage the server at {connection}", "start and stop it where it runs"
        )
    return connection.server


def render(status: ServerStatus) -> str:
    if not status.running:
        return f"No server runs for {status.folder}. Start it with: askback db start"
    rows = [
        ("address", status.uri),
        ("user", status.user),
        ("password in", status.password_file),
        ("log", status.log),
    ]
    return f"Neo4j {status.version} runs for {status.folder} (process {status.pid}).\n" + table(
        rows, "<<", indent="  "
    )
