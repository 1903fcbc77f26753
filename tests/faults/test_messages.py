"""A full disk, a server that is too old, a newer store and passwords: what the user is told, and is not."""

import json
import shutil
import socket
import struct
import subprocess
import sys
import threading
import traceback
from types import SimpleNamespace

import psutil
import pytest
from tests.faults.graphs import edit, graph
from tests.load.graphs import jsonl

import askback
from askback.cli.app import run
from askback.cli.session import Session
from askback.server import bolt
from askback_cypher.schema import FORMAT_VERSION

SECRET = "s3cr3t-pw"
needs_limits = pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="no limit on the size of files")


def long_rows(count, words=2000):
    return [
        {"id": n, "text": " ".join(f"w{n * i % 99991}" for i in range(words))} for n in range(1, count + 1)
    ]


def without_room(limit, *arguments):
    """The command, in a process that cannot make a file larger than `limit`."""
    program = (
        "import resource, sys; from askback.cli import main; sys.dont_write_bytecode = True; "
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit})); main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, *map(str, arguments)], capture_output=True, text=True
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
    return done.stderr


@needs_limits
def test_no_room_for_the_server(own_server, own_corpus):
    corpus, rows = own_corpus(), long_rows(40)
    corpus.load(rows[:2])
    logs = (own_server.folder / "data" / "transactions" / "neo4j").glob("neostore.transaction.db.*")
    limit = max(logs, key=lambda log: log.stat().st_mtime).stat().st_size + 50_000
    psutil.Process(own_server.status().pid).rlimit(psutil.RLIMIT_FSIZE, (limit, limit))
    with pytest.raises(askback.ServerError, match="the disk has no room") as error:
        corpus.load(rows)
    assert "run the command again" in error.value.fix
    assert corpus.load(rows).new == 38
    assert corpus.search("w40").count and corpus.check(repair=False).ok


def test_no_room_to_start(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=10**9, free=4096))
    with pytest.raises(askback.ServerError, match="the disk has no room"):
        askback.open(tmp_path / "full.db").load([{"text": "mouse"}])
    assert not (tmp_path / "full.db" / "data").exists()


@needs_limits
@pytest.mark.parametrize("command", [["db", "backup"], ["export", "NOT x"]])
def test_no_room_for_a_file(corpus, tmp_path, command):
    corpus.load(long_rows(20))
    (tmp_path / "old.csv").write_text("old")
    where = ["--db", corpus.store.connection, "--namespace", corpus.store.namespace]
    said = without_room(20_000, *where, *command, tmp_path / "old.csv", "--replace")
    assert "cannot write" in said and "disk has room" in said
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old.csv", "old")]


@needs_limits
def test_no_room_for_the_scratch_file(tmp_path):
    rows = jsonl(tmp_path / "rows.jsonl", *({"id": n, "text": "word " * 20_000} for n in range(250)))
    said = without_room(100_000, "--db", tmp_path / "new.db", "load", rows)
    assert "nothing was loaded" in said and "TMPDIR" in said
    assert not (tmp_path / "new.db").exists()


def test_from_the_private_server_to_a_remote_one(own_server, corpus, tmp_path):
    corpus.load([{"id": n, "text": "mouse", "labels": ["a"]} for n in range(3)], set="all")
    edit(corpus, "MATCH (d:@Document {id: '1'}) CREATE (d)<-[:READ {on: date('2024-01-31')}]-({name: 'Al'})")
    try:
        corpus.backup(tmp_path / "copy")
        address = own_server.connect()
        with askback.open(address.uri.replace("bolt", "neo4j"), password=address.password) as remote:
            for _ in range(2):
                remote.restore(tmp_path / "copy", replace=True)
            assert graph(remote) == graph(corpus)
            assert remote.search("mouse").count == 3
            assert remote.cypher("MATCH (n {name: 'Al'}) RETURN count(n) AS n") == [{"n": 1}]
    finally:
        edit(corpus, "MATCH (:@Document)<-[:READ]-(n) DETACH DELETE n")


@pytest.fixture
def old_server():
    """Agrees on a version of Bolt, or on none, and then says yes to everything in the name of an old Neo4j."""
    listener = socket.create_server(("127.0.0.1", 0))

    def converse(link, version, agent):
        with link, link.makefile("rb") as requests:
            requests.read(20)
            link.sendall(bytes([0, 0, *reversed(version)]))
            greeting = {"server": agent, "connection_id": "bolt-1"}
            while len(header := requests.read(2)) == 2:
                requests.read(size := struct.unpack(">H", header)[0])
                if not size:
                    link.sendall(bolt._message(0x70, greeting))
                    greeting = {}

    def serve(version, agent):
        def accept():
            try:
                while True:
                    converse(listener.accept()[0], version, agent)
            except OSError:
                return

        threading.Thread(target=accept, daemon=True).start()
        return f"bolt://127.0.0.1:{listener.getsockname()[1]}"

    with listener:
        yield serve


@pytest.mark.parametrize(
    ("version", "agent"), [((0, 0), ""), ((4, 4), "Neo4j/4.4.40"), ((5, 4), "Neo4j/5.20.0")]
)
def test_an_old_neo4j(old_server, capsys, version, agent):
    assert run(["--db", old_server(version, agent), "info"]) == 1
    err = capsys.readouterr().err
    assert "too old" in err and "5.23 or later" in err, err


def test_a_newer_store_is_refused_untouched(corpus, cli, tmp_path):
    rows = jsonl(tmp_path / "rows.jsonl", {"id": 2, "text": "rat"})
    (tmp_path / "terms.csv").write_text("name\nrat\n")
    corpus.load([{"id": 1, "text": "mouse"}], set="all")
    corpus.backup(tmp_path / "copy")
    edit(corpus, "MATCH (c:@AskbackCorpus) SET c.format = 99")
    before = graph(corpus, ignoring=())
    commands = [
        *(["load", rows], ["vocabulary", tmp_path / "terms.csv"], ["remove", "mouse", "--yes"], ["analyze"]),
        *(
            [name, "mouse"]
            for name in ("search", "rank", "describe", "explain", "ask", "keywords", "similar")
        ),
        *(
            ["info"],
            ["sets"],
            ["sets", "delete", "all"],
            ["cluster"],
            ["export", "mouse", tmp_path / "a.csv"],
        ),
        ["cypher", "--write", f"MATCH (d:{corpus.store.schema.prefix}Document) SET d.x = 1"],
        *(
            ["db", "check"],
            ["db", "backup", tmp_path / "b"],
            ["db", "restore", tmp_path / "copy", "--replace"],
        ),
    ]
    try:
        for command in commands:
            status, _, err = cli(corpus, *command)
            assert (status, "has format 99" in err, "upgrade askback" in err) == (1, True, True), (
                command,
                err,
            )
        # So does a program that had the corpus open before.
        for call in (corpus.info, corpus.check, corpus.sets, lambda: corpus.cypher("CREATE ()", write=True)):
            with pytest.raises(askback.StoreError, match="format 99"):
                call()
        assert graph(corpus, ignoring=()) == before
    finally:
        edit(corpus, f"MATCH (c:@AskbackCorpus) SET c.format = {FORMAT_VERSION}")


def test_only_db_password_prints_the_private_servers(own_server, capsys):
    password = own_server.connect().password
    for command in ("status", "start"):
        for options in ([], ["--json"]):
            assert run(["--db", str(own_server.folder), "db", command, *options]) == 0
    out, err = capsys.readouterr()
    assert password not in out + err and out.count(str(own_server.folder / "password")) == 4
    assert run(["--db", str(own_server.folder), "db", "password"]) == 0
    assert capsys.readouterr().out == f"{password}\n"


@pytest.mark.parametrize(
    "arguments",
    [
        "--db bolt://me:{secret}@{place} info",
        "--db bolt://me:{secret}@{place} --json db backup {folder}/copy",
        "--db neo4j:/neo4j:{secret}@{place}/neo4j db start",
        "--db neo4j:{secret}@localhost db start",
        "--db bolt://{place}?password={secret} info",
        "--db jdbc:neo4j://neo4j:{secret}@{place}/neo4j db start",
        "bolt://me:{secret}@{place} info",
        "info bolt://me:{secret}@{place}",
    ],
)
def test_a_wrong_or_misplaced_password_is_not_shown(own_server, tmp_path, monkeypatch, capsys, arguments):
    monkeypatch.chdir(tmp_path)
    place = own_server.connect().uri.partition("//")[2]
    assert run(arguments.format(secret=SECRET, place=place, folder=tmp_path).split()) != 0
    assert SECRET not in "".join(capsys.readouterr())
    assert list(tmp_path.iterdir()) == []


def test_a_wrong_password_again_and_again(own_server):
    for _ in range(5):
        with (
            askback.open(own_server.connect().uri, user="guesser", password=SECRET) as corpus,
            pytest.raises(askback.StoreError, match="password") as error,
        ):
            corpus.info()
        assert "NEO4J_PASSWORD" in error.value.fix


def test_nor_by_python(own_server, caplog):
    address = own_server.connect().uri.replace("//", f"//you:{SECRET}@")
    caplog.set_level("DEBUG")
    with (
        askback.open(address) as corpus,
        pytest.raises(askback.StoreError, match="refused the user") as error,
    ):
        corpus.info()
    shown = [corpus, vars(corpus.store.connection), Session(address), traceback.format_exception(error.value)]
    logs = [path.read_bytes() for path in own_server.folder.glob("logs/*")]
    assert "credentials" in caplog.text and SECRET not in repr([shown, logs]) + caplog.text


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot replace itself")
def test_nor_in_the_process_list(own_server):
    address = own_server.connect()
    given = address.uri.replace("//", f"//neo4j:{address.password}@")
    command = [sys.executable, "-m", "askback", "cypher", "-", f"--db={given}", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        assert "set NEO4J_PASSWORD" in process.stderr.readline()
        process.stdin.write(" " * 70_000)  # more than a pipe holds, so the command is reading by now
        process.stdin.flush()
        assert psutil.Process(process.pid).cmdline()[-3:] == ["cypher", "-", "--json"]
        assert json.loads(process.communicate("RETURN 1 AS one")[0]) == [{"one": 1}]


def test_nor_in_the_shells_history_or_a_servers_environment(tmp_path, monkeypatch):
    from askback.server.java import java_environment
    from askback.shell.prompt import _history

    monkeypatch.setenv("ASKBACK_HISTORY", str(tmp_path / "history"))
    _history().append_string(f"info --db neo4j+s://me:{SECRET}@x@host")
    assert (tmp_path / "history").read_text().endswith("+info --db neo4j+s://me@host\n")
    for name in ("NEO4J_PASSWORD", "NCBI_API_KEY", "ASKBACK_DB"):
        monkeypatch.setenv(name, SECRET)
    assert SECRET not in java_environment().values()


def test_an_account_that_may_not_write(own_server, own_corpus, tmp_path):
    """The server is made read-only, which is all that the Community edition has of rights."""
    corpus = own_corpus()
    corpus.load([{"id": 1, "text": "mouse"}])
    edit(corpus, "MATCH (d:@Document) SET d.year = 2020", "MATCH (c:@AskbackCorpus) SET c.untidy = true")
    settings = own_server.folder / "settings.conf"
    usual = settings.read_text()
    settings.write_text(usual + "server.databases.default_to_read_only=true\n")
    own_server.stop()
    try:
        with askback.open(own_server.folder, namespace=corpus.store.namespace) as reader:
            assert reader.search("mouse").ids == ["1"]
            assert reader.backup(tmp_path / "copy").documents == 1
            checked = reader.check()
            assert (checked.ok, "nothing was repaired" in checked.notes[0]) == (False, True)
            assert [finding.kind for finding in checked.findings] == ["unfinished", "fields"]
    finally:
        settings.write_text(usual)
        own_server.stop()
