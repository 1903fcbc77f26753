"""The command line. It only parses, calls the corpus, and renders."""

import sys


def main() -> None:
    from askback.cli.process_list import hide_password

    hide_password()
    from askback.cli.app import run

    sys.exit(run(sys.argv[1:]))
