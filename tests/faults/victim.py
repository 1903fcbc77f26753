"""Runs a command in small transactions, and waits for a line of input before the one that it is told.

Arguments: TRANSACTION COMMAND...
"""

import sys
from itertools import count

from askback.cli.app import run
from askback.problems.analyze import run as analysis
from askback.problems.load import vocabulary, writer
from askback.store import Connection


def in_small_steps(patch, before_transaction):
    transact, number = Connection.transact, count()

    def announced(*arguments, **options):
        before_transaction(next(number))
        return transact(*arguments, **options)

    patch(Connection, "transact", announced)
    patch(writer, "BLOCK_DOCUMENTS", 8)
    patch(vocabulary, "BLOCK_DOCUMENTS", 8)
    patch(analysis, "CHUNK_DOCUMENTS", 8)


def wait(number):
    if number == int(sys.argv[1]):
        print("arrived", flush=True)
        sys.stdin.readline()


if __name__ == "__main__":
    in_small_steps(setattr, wait)
    sys.exit(run(sys.argv[2:]))
