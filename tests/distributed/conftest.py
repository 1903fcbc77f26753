"""A real Dask scheduler, and workers that are processes of their own."""

import os
import subprocess
import sys

import pytest
from distributed import Client, LocalCluster

START_SECONDS = 180


class Workers:
    """They stand in an empty folder, and their environment tells nothing of the database."""

    def __init__(self, client, folder):
        self.client, self.folder = client, folder
        self.processes = []

    def start(self, first="pass"):
        """`first` is Python code for the new worker to run. It joins in its own time."""
        code = f"import sys; sys.modules['torch'] = None; {first}; from distributed.cli.dask_worker import main; main()"
        options = ["--no-nanny", "--no-dashboard", "--nthreads=1", "--host=127.0.0.1"]
        environment = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J")}
        self.processes.append(
            subprocess.Popen(
                [sys.executable, "-c", code, self.client.scheduler.address, *options],
                cwd=self.folder,
                env=environment | {"OMP_NUM_THREADS": "1"},
                stderr=subprocess.DEVNULL,
            )
        )

    def wait(self):
        self.client.wait_for_workers(len(self.processes), START_SECONDS)

    def kill(self, pid):
        [process] = [process for process in self.processes if process.pid == pid]
        self.processes.remove(process)
        process.kill()
        process.wait()


def _workers(folder):
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=0, **local) as cluster, Client(cluster, set_as_default=False) as client:
        workers = Workers(client, folder)
        yield workers
        for process in workers.processes.copy():
            workers.kill(process.pid)


@pytest.fixture
def no_workers(tmp_path):
    yield from _workers(tmp_path)


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    for workers in _workers(tmp_path_factory.mktemp("workers")):
        workers.start()
        workers.start()
        yield workers
