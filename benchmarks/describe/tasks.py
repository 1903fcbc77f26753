"""The corpora and subsets on which `describe` is measured, and their two halves."""

import argparse
import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from benchmarks import common

import askback


@dataclass
class Data:
    """A corpus with title and text alone: its labels stay here, where no method can see them."""

    name: str
    path: Path
    db: str

    @cached_property
    def records(self) -> list[dict]:
        records = common.rows(self.path)
        for record in records:
            record["id"], record["text"] = (
                str(record["id"]),
                record.get("text") or record.get("abstract") or "",
            )
        return [record for record in records if (record["title"] + record["text"]).strip()]

    @cached_property
    def ids(self) -> np.ndarray:
        return np.array([record["id"] for record in self.records], object)

    @cached_property
    def texts(self) -> list[str]:
        return [f"{record['title']}. {record['text']}" for record in self.records]

    @cached_property
    def learning(self) -> np.ndarray:
        return np.array([hashlib.sha256(id.encode()).digest()[0] % 2 == 0 for id in self.ids])

    def having(self, field: str, value: object) -> np.ndarray:
        held = (record.get(field) for record in self.records)
        return np.array([value in own if isinstance(own, list) else value == own for own in held])

    def opened(self, namespace: str, rows: np.ndarray) -> askback.Corpus:
        corpus = askback.open(self.db, namespace=namespace)
        if not corpus.store.exists() or corpus.search("NOT id:none", limit=0).count != rows.sum():
            corpus.load(
                {key: self.records[row][key] for key in ("id", "title", "text")}
                for row in np.flatnonzero(rows)
            )
        return corpus

    @cached_property
    def seen(self) -> askback.Corpus:
        """The learning half, as a corpus of its own."""
        return self.opened(f"{self.name}-seen", self.learning)

    @cached_property
    def unseen(self) -> askback.Corpus:
        return self.opened(f"{self.name}-unseen", ~self.learning)

    def describe(self, members: np.ndarray, **options):
        return self.seen.describe(self.ids[members & self.learning].tolist(), **options)

    def unseen_hits(self, query: object) -> np.ndarray:
        """For each document of the other half, whether the printed query finds it."""
        hits = set(self.unseen.search(str(query)).ids)
        return np.array([id in hits for id in self.ids[~self.learning]])


def topic_tasks(data_folder: Path, db: str, only: str = "") -> list[tuple[Data, dict[str, np.ndarray]]]:
    tasks = []
    for name, task in json.loads((data_folder / "describe-tasks.json").read_text("utf-8")).items():
        if only in ("", name):
            data = Data(name, data_folder / task["documents"], db)
            tasks.append((data, {value: data.having(task["field"], value) for value in task["values"]}))
    return tasks


def tasks_parser(doc: str | None, parts: tuple[str, ...]) -> argparse.ArgumentParser:
    parser = common.parser_for(doc)
    parser.add_argument("data", type=Path, help="the folder with describe-tasks.json")
    parser.add_argument(
        "--db", default="askback.db", help="where the corpora are loaded, each in a namespace"
    )
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    return parser


def f1(hits: np.ndarray, members: np.ndarray) -> float:
    return 2 * float((hits & members).sum()) / max(1, hits.sum() + members.sum())
