"""Opens the page without showing the token in the list of processes, which other users can read."""

import html
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def opened(address: str) -> Iterator[None]:
    """The browser is given a file that only this user can read, and that sends it on to `address`."""
    with TemporaryDirectory(prefix="askback-serve-") as folder:
        page, link = Path(folder, "open.html"), html.escape(address)
        page.write_text(
            f'<!doctype html><title>askback</title><meta http-equiv="refresh" content="0;url={link}">'
            f'<a href="{link}">Open askback</a>',
            "utf-8",
        )
        # Some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        yield
