"""What can be checked of macOS and Windows without them."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import askback
from askback.shell import arguments
from askback.shell.lexer import pieces

UNIX_ONLY = re.compile(
    r"\b(import|from) (fcntl|resource|pwd|grp|termios|tty|pty)\b"
    r"|\bos\.(fork|setsid|killpg|gete?uid|sched_\w+|mkfifo|statvfs|uname|symlink)\b"
    r"|\bsignal\.(SIG(KILL|HUP|ALRM|USR\d|PIPE|CHLD|STOP)|alarm|setitimer)\b"
    r"|preexec_fn|get_context\(.fork|[\"']/(proc|tmp|dev)\b|NamedTemporaryFile"
)


def sources():
    return [(file, file.read_text("utf-8")) for file in Path(askback.__file__).parent.rglob("*.py")]


def test_nothing_is_for_unix_alone():
    assert [(file.name, match[0]) for file, code in sources() for match in UNIX_ONLY.finditer(code)] == []


def test_no_text_file_is_in_the_locales_encoding():
    before_encoding = {"read_text": 0, "write_text": 1}
    assert [
        (file.name, call.lineno)
        for file, code in sources()
        if "_text(" in code
        for call in ast.walk(ast.parse(code))
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute)
        if len(call.args) + len(call.keywords) == before_encoding.get(call.func.attr)
    ] == []


def test_output_that_windows_would_write_in_its_code_page(tmp_path):
    printed = subprocess.run(
        [sys.executable, "-c", "from askback.cli import main; main()", "translate", "β-lactam"],
        env=os.environ | {"PYTHONIOENCODING": "cp1252", "ASKBACK_DB": str(tmp_path / "none")},
        capture_output=True,
        check=True,
    )
    assert "β" in printed.stdout.decode()


def test_a_windows_path_in_the_shell(monkeypatch):
    monkeypatch.setattr(arguments, "_BACKSLASH_PARTS_PATHS", True)
    words = map(arguments._word, pieces(r'C:\data\new.ris "D:\my papers\a.ris"'))
    assert list(words) == [r"C:\data\new.ris", r"D:\my papers\a.ris"]


def test_load_expands_a_pattern_that_no_shell_has(corpus, cli, tmp_path):
    for name in ("a.txt", "b.txt", "c.md"):
        (tmp_path / name).write_text(f"A mouse named {name}.", "utf-8")
    assert cli(corpus, "load", tmp_path / "*.txt")[1] == "Read 2 records: 2 new.\n"
    assert "no such file" in cli(corpus, "load", tmp_path / "*.ris")[2]
