"""Takes a password in `--db` out of the process list, where every user of the machine could read it."""

import os
import re
import sys

_WITH_PASSWORD = re.compile(r"[\w+]+://[^:]*:.+@", re.DOTALL)
_WARNING = (
    "note: a password in --db stays in your shell's history, and others may see it in the process list; "
    "set NEO4J_PASSWORD instead"
)


def hide_password() -> None:
    """Start anew in the same process, with the address in the environment."""
    address, others = _split(sys.argv[1:])
    if not _WITH_PASSWORD.match(address):
        return
    print(_WARNING, file=sys.stderr, flush=True)
    start, given = sys.orig_argv[: 1 - len(sys.argv)], sys.orig_argv[1 - len(sys.argv) :]
    # Windows has no exec, and a program that has set `sys.argv` itself must not be run twice.
    if os.name == "posix" and given == sys.argv[1:]:
        os.execve(sys.executable, [*start, *others], os.environ | {"ASKBACK_DB": address})


def _split(arguments: list[str]) -> tuple[str, list[str]]:
    """The last `--db`, which is the one that counts, and all other arguments."""
    address, others, rest = "", [], iter(arguments)
    for argument in rest:
        if argument == "--":
            others += [argument, *rest]
        elif argument == "--db":
            address = next(rest, "")
        elif argument.startswith("--db="):
            address = argument.removeprefix("--db=")
        else:
            others.append(argument)
    return address, others
