"""Tab, pressed in real shells."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

SETUP = {
    "bash": ("--norc --noprofile", 'eval "$(askback completion bash)"'),
    "zsh": ("--no-rcs", 'autoload -Uz compinit; compinit -D -u; eval "$(askback completion zsh)"'),
}
CASES = [
    ("askback descr", "askback describe"),
    ("askback pubmed stra", "askback pubmed strategy"),
    ("askback describe picked:true --repo", "askback describe picked:true --report"),
    ("askback describe 'a AND b' --goal se", "askback describe 'a AND b' --goal search"),
    ("askback load kno", "askback load known.txt"),
    ("askback describe kno", "askback describe known.txt"),
    ("askback describe mice --within kno", "askback describe mice --within known.txt"),
    ("askback pubmed strategy kno", "askback pubmed strategy known.txt"),
    ("askback --db fol", "askback --db folder/"),
]


@pytest.fixture
def home(tmp_path, monkeypatch):
    (tmp_path / "known.txt").touch()
    (tmp_path / "folder").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("TERM", "dumb")
    monkeypatch.delenv("ASKBACK_DB", raising=False)
    yield tmp_path
    assert not (tmp_path / "askback.db").exists()


def installed(shell):
    return shutil.which(shell) or pytest.skip(f"{shell} is not installed")


@pytest.mark.parametrize("shell", SETUP)
def test_tab_completes_commands_options_choices_and_files(home, shell):
    options, setup = SETUP[shell]
    terminal = pexpect.spawn(
        installed(shell), options.split(), encoding="utf-8", timeout=60, dimensions=(24, 200)
    )
    try:
        terminal.sendline(f"set -o emacs; {setup}; echo SET''UP")
        terminal.expect("SETUP")
        for typed, completed in CASES:
            # Ctrl-A and Ctrl-E wrap the completed line in an echo, so that it is shown and not run.
            terminal.sendline(f'{typed}\t\x01echo BE""GIN "\x05" END')
            terminal.expect(r"BEGIN (.*?) +END")
            assert terminal.match[1].rstrip("/") == completed.rstrip("/")
    finally:
        terminal.close(force=True)


def test_fish_completes_them_too(home):
    asked = "; ".join(f'complete -C "{typed}"' for typed, _ in CASES)
    script = f"askback completion fish | source; {asked}"
    done = subprocess.run([installed("fish"), "--no-config", "-c", script], capture_output=True, text=True)
    offered = [line.split("\t")[0] for line in done.stdout.splitlines()]
    assert offered == [completed.split()[-1] for _, completed in CASES], done.stderr


def test_completing_imports_nothing_heavy(home):
    asking = {"_ASKBACK_COMPLETE": "bash_complete", "COMP_WORDS": "askback ", "COMP_CWORD": "1"}
    environment = os.environ | asking | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run(["askback"], env=environment, capture_output=True, text=True, check=True)
    assert "plain,describe" in done.stdout.split()
    imported = set(re.findall(r"\| +(\w+)$", done.stderr, re.MULTILINE))
    assert "click" in imported and not imported & {"neo4j", "numpy", "spacy", "pandas", "jinja2", "sklearn"}
