"""The command line. It only parses, calls the corpus, and renders."""

import io
import sys


def main() -> None:
    from askback.cli.process_list import hide_password

    hide_password()
    from askback.cli.app import run

    _print_any_character()
    sys.exit(run(sys.argv[1:]))


def _print_any_character() -> None:
    """A legacy encoding, as Windows gives to redirected output, has no β. Files and pipes get UTF-8."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.encoding.lower() != "utf-8":
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
