"""The shell in a pseudo-terminal."""

import os
import signal
import stat
import sys
import time
import uuid

import pytest

pexpect = pytest.importorskip("pexpect")
UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"
READY = "\x1b[?2004h"  # the prompt turns bracketed paste on


class Terminal:
    def __init__(self, corpus, history):
        where = ["--db", str(corpus.store.connection), "--namespace", corpus.store.namespace]
        environment = {
            **os.environ,
            "TERM": "xterm",
            "ASKBACK_HISTORY": str(history),
            "PROMPT_TOOLKIT_NO_CPR": "1",
        }
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "askback", "shell", *where],
            env=environment,
            encoding="utf-8",
            timeout=60,
            dimensions=(40, 120),
            # A test run in the background ignores Ctrl-C, and the shell would inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.child.expect_exact(READY)

    def type(self, keys):
        """All that is shown until the next prompt."""
        self.child.send(keys)
        self.child.expect_exact(READY)
        return self.child.before

    def leave(self):
        self.child.send(CTRL_D)
        self.child.expect(pexpect.EOF)
        return self.child.wait()


@pytest.fixture
def open_terminal(papers, tmp_path):
    opened = []

    def start():
        opened.append(Terminal(papers, tmp_path / "state" / "history"))
        return opened[-1]

    yield start
    for terminal in opened:
        terminal.child.close(force=True)


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_session(open_terminal, tmp_path):
    terminal = open_terminal()
    assert "\x1b[33m\x1b[1mInsulin\x1b[0m pumps" in terminal.type("insulin\r")
    assert "3 documents" in terminal.type("(mice OR\rrats)\r")
    assert "try 'year'" in terminal.type("yaer:2015\r")
    terminal.type(f"half typed{CTRL_C}")
    assert "2 documents" in terminal.type("#1 AND #2\r")
    assert "This is #4" in terminal.type("\x1b[200~1. heart\r2. mouse\r3. #1 AND #2\x1b[201~\r\r")

    def completes():
        terminal.child.send("alzh\t")
        done = terminal.child.expect_exact(["eimer", pexpect.TIMEOUT], timeout=1) == 0
        terminal.type(CTRL_C)
        return done

    eventually(completes)
    terminal.type("weather --count\r")
    assert terminal.leave() == 0
    assert stat.S_IMODE((tmp_path / "state" / "history").stat().st_mode) == 0o600
    again = open_terminal()
    again.child.expect_exact("askback>")
    again.child.send(UP)
    again.child.expect_exact("weather")
    assert "25" in again.type("\r")


def test_ctrl_c_cancels_the_query_on_the_server(open_terminal, papers):
    marker = f"m{uuid.uuid4().hex}"

    def running():
        rows = papers.cypher("SHOW TRANSACTIONS YIELD currentQuery")
        return any(marker in row["currentQuery"] and "EXPLAIN" not in row["currentQuery"] for row in rows)

    terminal = open_terminal()
    terminal.child.send(
        f"UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN sum(a % b) AS {marker}\r"
    )
    try:
        eventually(running)
        assert "Stopped." in terminal.type(CTRL_C)
        eventually(lambda: not running())
    finally:
        for row in papers.cypher("SHOW TRANSACTIONS YIELD transactionId, currentQuery"):
            if marker in row["currentQuery"]:
                papers.cypher("TERMINATE TRANSACTION $id", {"id": row["transactionId"]}, write=True)
    assert "3 documents" in terminal.type("insulin\r")
