"""Real kills. Each command waits before a random transaction, goes on, and is hit a random moment later."""

import os
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from tests.faults import victim
from tests.faults.graphs import content
from tests.load.graphs import clear, jsonl

from askback.cli.app import run
from askback.server import processes

PATIENCE = 600
FULL = bool(os.environ.get("ASKBACK_TEST_FULL"))
COMMANDS = ["load", "analyze", "vocabulary", "remove", "first load", "restore"]
ANIMALS = "mice rats cats dogs owls".split()
TOWNS = "Berlin Paris Oslo".split()


def row(number, verb="avoid"):
    text = f"In {TOWNS[number % 3]}, {ANIMALS[number % 5]} {verb} {ANIMALS[number % 4]} and cheese."
    return {
        "id": number,
        "title": f"Note {number}",
        "text": text,
        "labels": [f"l{number % 7}"],
        f"f{number // 10}": 1,
    }


class Work:
    """The commands, each with the corpus that it starts from."""

    def __init__(self, folder, new_corpus, transactions):
        self.folder, self.new_corpus, self._transactions = folder, new_corpus, transactions
        self._undisturbed = {}
        self.rows = folder / "rows.jsonl"
        (folder / "old.csv").write_text("id,name,synonyms\nm,mouse,mice\no,owl,\n")
        (folder / "new.csv").write_text("id,name,broader\na,animal,\nc,cat,a\nd,dog,a\nt,l1,\n")
        (folder / "gone.txt").write_text("".join(f"{number}\n" for number in range(0, 40, 2)))
        self.commands = {
            "first load": ["load", self.rows, "--set", "loaded"],
            "load": ["load", self.rows, "--set", "loaded"],
            "analyze": ["analyze", "--workers", "1"],
            "vocabulary": ["vocabulary", folder / "new.csv"],
            "remove": ["remove", folder / "gone.txt", "--yes"],
            "restore": ["db", "restore", folder / "start.backup", "--replace"],
        }
        corpus = self.corpus = new_corpus()
        corpus.vocabulary(self.folder / "old.csv")
        corpus.load(jsonl(self.rows, *map(row, range(40))))
        corpus.describe("cats", save="cats")
        corpus.add_route("owls", "owls", into="owls")
        corpus.analyze([str(number) for number in range(12)], workers=1)
        corpus.backup(self.folder / "start.backup")
        jsonl(self.rows, *(row(number, "chase" if number % 3 else "avoid") for number in range(20, 70)))

    def arguments(self, name, corpus):
        if name != "first load":
            corpus.restore(self.folder / "start.backup", replace=True)
        where = ["--db", corpus.store.connection, "--namespace", corpus.store.namespace]
        return list(map(str, [*where, *self.commands[name]]))

    def corpus_for(self, name):
        return self.new_corpus() if name == "first load" else self.corpus

    def undisturbed(self, name):
        """The command's number of transactions, and the graph that it leaves."""
        if name not in self._undisturbed:
            arguments = self.arguments(name, corpus := self.corpus_for(name))
            self._transactions.clear()
            assert run(arguments) == 0
            self._undisturbed[name] = len(self._transactions), outcome(corpus)
        return self._undisturbed[name]

    def finish(self, name, corpus, arguments, capsys):
        capsys.readouterr()
        status, err = run(arguments), capsys.readouterr().err
        # A removal that had finished after all has nothing left to name.
        assert status == 0 or (name == "remove" and "lacks 20 documents" in err), (name, err)
        assert outcome(corpus) == self.undisturbed(name)[1], name


@pytest.fixture(scope="module")
def work(module_corpus, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        numbers = []
        victim.in_small_steps(patch.setattr, numbers.append)
        yield Work(tmp_path_factory.mktemp("work"), module_corpus, numbers)


def outcome(corpus):
    # The parser's confidence in the last digits depends on which documents it reads together.
    return content(corpus, ignoring=("confidence",))


def started(stack, arguments, transaction):
    process = stack.enter_context(
        subprocess.Popen(
            [sys.executable, "-P", Path(victim.__file__), str(transaction), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
    )
    stack.callback(process.kill)
    return process


def go_on(process):
    process.stdin.write("\n")
    process.stdin.flush()


@pytest.mark.parametrize("name", COMMANDS if FULL else COMMANDS[:4])
def test_the_client_is_killed(work, capsys, name, seed):
    chance = random.Random(f"{name} {seed}")
    transaction = chance.randrange(work.undisturbed(name)[0])
    arguments = work.arguments(name, corpus := work.corpus_for(name))
    with ExitStack() as stack:
        process = started(stack, arguments, transaction)
        assert process.stdout.readline() == "arrived\n", process.stderr.read()
        go_on(process)
        time.sleep(chance.uniform(0, 0.03))
        process.send_signal(chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGINT]))
        process.communicate(timeout=PATIENCE)
    work.finish(name, corpus, arguments, capsys)
    assert corpus.check(repair=False).findings == []


def test_the_server_is_killed(work, own_server, own_corpus, capsys, seed):
    """All commands run side by side, since starting it again takes longest."""
    chance = random.Random(seed)
    corpora = {
        name: own_corpus(None if name == "first load" else name.title())
        for name in (COMMANDS if FULL else ["first load"])
    }
    moments = {name: chance.randrange(work.undisturbed(name)[0]) for name in corpora}
    commands = {name: work.arguments(name, corpus) for name, corpus in corpora.items()}
    with ExitStack() as stack:
        victims = [started(stack, commands[name], moments[name]) for name in commands]
        for process in victims:
            assert process.stdout.readline() == "arrived\n", process.stderr.read()
        for process in victims:
            go_on(process)
        time.sleep(chance.uniform(0, 0.2 if FULL else 0.02))
        processes.kill(psutil.Process(own_server.status().pid))
        for process in victims:
            err = process.communicate(timeout=PATIENCE)[1]
            assert not process.returncode or ("Traceback" not in err and "run the command again" in err), err
    for name, corpus in corpora.items():
        work.finish(name, corpus, commands[name], capsys)


def test_the_index_of_a_constraint_that_a_crash_cut_short(corpus):
    name = corpus.store.namespace
    for index, label, key in (("corpus", "AskbackCorpus", "name"), ("document_id", "Document", "id")):
        corpus.cypher(f"CREATE INDEX {name}askback_{index} FOR (n:{name}{label}) ON (n.{key})", write=True)
    assert corpus.load([row(1)]).new == 1
    assert corpus.cypher(f"SHOW CONSTRAINTS YIELD name WHERE name = '{name}askback_document_id'")


def test_two_loads_at_once_and_one_killed(work, tmp_path, seed):
    chance, corpus = random.Random(seed), clear(work.corpus)
    files = [jsonl(tmp_path / f"{start}.jsonl", *map(row, range(start, start + 40))) for start in (0, 20, 50)]
    for file in files:
        corpus.load(file)
    expected = content(corpus)
    clear(corpus)
    where = ["--db", str(corpus.store.connection), "--namespace", corpus.store.namespace, "load"]
    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        first = started(stack, [*where, str(files[0])], chance.randrange(8))
        assert first.stdout.readline() == "arrived\n"
        others = [pool.submit(run, [*where, str(file)]) for file in files[1:]]
        time.sleep(chance.uniform(0, 0.3))
        go_on(first)
        time.sleep(chance.uniform(0, 0.02))
        os.kill(first.pid, signal.SIGKILL)
        assert [other.result(PATIENCE) for other in others] == [0, 0]
    corpus.load(files[0])
    assert content(corpus) == expected
