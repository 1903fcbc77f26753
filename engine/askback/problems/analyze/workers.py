"""The part of an analysis that any worker can do: from texts to the rows of the graph."""

import hashlib
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import psutil

from askback.language.model_download import MODEL
from askback.language.parsing import load_model, model_source
from askback.problems.analyze.analyser import Analyser
from askback.problems.analyze.results import Source
from askback.problems.analyze.rows import graph_rows
from askback.problems.executors import Executor, InProcess, Processes
from askback.server.cache import cache_folder

Rows = dict[str, Any]

_WORKER_MEMORY = 600 << 20


@dataclass
class ChunkAnalyser:
    """`model_files` are those of a model in a folder, for workers that cannot see that folder."""

    analyser: Analyser
    model_files: dict[str, bytes] | None = None

    def __call__(self, chunk: list[Source]) -> Rows:
        assert self.analyser.recogniser
        return graph_rows(self._here.analyse(chunk), self.analyser.recogniser.vocabulary.concepts)

    @cached_property
    def _here(self) -> Analyser:
        return (
            replace(self.analyser, model=str(_unpacked(self.model_files)))
            if self.model_files
            else self.analyser
        )


def usable_cores() -> int:
    import loky

    return max(1, min(int(loky.cpu_count()), psutil.virtual_memory().available // _WORKER_MEMORY))


def local_executor(model: str, workers: int) -> Executor:
    model_source(model)  # fetched once, and not by each worker
    return Processes(workers, partial(_warm_up, model)) if workers > 1 else InProcess()


def model_files(model: str) -> dict[str, bytes]:
    """Nothing for a model that is a package, which each worker has to have."""
    folder = Path(model)
    files = sorted(folder.rglob("*")) if (folder / "config.cfg").is_file() else []
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files if file.is_file()}


def _unpacked(files: dict[str, bytes]) -> Path:
    """The folder appears whole or not at all, and serves later runs too."""
    digest = hashlib.sha256()
    for name, content in files.items():
        digest.update(name.encode() + content)
    folder = cache_folder() / f"model-{digest.hexdigest()[:16]}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent) as drafts:
            for name, content in files.items():
                file = Path(drafts, "model", name)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            with suppress(OSError):  # another worker on this machine was quicker
                Path(drafts, "model").rename(folder)
    return folder


def _warm_up(model: str) -> None:
    if model == MODEL:
        sys.modules["torch"] = None  # type: ignore[assignment]  # spaCy would spend seconds on importing it
    load_model(model)
