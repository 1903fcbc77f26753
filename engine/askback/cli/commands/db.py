from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from askback.cli.output import one_line, table
from askback.cli.session import Session, common_options, replace_option, with_session
from askback.errors import UsageError
from askback.problems.wording import counted

if TYPE_CHECKING:
    from askback.problems.backup.results import Backup
    from askback.problems.check.results import Checked
    from askback.server import PrivateServer, ServerStatus


@click.group()
@common_options
def db() -> None:
    """Check, back up or restore a corpus; start or stop the private Neo4j."""


@db.command()
@with_session
def status(session: Session) -> None:
    """Say whether the server runs, and how to reach it from Neo4j Browser or cypher-shell."""
    connection = session.corpus.store.connection
    if connection.server:
        session.show(connection.server.status(), render)
    else:
        session.show(
            {"running": True, "uri": str(connection), "version": connection.version()},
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


@db.command()
@click.option(
    "--repair/--dry-run", default=True, help="Put right what is wrong, or only say. [default: repair]"
)
@with_session
def check(session: Session, repair: bool) -> None:
    """Verify the graph against its indexes, and repair what your own Cypher has changed.

    A repair rewrites what askback derives: words, links, indexes and figures. Your data stays.
    The exit status is 1 if anything is still wrong.
    """
    checked = session.corpus.check(repair=repair)
    session.show(checked, lambda _: _findings(checked, repair))
    if not checked.ok:
        raise click.exceptions.Exit(1)


def _findings(checked: Checked, repair: bool) -> str:
    lines = []
    for finding in checked.findings:
        examples = ", ".join(one_line(example, 30) for example in finding.examples)
        more = ", …" if finding.count > len(finding.examples) else ""
        outcome = "repaired" if finding.repaired else "not repaired"
        lines += [f"{finding.fault} ({finding.count:,}): {examples}{more}", f"  {outcome}: {finding.remedy}"]
        if not finding.repaired and not repair:
            lines[-1] = f"  remedy: {finding.remedy}"
    if not checked.findings:
        verdict = "nothing is wrong"
    elif checked.ok:
        verdict = "all is repaired"
    else:
        verdict = "not all is repaired" if repair else "run it without --dry-run to repair"
    return "\n".join([*lines, f"Checked {counted(checked.documents, 'document')}: {verdict}."])


@db.command()
@click.argument("file", type=click.Path(path_type=Path))
@replace_option
@with_session
def backup(session: Session, file: Path, replace: bool) -> None:
    """Write the whole corpus to a file, with its indexes and all that your own Cypher has added.

    \b
      askback db backup review.backup
    """
    session.show(session.corpus.backup(file, replace=replace), lambda done: _account("Backed up", "to", done))


@db.command()
@click.argument("file", type=click.Path(path_type=Path))
@replace_option
@with_session
def restore(session: Session, file: Path, replace: bool) -> None:
    """Bring a backup back, into any server and namespace.

    \b
      askback db restore review.backup --replace
      askback --db neo4j+s://HOST --namespace Review db restore review.backup
    """
    done = session.corpus.restore(file, replace=replace)
    session.show(done, lambda done: _account("Restored", "from", done))


def _account(verb: str, preposition: str, done: Backup) -> str:
    parts = [
        counted(done.nodes + done.neighbours, "node"),
        counted(done.relationships, "relationship"),
        f"{done.rules} indexes and constraints",
    ]
    size = f"{done.size / 1e6:,.1f} MB" if done.size > 1e5 else f"{done.size / 1e3:.0f} kB"
    documents = counted(done.documents, "document")
    return f"{verb} {documents} {preposition} {done.file} ({size}): {', '.join(parts)}."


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
