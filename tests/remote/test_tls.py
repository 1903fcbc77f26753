"""A server as an operator would run it: TLS only, by a private authority, and no database named neo4j."""

import socket
import subprocess
import time
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
import trustme

import askback
from askback.cli.app import run
from askback.server.folder import Folder
from askback.server.jars import neo4j_version
from askback.server.java import java_environment
from askback.server.password import ensure_password
from askback.server.ports import free_port
from askback.server.runtime import get_runtime
from askback.server.settings import read_settings

START_SECONDS = 300


@dataclass
class Server:
    port: int
    password: str
    ca: Path

    def open(self, address, **options):
        return askback.open(address.format(port=self.port), password=self.password, **options)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("tls") / "server")
    folder.create()
    ensure_password(folder)
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder.path / "ca.pem")
    # Neo4j reads keys in PKCS #8 only.
    certificate = authority.issue_cert("127.0.0.1")
    (folder.path / "bolt").mkdir()
    (folder.path / "bolt" / "private.key").write_bytes(pkcs8(certificate.private_key_pem.bytes()))
    certificate.cert_chain_pems[0].write_to_path(folder.path / "bolt" / "public.crt")
    settings = read_settings(folder)
    own = {
        "initial.dbms.default_database": "papers",
        "server.bolt.tls_level": "REQUIRED",
        "dbms.ssl.policy.bolt.enabled": "true",
        "dbms.ssl.policy.bolt.base_directory": "bolt",
        "dbms.ssl.policy.bolt.client_auth": "NONE",
    }
    server = Server(free_port(0), folder.read_password(), folder.path / "ca.pem")
    configuration = replace(settings, neo4j=settings.neo4j | own).neo4j_conf(server.port)
    (folder.run / "neo4j.conf").write_text(configuration, "utf-8")
    command = [
        *get_runtime().command(folder.class_list),
        *settings.java_options,
        "-XX:TieredStopAtLevel=1",
        "org.neo4j.server.CommunityEntryPoint",
        f"--home-dir={folder.path}",
        f"--config-dir={folder.run}",
        "--console-mode",
    ]
    with (
        folder.console_log.open("wb") as log,
        subprocess.Popen(command, env=java_environment(), stdout=log, stderr=log) as process,
    ):
        try:
            deadline = time.monotonic() + START_SECONDS
            while "Started." not in (said := folder.console_log.read_text("utf-8", "replace")):
                assert process.poll() is None and time.monotonic() < deadline, said
                time.sleep(0.1)
            with server.open("neo4j+s://127.0.0.1:{port}", ca=server.ca) as corpus:
                corpus.load([{"id": 1, "text": "mouse"}, {"id": 2, "text": "rat"}])
            yield server
        finally:
            process.kill()


def pkcs8(key):
    from cryptography.hazmat.primitives import serialization as formats

    return formats.load_pem_private_key(key, None).private_bytes(
        formats.Encoding.PEM, formats.PrivateFormat.PKCS8, formats.NoEncryption()
    )


@pytest.fixture
def search(server, capsys, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", server.password)

    def command(address, ca=None):
        monkeypatch.setenv("ASKBACK_CA", str(ca or ""))
        status = run(["--db", address.format(port=server.port), "search", "mouse", "--count"])
        out, err = capsys.readouterr()
        assert server.password not in out + err
        return status, out + err

    return command


@pytest.mark.parametrize("scheme", ["neo4j+s", "bolt+s", "neo4j+ssc", "bolt+ssc"])
@pytest.mark.parametrize("database", ["", "/papers"])
def test_every_encrypted_address(server, search, scheme, database):
    ca = server.ca if scheme.endswith("+s") else None
    assert search(f"{scheme}://127.0.0.1:{{port}}{database}", ca) == (0, "1\n")


def test_db_status(server, capsys, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", server.password)
    assert run(["--db", address := f"neo4j+ssc://127.0.0.1:{server.port}", "db", "status"]) == 0
    assert capsys.readouterr().out == f"Neo4j {neo4j_version()} answers at {address}.\n"


@pytest.mark.parametrize("scheme", ["neo4j", "bolt"])
class TestRefusals:
    def test_an_unknown_authority(self, search, scheme, tmp_path):
        trustme.CA().cert_pem.write_to_path(tmp_path / "other.pem")
        for ca in (None, tmp_path / "other.pem"):
            status, said = search(scheme + "+s://127.0.0.1:{port}", ca)
            assert (status, "is not trusted" in said, "ASKBACK_CA" in said) == (1, True, True), said

    def test_another_hosts_certificate(self, server, search, scheme):
        _, said = search(scheme + "+s://localhost:{port}", server.ca)
        assert "use the host name that the certificate was made for" in said

    def test_plain_text_to_a_server_that_requires_tls(self, search, scheme):
        assert f"write {scheme}+s://127.0.0.1" in search(scheme + "://127.0.0.1:{port}")[1]

    def test_tls_to_a_server_without(self, search, scheme, database):
        with askback.open(database) as corpus:
            connection = corpus.store.connection
            plain = connection.server.connect().uri if connection.server else str(connection)
        assert "does not answer in TLS" in search(f"{scheme}+ssc://{plain.partition('://')[2]}")[1]

    def test_a_wrong_database(self, search, scheme, monkeypatch):
        assert "has no database named 'neo4j'" in search(scheme + "+ssc://127.0.0.1:{port}/neo4j")[1]
        monkeypatch.setenv("NEO4J_DATABASE", "no such")
        assert "has no database named 'no such'" in search(scheme + "+ssc://127.0.0.1:{port}")[1]


def test_an_authority_that_cannot_be_read(tmp_path):
    (tmp_path / "empty.pem").write_text("no certificate")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
        for name, reason in (("empty.pem", "holds no certificate"), ("absent.pem", "No such file")):
            with pytest.raises(askback.FileError, match=reason):
                askback.open(f"neo4j+s://{place}", ca=tmp_path / name).info()
        with pytest.raises(askback.UsageError, match="checks no certificate"):
            askback.open(f"neo4j://{place}", ca=tmp_path / "empty.pem")
