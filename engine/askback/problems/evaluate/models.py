"""Ranking models side by side, on topics whose relevant documents are known."""

import os
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import ir_measures
import numpy as np
from scipy.stats import ttest_rel

from askback.errors import UsageError
from askback.formats import canonical_id
from askback.formats.judgments import TOPIC_FIELDS, read_judgments, read_topics, write_run
from askback.formats.safe_writing import check_target
from askback.paths import user_path
from askback.problems.documents import ids_by_alias
from askback.problems.drawing import drawn
from askback.problems.evaluate.orders import MEASURES, measure_named
from askback.problems.evaluate.results import several
from askback.problems.rank.method import method_named
from askback.problems.rank.ranker import Ranker
from askback.problems.wording import counted, listed
from askback.progress import progress
from askback.store import Store

MODELS = ("bm25", "default")

Topics = str | os.PathLike[str] | Mapping[Any, str]
Judgments = str | os.PathLike[str] | Mapping[Any, Mapping[Any, int]]
Run = dict[str, dict[str, float]]


@dataclass
class ModelScores:
    """All by measure. `p_values` are those of the difference from the first model."""

    model: str
    scores: dict[str, float]
    by_topic: dict[str, dict[str, float]]
    p_values: dict[str, float] = field(default_factory=dict)
    run_file: Path | None = None


@drawn("evaluation")
@dataclass
class Evaluation:
    topics: int
    measures: list[str]
    models: list[ModelScores]
    notes: list[str]


def compare_models(
    store: Store,
    topics: Topics,
    judgments: Judgments,
    models: str | Iterable[str] = (),
    measures: str | Iterable[str] = (),
    depth: int = 1000,
    fields: str | Iterable[str] = "title",
    within: Any = None,
    runs: Path | None = None,
    replace: bool = False,
    encoder: str | None = None,
) -> Evaluation:
    methods = [method_named(name) for name in several(models) or MODELS]
    wanted = [measure_named(name) for name in several(measures) or MEASURES]
    if depth < 1:
        raise UsageError(f"the depth cannot be {depth}", "give 1 or more")
    files = {method.name: _run_file(runs, method.name, replace) for method in methods if runs}
    texts, grades, notes = _judged_topics(_topics(topics, fields), _judgments(judgments))
    store.state()
    grades = _under_stored_ids(store, grades, notes)

    rankers = [
        Ranker(store, method, within, None, encoder if "neural" in method.steps else None)
        for method in methods
    ]
    evaluator = ir_measures.evaluator(wanted, grades)
    results = []
    for ranker in rankers:
        name, run = ranker.method.name, _run(ranker, texts, depth)
        by_topic = {str(measure): dict.fromkeys(texts, 0.0) for measure in wanted}
        for metric in evaluator.iter_calc(run):
            by_topic[str(metric.measure)][metric.query_id] = float(metric.value)
        means = {measure: float(np.mean(list(values.values()))) for measure, values in by_topic.items()}
        results.append(ModelScores(name, means, by_topic, run_file=files.get(name)))
        if runs:
            runs.mkdir(parents=True, exist_ok=True)
            write_run(files[name], name, run, replace)
    _test_significance(results)
    return Evaluation(len(texts), list(results[0].scores), results, notes + rankers[0].notes)


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected for their number: of many comparisons, some look significant by chance."""
    order = np.argsort(p_values)
    rising = np.maximum.accumulate(np.array(p_values)[order] * np.arange(len(order), 0, -1))
    return np.minimum(rising, 1)[np.argsort(order)].tolist()  # type: ignore[no-any-return, unused-ignore]


def _test_significance(results: Sequence[ModelScores]) -> None:
    """A two-sided paired t-test over the topics."""
    first, *others = results
    for measure, base in first.by_topic.items():
        with warnings.catch_warnings(
            action="ignore"
        ):  # one topic, or no difference: then there is no evidence
            tests = [
                ttest_rel(list(other.by_topic[measure].values()), list(base.values())) for other in others
            ]
        p_values = [float(np.nan_to_num(test.pvalue, nan=1)) for test in tests]
        for other, corrected in zip(others, holm(p_values), strict=True):
            other.p_values[measure] = corrected


def _run(ranker: Ranker, texts: Mapping[str, str], depth: int) -> Run:
    run = {}
    with progress(f"Ranking by {ranker.method.name}", len(texts), "topics") as advance:
        for topic, text in texts.items():
            ranked = ranker.documents(text, depth)
            ids = [ranker.index.ids[row] for row in ranked.rows.tolist()]
            run[topic] = dict(zip(ids, ranked.scored.scores[ranked.rows].tolist(), strict=True))
            advance(1)
    return run


def _run_file(folder: Path, model: str, replace: bool) -> Path:
    file = folder / (re.sub(r"[^\w.+=-]", "_", model) + ".run")
    if folder.is_dir():
        check_target(file, replace)
    elif folder.exists():
        raise UsageError(f"{folder} is a file", "name a folder for the run files")
    return file


def _topics(topics: Topics, fields: str | Iterable[str]) -> dict[str, str]:
    chosen = [name.strip() for name in fields.split(",")] if isinstance(fields, str) else list(fields)
    if unknown := [name for name in chosen if name not in TOPIC_FIELDS]:
        raise UsageError(f"a topic has no field {unknown[0]!r}", f"use {listed(TOPIC_FIELDS)}")
    if isinstance(topics, Mapping):
        return {canonical_id(topic): text for topic, text in topics.items()}
    return read_topics(user_path(topics), chosen)


def _judgments(judgments: Judgments) -> dict[str, dict[str, int]]:
    if not isinstance(judgments, Mapping):
        return read_judgments(user_path(judgments))
    return {
        canonical_id(topic): {canonical_id(id): int(grade) for id, grade in grades.items()}
        for topic, grades in judgments.items()
    }


def _judged_topics(
    texts: Mapping[str, str], grades: Mapping[str, dict[str, int]]
) -> tuple[dict[str, str], dict[str, dict[str, int]], list[str]]:
    judged = [topic for topic in texts if any(grade > 0 for grade in grades.get(topic, {}).values())]
    if not judged:
        raise UsageError(
            f"no topic has a relevant document: the topics are {listed(list(texts), 3)}, "
            f"and the judgments are of {listed(list(grades), 3)}",
            "check that the two files belong together",
        )
    left_out = [topic for topic in texts if topic not in set(judged)] if len(judged) < len(texts) else []
    notes = [f"left out {counted(len(left_out), 'topic')} with no relevant document: {listed(left_out)}"]
    return {id: texts[id] for id in judged}, {id: grades[id] for id in judged}, notes if left_out else []


def _under_stored_ids(
    store: Store, grades: Mapping[str, Mapping[str, int]], notes: list[str]
) -> dict[str, dict[str, int]]:
    """A judged id may have become the alias of a merged paper."""
    ids = {id for judged in grades.values() for id in judged}
    unknown = ids.difference(store.value("documents.known_ids", ids=list(ids)))
    aliases = ids_by_alias(store, list(unknown))
    renamed = {
        topic: {
            aliases.get(id, [id])[0]: grade for id, grade in sorted(judged.items(), key=lambda item: item[1])
        }
        for topic, judged in grades.items()
    }
    relevant = {id for judged in renamed.values() for id, grade in judged.items() if grade > 0}
    if missing := sorted(relevant & unknown):
        lacking = f"the corpus lacks {len(missing):,} of {counted(len(relevant), 'relevant document')}"
        if len(missing) == len(relevant):
            raise UsageError(f"{lacking}: {listed(missing, 3)}", "load them, or check --db and --namespace")
        notes.append(f"{lacking}, which count as not found: {listed(missing)}")
    return renamed
