"""Does what a page says, block by block. docs/examples/README.md gives the rules."""

import io
import re
import traceback
from contextlib import redirect_stderr, redirect_stdout

from tests.docs import not_run
from tests.docs.blocks import blocks_of, shows
from tests.docs.terminal import askback

MARKS = {"fails", "write", "varies", "sketch", "not-run"}
_PROMPT = re.compile(r"^(?:askback> | {5}\.\.\.(?: |$))", re.MULTILINE)


class Mismatch(AssertionError):
    pass


class Reader:
    def __init__(self, terminal, unmarked):
        self.terminal, self.unmarked = terminal, unmarked
        self.variables = {"__name__": "__main__"}
        self.runners = {
            "sh": self._sh,
            "python": self._python,
            "cypher": self._cypher,
            "askback": self._shell,
        }
        self.last, self.output = None, ""

    def read(self, markdown, name):
        for block in blocks_of(markdown):
            try:
                self._follow(block)
            except Mismatch as mismatch:
                raise Mismatch(f"{name}:{block.line}: {mismatch}\n\nThe block:\n{block.text}") from None

    def _follow(self, block):
        if unknown := block.marks - MARKS:
            raise Mismatch(f"unknown marks: {sorted(unknown)}")
        if "not-run" in block.marks:
            if not any(text in block.text for text in not_run.BLOCKS):
                raise Mismatch("tests/docs/not_run.py gives no reason not to run this")
            self.last = None
        elif "sketch" in block.marks:
            if block.language in self.runners or re.search(
                r"^(\$ )?askback [a-z-]", block.text, re.MULTILINE
            ):
                raise Mismatch("code is no sketch: let it run")
        elif block.language == "text":
            self._compare(block)
        elif block.language in self.runners:
            succeeded, output = self.runners[block.language](block)
            self.last, self.output = block, self.unmarked(output)
            if succeeded == ("fails" in block.marks):
                raise Mismatch(f"it {'should have failed' if succeeded else 'failed'}:\n{self.output}")
            if block.language == "cypher" and "write" not in block.marks and output.strip() == "No rows.":
                raise Mismatch("it returns no rows")
        else:
            raise Mismatch(f"no way to run a block of {block.language or 'no language'}")

    def _compare(self, shown):
        if "varies" in shown.marks:
            return
        if self.last is None:
            raise Mismatch("this is the output of nothing that ran")
        if not shows(shown.text, self.output, whole=self.last.language == "cypher"):
            raise Mismatch(f"the output was:\n{self.output}")

    def _sh(self, block):
        return self.terminal.run(block.text)

    def _cypher(self, block):
        return _outcome(["cypher", "-", *["--write"] * ("write" in block.marks)], block.text)

    def _shell(self, block):
        return _outcome(["shell"], _PROMPT.sub("", block.text))

    def _python(self, block):
        with redirect_stdout(output := io.StringIO()), redirect_stderr(output):
            try:
                exec(compile("\n" * block.line + block.text, "the page", "exec"), self.variables)
            except Exception:
                return False, output.getvalue() + traceback.format_exc()
        return True, output.getvalue()


def _outcome(arguments, given):
    status, out, err = askback(arguments, given.encode())
    return status == 0, out if status == 0 else out + err
