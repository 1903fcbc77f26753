"""Each interface as something that runs a feature and tells how long it took. All are processes of their own."""

import json
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from itertools import count
from pathlib import Path

import psutil
import requests
from benchmarks.breadth.features import Feature

ASKBACK = [sys.executable, "-m", "askback"]


class Failed(Exception):
    pass


class Watched(subprocess.Popen):
    """A process whose memory is sampled, with that of its workers. The system's own peak would start from that of this one."""

    def __init__(self, command: list, **options) -> None:
        super().__init__(command, **options)
        self.peak = 0.0
        threading.Thread(target=self._watch, args=[psutil.Process(self.pid)], daemon=True).start()

    def _watch(self, process: psutil.Process) -> None:
        family = [process]
        for tick in count(1):
            with suppress(psutil.Error):
                if tick % 25 == 0:  # finding its workers is dear
                    family = [process, *process.children(recursive=True)]
                self.peak = max(self.peak, sum(each.memory_info().rss for each in family) / 2**20)
            if self.returncode is not None:
                return
            time.sleep(0.02)

    def megabytes(self) -> float:
        self.wait()
        return self.peak


def _words(feature: Feature) -> Iterator[str]:
    yield from (feature.command, *map(str, feature.arguments.values()))
    if feature.command == "remove":
        yield "--yes"
    for name, value in feature.options.items():
        yield f"--no-{name}" if value is False else f"--{name}"
        if not isinstance(value, bool):
            yield str(value)


class CommandLine:
    """`memory` is that of the last command."""

    def __init__(self, db: Path) -> None:
        self.db, self.memory = db, 0.0

    def seconds(self, feature: Feature) -> float:
        start = time.perf_counter()
        command = [*ASKBACK, "--db", self.db, *_words(feature)]
        with Watched(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            complaint = process.stderr.read()
            self.memory = process.megabytes()
        if process.returncode:
            raise Failed(complaint.decode())
        return time.perf_counter() - start

    def close(self) -> None:
        pass


class Python:
    """Stays alive between features, as a notebook would."""

    def __init__(self, db: Path) -> None:
        command = [sys.executable, "-m", __name__, type(self).__name__, db]
        roots = os.pathsep.join([str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")])
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.process = Watched(command, env=os.environ | {"PYTHONPATH": roots}, **pipes)

    def seconds(self, feature: Feature) -> float:
        pickle.dump((list(_words(feature)), feature.arguments, feature.options), self.process.stdin)
        self.process.stdin.flush()
        if isinstance(reply := pickle.load(self.process.stdout), str):
            raise Failed(reply)
        return reply

    def close(self) -> float:
        self.process.stdin.close()
        return self.process.megabytes()

    @staticmethod
    def runner(db: str):
        import askback

        corpus = askback.open(db)
        return lambda words, arguments, options: getattr(corpus, words[0])(*arguments.values(), **options)


class Shell(Python):
    @staticmethod
    def runner(db: str):
        from askback.shell.interpreter import Interpreter
        from askback.shell.session import ShellSession

        interpreter = Interpreter(ShellSession(db, None, False))

        def run(words: list[str], *_: object) -> None:
            line = f"compare {words[1]} vs {words[2]}" if words[0] == "compare" else " ".join(words)
            if interpreter.run_entry(line):
                raise Failed(line)

        return run


class Web:
    def __init__(self, db: Path) -> None:
        command = [*ASKBACK, "--db", db, "serve", "--no-open", "--port", "0", "--json"]
        self.process = Watched(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        served = json.loads(self.process.stdout.readline())
        self.address = served["url"].rstrip("/")
        self.session = requests.Session()
        self.session.headers["Authorization"] = f"Bearer {served['token']}"
        self.paths = self.session.get(f"{self.address}/api/openapi.json").json()["paths"]

    def seconds(self, feature: Feature) -> float | None:
        """None for what the web does not offer."""
        path, values = f"/api/{feature.command}", feature.arguments | feature.options
        if feature.command == "load":
            file = values["source"]
            path, request = "/api/views/load", {"params": {"name": file.name}, "data": file.read_bytes()}
        elif path not in self.paths or any(isinstance(value, Path) for value in values.values()):
            return None
        else:
            request = {"json": values} if "post" in self.paths[path] else {"params": values}
        start = time.perf_counter()
        reply = self.session.request(
            "POST" if "post" in self.paths[path] else "GET", self.address + path, **request
        )
        if not reply.ok:
            raise Failed(reply.text)
        return time.perf_counter() - start

    def close(self) -> float:
        self.process.terminate()
        return self.process.megabytes()


INTERFACES = {"python": Python, "command": CommandLine, "shell": Shell, "web": Web}


def _serve(kind: str, db: str) -> None:
    run, replies = globals()[kind].runner(db), sys.stdout.buffer
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere):
        while sys.stdin.buffer.peek(1):
            request = pickle.load(sys.stdin.buffer)
            start = time.perf_counter()
            try:
                run(*request)
                pickle.dump(time.perf_counter() - start, replies)
            except Exception as error:
                pickle.dump(repr(error), replies)
            replies.flush()


if __name__ == "__main__":
    _serve(*sys.argv[1:])
