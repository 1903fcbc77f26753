"""Neo4j's and Java's settings: ours, under those of the folder's `settings.conf`."""

import math
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from askback.errors import ServerError
from askback.server.bolt import HOST
from askback.server.folder import Folder

IDLE_SECONDS = 30 * 60
MEGABYTE = 2**20

LISTEN_ADDRESS = "server.bolt.listen_address"
HEAP = "server.memory.heap.max_size"
INITIAL_HEAP = "server.memory.heap.initial_size"
PAGE_CACHE = "server.memory.pagecache.size"
JAVA_OPTION = "server.jvm.additional"

NEO4J_DEFAULTS = {
    # Private: one port on loopback, no reports, and neither files nor URLs for LOAD CSV.
    "server.default_listen_address": HOST,
    "server.http.enabled": "false",
    "server.https.enabled": "false",
    "dbms.usage_report.enabled": "false",
    "server.bolt.telemetry.enabled": "false",
    "dbms.security.allow_csv_import_from_file_urls": "false",
    "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",
    # Small on disk.
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.retention_policy": "keep_none",
    "db.checkpoint.interval.time": "2m",  # until then, the logs of a load are as large as its graph
    # Quick to start and to stop.
    "internal.dbms.dump_diagnostics": "false",
    "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
    "db.shutdown_transaction_end_timeout": "2s",
}
JAVA_DEFAULTS = (
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")),
    "-Dfile.encoding=UTF-8",
    "-Djava.awt.headless=true",
    "-Dlog4j2.disable.jmx=true",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-XX:-UsePerfData",
    # Less inlining: on few cores, the optimising compiler otherwise takes a third of a load's time.
    "-XX:MaxInlineLevel=5",
    "-XX:InlineSmallCode=1000",
    "-XX:FreqInlineSize=150",
)
TEMPLATE = f"""\
# Your own Neo4j settings for this database. They win over askback's, which are in run/neo4j.conf.
# They take effect at the next start: run `askback db stop`. askback never changes this file.

#{HEAP}=4g
#{PAGE_CACHE}=2g
#{LISTEN_ADDRESS}={HOST}:7687
#{JAVA_OPTION}=-Xss4m
"""


@dataclass(frozen=True)
class Settings:
    neo4j: dict[str, str]
    java_options: list[str]
    port: int | None  # None: any that is free.

    def neo4j_conf(self, port: int) -> str:
        # The advertised address keeps the routing tables of neo4j:// clients right.
        addresses = dict.fromkeys([LISTEN_ADDRESS, "server.bolt.advertised_address"], f"{HOST}:{port}")
        lines = (f"{name}={value}\n" for name, value in (addresses | self.neo4j).items())
        return "# Rewritten at every start. Put your own settings in ../settings.conf.\n" + "".join(lines)


def read_settings(folder: Folder) -> Settings:
    if not folder.settings.exists():
        folder.settings.write_text(TEMPLATE, "utf-8")
    own = _parse(folder.settings)
    neo4j = NEO4J_DEFAULTS | memory_settings(_machine_memory()) | dict(own)
    neo4j.pop(JAVA_OPTION, None)
    port = _fixed_port(neo4j.pop(LISTEN_ADDRESS, None), folder)

    # Neo4j leaves the heap and the Java options to whoever launches it.
    options = [f"-Xmx{neo4j[HEAP]}"]
    if INITIAL_HEAP in neo4j:
        options.append(f"-Xms{neo4j[INITIAL_HEAP]}")
    options += [value for name, value in own if name == JAVA_OPTION]
    if not any(re.fullmatch(r"-XX:\+Use\w+GC", option) for option in options):
        # Loads want throughput, and nobody here minds a pause.
        options.append("-XX:+UseParallelGC")
    return Settings(neo4j, [*JAVA_DEFAULTS, *options], port)


def memory_settings(machine_bytes: int) -> dict[str, str]:
    megabytes = machine_bytes // MEGABYTE
    return {
        HEAP: f"{min(max(megabytes // 4, 384), 2048)}m",
        PAGE_CACHE: f"{min(max(megabytes // 8, 64), 1024)}m",
    }


def idle_seconds() -> float:
    """How long an unused server lives. 0 is for ever."""
    text = os.environ.get("ASKBACK_IDLE_SECONDS") or str(IDLE_SECONDS)
    with suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return float(text)
    raise ServerError(
        f"ASKBACK_IDLE_SECONDS is {text!r}, which is not a number of seconds",
        f"set it to a number such as {IDLE_SECONDS}, or to 0 for a server that never stops by itself",
    )


def _parse(path: Path) -> list[tuple[str, str]]:
    pairs = []
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        name, equals, value = (part.strip() for part in line.partition("="))
        if name.startswith("#") or not line.strip():
            continue
        if not (name and equals and value):
            raise ServerError(f"{path}:{number}: {line.strip()!r} is not a setting", "write it as name=value")
        pairs.append((name, value))
    return pairs


def _fixed_port(address: str | None, folder: Folder) -> int | None:
    if address is None:
        return None
    host, _, port = address.rpartition(":")
    if host in ("", HOST, "localhost") and port.isdecimal() and 0 < int(port) < 2**16:
        return int(port)
    raise ServerError(
        f"{folder.settings}: the private server cannot listen on {address!r}",
        f"write {LISTEN_ADDRESS}={HOST}:PORT; to serve other machines, run a Neo4j of your own",
    )


def _machine_memory() -> int:
    limits = [psutil.virtual_memory().total]
    # In a container, psutil sees the memory of the host.
    for limit in ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            limits.append(int(Path(limit).read_text("ascii")))
    return min(limits)
