import json
import signal
from contextlib import nullcontext, suppress
from dataclasses import asdict

import click

from askback.cli.output import echo
from askback.cli.session import Session, with_session


@click.command()
@click.option("--no-open", is_flag=True, help="Only print the address; open no browser.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="0 takes any free one. [default: 7575, if free]",
)
@with_session
def serve(session: Session, no_open: bool, port: int | None) -> None:
    """See the query, the documents and the graph in a browser.

    The page and its JSON API listen on this machine only, and need the token in the printed address.
    Ctrl-C stops them.
    """
    corpus = session.corpus
    corpus.store.exists()  # a database that cannot be reached is an error here, and not in the page
    from askback.web.browser import opened
    from askback.web.server import Server

    server = Server(corpus, port)
    address = server.address
    # Being told to end is a Ctrl-C, so that no upload and no file with the token stays behind.
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with (
            suppress(KeyboardInterrupt),
            nullcontext() if no_open or session.json else opened(address.address),
        ):
            echo(json.dumps(asdict(address)) if session.json else address.address)
            if not session.json:
                echo("Open this address in a browser. Ctrl-C stops the server.", err=True)
            server.run()
    finally:
        signal.signal(signal.SIGTERM, usual)
