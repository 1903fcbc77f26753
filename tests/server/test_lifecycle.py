"""Real servers. A start costs seconds, so the tests share one folder and leave it usable."""

import shutil
import socket
import stat
import subprocess
import sys
import time
from dataclasses import replace

import neo4j
import psutil
import pytest

from askback.errors import ServerError
from askback.server import PrivateServer, processes
from askback.server.folder import Folder
from askback.server.state import read_state

CLIENT = "import sys; from askback.server import PrivateServer; server = PrivateServer(sys.argv[1])\n"
IDLE_SECONDS = 1


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = PrivateServer(tmp_path_factory.mktemp("server") / "my dätä 数" / "askback.db")
    yield server
    server.stop()


def client(server, script):
    command = [sys.executable, "-c", CLIENT + script, server.folder]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def driver_for(address):
    return neo4j.GraphDatabase.driver(address.uri, auth=(address.user, address.password))


def ask(address, statement, **parameters):
    with driver_for(address) as driver, driver.session() as session:
        return session.run(statement, parameters).value()


def running(server):
    """The processes of the server and its supervisor."""
    server.connect()
    state = read_state(Folder(server.folder))
    return processes.find_server(state), processes.find_supervisor(state)


def test_commands_started_together_share_one_server(server):
    script = "print(server.connect().uri, server.status().pid)"
    answers = {each.communicate()[0] for each in [client(server, script) for _ in range(3)]}
    assert answers == {f"{server.connect().uri} {server.status().pid}\n"}
    assert server.exists()
    assert ask(server.connect(), "RETURN 1") == [1]


def test_reaching_a_running_server_imports_nothing_heavy(server):
    server.connect()
    modules = client(server, "server.connect(); print(*sys.modules)").communicate()[0].split()
    assert "askback.server" in modules and not {"psutil", "filelock", "tqdm"} & set(modules)


def test_it_is_private(server):
    address = server.connect()
    java, supervisor = running(server)
    listening = [each.laddr.ip for each in java.net_connections() if each.status == psutil.CONN_LISTEN]
    assert [ip.removeprefix("::ffff:") for ip in listening] == ["127.0.0.1"]
    assert stat.S_IMODE(server.folder.stat().st_mode) == 0o700
    assert stat.S_IMODE((server.folder / "password").stat().st_mode) == 0o600
    logs = [path.read_bytes() for path in server.folder.glob("logs/*")]
    shown = [address, server.status(), java.cmdline(), supervisor.cmdline(), logs]
    assert address.password not in repr(shown)
    with pytest.raises(neo4j.exceptions.AuthError):
        ask(replace(address, password="neo4j"), "RETURN 1")
    assert ask(address, "SHOW SETTING 'dbms.usage_report.enabled' YIELD value") == ["false"]


def test_cypher_reads_neither_files_nor_urls(server, tmp_path):
    (tmp_path / "mine.csv").write_text("secret")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        web = f"http://127.0.0.1:{listener.getsockname()[1]}/mine.csv"
        for url, words in [((tmp_path / "mine.csv").as_uri(), "allow_csv_import"), (web, "blocked")]:
            with pytest.raises(neo4j.exceptions.Neo4jError, match=words):
                ask(server.connect(), "LOAD CSV FROM $url AS row RETURN row", url=url)


def test_a_killed_supervisor_is_replaced(server):
    java, supervisor = running(server)
    processes.kill(supervisor)
    time.sleep(2.1)
    same_java, successor = running(server)
    assert same_java == java and successor not in (None, supervisor)


def test_a_copy_leaves_the_original_alone_and_stops_when_deleted(server, tmp_path):
    original = server.connect()
    copy = PrivateServer(shutil.copytree(server.folder, tmp_path / "copy"))
    try:
        assert not copy.status().running and not copy.stop()
        assert copy.connect().uri != original.uri
        java, supervisor = running(copy)
        shutil.rmtree(copy.folder)
        assert processes.has_ended(java, 20) and processes.has_ended(supervisor, 20)
        assert not copy.folder.exists()
        assert ask(original, "RETURN 1") == [1]
    finally:
        copy.stop()


def test_a_folder_moved_while_running_keeps_its_data(server):
    ask(server.connect(), "CREATE (:Moved)")
    java, _ = running(server)
    moved = PrivateServer(server.folder.rename(server.folder.with_name("moved")))
    try:
        assert ask(moved.connect(), "MATCH (n:Moved) RETURN count(n)") == [1]
        assert not processes.is_alive(java) and not server.folder.exists()
    finally:
        moved.stop()
        moved.folder.rename(server.folder)


def test_after_a_crash_its_port_and_pid_may_belong_to_others(server):
    ask(server.connect(), "CREATE (:Survivor)")
    folder = Folder(server.folder)
    state = read_state(folder)
    for process in reversed(running(server)):
        processes.kill(process)
    time.sleep(0.5)
    with client(server, "sys.stdin.read()") as heir, socket.create_server(("127.0.0.1", state.port)):
        replace(state, pid=heir.pid, supervisor_pid=heir.pid).save(folder)
        folder.lock.write_text("left behind")
        assert not server.status().running and not server.stop()
        address = server.connect()
        assert address.uri != state.uri and heir.poll() is None
    assert ask(address, "MATCH (n:Survivor) RETURN count(n)") == [1]


def test_it_stops_only_when_idle_and_starts_again(server, monkeypatch):
    before = server.connect()
    assert server.stop() and not server.status().running and not server.stop()
    monkeypatch.setenv("ASKBACK_IDLE_SECONDS", str(IDLE_SECONDS))
    with client(server, "with server.in_use(): print(flush=True); sys.stdin.read()") as worker:
        worker.stdout.readline()
        assert server.connect() == before
        java, _ = running(server)
        assert not processes.has_ended(java, 3 * IDLE_SECONDS)
        with driver_for(before) as browser, browser.session() as session, session.begin_transaction() as work:
            work.run("RETURN 1").consume()
            worker.kill()
            assert not processes.has_ended(java, 4 * IDLE_SECONDS)
    assert processes.has_ended(java, 60)
    assert not server.status().running


@pytest.mark.parametrize(
    ("line", "words"),
    [("no.such.setting=1", "no.such.setting"), ("server.memory.heap.max_size=lots", "-Xmxlots")],
)
def test_a_setting_that_is_refused_is_named(tmp_path, line, words):
    folder = Folder(tmp_path)
    folder.create()
    folder.settings.write_text(line)
    with pytest.raises(ServerError, match=words) as caught:
        PrivateServer(tmp_path).connect()
    assert str(folder.settings) in caught.value.fix


def test_a_fixed_port_that_is_taken_is_named(tmp_path):
    folder = Folder(tmp_path)
    folder.create()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        folder.settings.write_text(f"server.bolt.listen_address=:{port}")
        with pytest.raises(ServerError, match=f"port {port}.* is taken"):
            PrivateServer(tmp_path).connect()
