"""A real bash, whose `askback` is answered by this process. That spares each command a Python's start."""

import io
import os
import re
import shutil
import subprocess
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

import click
from tests.docs import not_run

from askback.cli import app
from askback.cli.session import Session

TOOLS = "cat cp cut echo grep head ls mkdir mv printf rm sed sort tail wc".split()
SETTINGS = ("ASKBACK_DB", "ASKBACK_NAMESPACE")

# Messages go out on 3, each as its length and its words, and replies come in on 4.
_STARTUP = r"""
exec 3>&1 4<&0 </dev/null
set -eo pipefail
tell() { set -- "$PWD" "${ASKBACK_DB-}" "${ASKBACK_NAMESPACE-}" "$@"; printf '%s\0' $# "$@" >&3; }
askback() {
  local files=$SCRATCH/$BASHPID status
  cat >"$files.in"
  tell "$files" "$@"
  read -r status <&4
  cat "$files.err" >&2
  cat "$files.out"
  return "$status"
}
while read -r _ <&4; do
  source "$SCRATCH/block" >"$SCRATCH/output" 2>&1
  tell
done
"""


class Terminal:
    """Knows only askback, TOOLS and the programs that are not run: any other word fails."""

    def __init__(self, scratch):
        self.scratch = scratch
        (tools := scratch / "bin").mkdir()
        for tool in TOOLS:
            (tools / tool).symlink_to(shutil.which(tool))
        self._bash = None

    def run(self, script):
        """Whether the script succeeded, and all that it printed."""
        self._bash = self._bash or self._start()
        (self.scratch / "block").write_text(script, "utf-8")
        self._reply("")
        while (message := self._message()) is not None:
            folder, database, namespace, *call = message
            os.chdir(folder)
            os.environ.update(zip(SETTINGS, (database, namespace), strict=True))
            if not call:
                break
            self._reply(self._answer(*call))
        else:
            self.close()
        return message is not None, (self.scratch / "output").read_text("utf-8")

    def close(self):
        if self._bash:
            self._bash.kill()
            self._bash.communicate()
        self._bash = None

    def _start(self):
        idle = "".join(f"{program}() {{ :; }}\n" for program in not_run.PROGRAMS)
        settings = {name: os.environ.get(name, "") for name in SETTINGS}
        places = {"PATH": self.scratch / "bin", "SCRATCH": self.scratch, "HOME": self.scratch}
        return subprocess.Popen(
            [shutil.which("bash"), "--norc", "-c", idle + _STARTUP],
            env=settings | places,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def _answer(self, files, *arguments):
        with open(f"{files}.in", "rb") as given:
            status, *printed = askback(arguments, given.read())
        for ending, text in zip(("out", "err"), printed, strict=True):
            with open(f"{files}.{ending}", "w", encoding="utf-8") as file:
                file.write(text)
        return status

    def _reply(self, value):
        self._bash.stdin.write(f"{value}\n".encode())
        self._bash.stdin.flush()

    def _message(self):
        """None once bash has given up."""
        length = self._word()
        return [self._word() for _ in range(int(length))] if length else None

    def _word(self):
        return b"".join(iter(lambda: self._bash.stdout.read(1).strip(b"\0"), b"")).decode()


def askback(arguments, given=b""):
    """The exit status, output and error output of a command."""
    stdin, out, err = (io.TextIOWrapper(io.BytesIO(start), "utf-8") for start in (given, b"", b""))
    with mock.patch("sys.stdin", stdin), redirect_stdout(out), redirect_stderr(err):
        excused = any(re.search(pattern, " ".join(arguments)) for pattern in not_run.COMMANDS)
        status = _only_parse(list(arguments)) if excused else app.run(arguments)
    for stream in (out, err):
        stream.seek(0)
    return status, out.read(), err.read()


def _only_parse(arguments):
    command, context = app.askback, None
    try:
        while True:
            _, rest, _ = command.make_parser(click.Context(command)).parse_args(list(arguments))
            context = command.make_context(command.name, arguments, context, obj=Session())
            if not isinstance(command, click.Group):
                return 0
            _, command, arguments = command.resolve_command(context, rest)
    except click.ClickException as error:
        error.show()
        return error.exit_code
