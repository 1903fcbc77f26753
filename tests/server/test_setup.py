"""All that is decided before a server starts."""

import os
import subprocess
import sys

import pytest

from askback.errors import ServerError
from askback.server import PrivateServer
from askback.server.folder import Folder
from askback.server.java import find_java
from askback.server.leases import Leases
from askback.server.settings import HEAP, PAGE_CACHE, memory_settings, read_settings


def test_asking_creates_nothing(tmp_path):
    server = PrivateServer(tmp_path / "db")
    with server.in_use():
        assert not server.exists() and not server.status().running and not server.stop()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("call", ["connect", "exists", "status", "stop"])
@pytest.mark.parametrize(
    ("path", "words"), [("notes.txt", "is a file"), ("notes.txt/db", "is a file"), (".", "holds other files")]
)
def test_what_is_not_ours_is_left_alone(tmp_path, call, path, words):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ServerError, match=words):
        getattr(PrivateServer(tmp_path / path), call)()
    assert os.listdir(tmp_path) == ["notes.txt"]


@pytest.mark.parametrize("value", ["soon", "-1", "nan"])
def test_a_bad_idle_time_is_named(tmp_path, monkeypatch, value):
    monkeypatch.setenv("ASKBACK_IDLE_SECONDS", value)
    with pytest.raises(ServerError, match=f"ASKBACK_IDLE_SECONDS is '{value}'"):
        PrivateServer(tmp_path).connect()


@pytest.mark.parametrize(("gigabytes", "heap", "cache"), [(1, 384, 128), (4, 1024, 512), (64, 2048, 1024)])
def test_memory_follows_the_machine(gigabytes, heap, cache):
    assert memory_settings(gigabytes * 2**30) == {HEAP: f"{heap}m", PAGE_CACHE: f"{cache}m"}


def test_the_users_settings_win_and_stay(tmp_path):
    folder = Folder(tmp_path)
    text = f"{HEAP} = 3g\nserver.jvm.additional=-XX:+UseG1GC\nserver.bolt.listen_address=:7777\n"
    folder.settings.write_text(text)
    settings = read_settings(folder)
    assert settings.port == 7777
    assert {"-Xmx3g", "-XX:+UseG1GC"} <= set(settings.java_options)
    assert "-XX:+UseParallelGC" not in settings.java_options
    assert folder.settings.read_text() == text


@pytest.mark.parametrize(
    ("line", "words"), [("heap 4g", "settings.conf:1"), ("server.bolt.listen_address=0.0.0.0:7687", "listen")]
)
def test_unusable_settings_are_named(tmp_path, line, words):
    Folder(tmp_path).settings.write_text(line)
    with pytest.raises(ServerError, match=words):
        read_settings(Folder(tmp_path))


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")
@pytest.mark.parametrize(("home", "chosen"), [("21", 21), ("25", 17), ("1.8", 17), ("absent", 17)])
def test_the_first_java_that_fits_is_chosen(tmp_path, monkeypatch, home, chosen):
    for release in ("1.8", "17", "21", "25"):
        java = tmp_path / release / "bin" / "java"
        java.parent.mkdir(parents=True)
        java.write_text(f"#!/bin/sh\necho 'openjdk version \"{release}.0.1\"' >&2\n")
        java.chmod(0o755)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / home))
    monkeypatch.setenv("PATH", f"{tmp_path}/25/bin:{tmp_path}/17/bin")
    assert find_java(tmp_path).release == chosen


def test_leases_nest_and_may_precede_the_folder(tmp_path):
    leases = Leases(tmp_path / "leases")
    with leases.hold():
        (tmp_path / "leases").mkdir()
        leases.renew()
        with leases.hold():
            pass
        assert leases.any_held()
    assert not leases.any_held()


def test_a_lease_does_not_pass_to_the_heir_of_a_pid(tmp_path):
    lease = tmp_path / f"{os.getpid()}-0"
    lease.touch()
    os.utime(lease, (0, 0))
    assert not Leases(tmp_path).any_held() and not lease.exists()


def test_importing_is_light():
    script = "import sys, askback.server; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"neo4j", "jgo", "rattler", "requests", "psutil", "filelock", "tqdm"} & set(modules)
