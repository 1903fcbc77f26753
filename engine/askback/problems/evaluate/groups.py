"""Hits, clusters and classes against the documents that belong together."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from askback.errors import UsageError
from askback.formats import canonical_id
from askback.problems.entities.gold import Score
from askback.problems.evaluate.results import Scores, figures
from askback.problems.evaluate.shapes import kind_of
from askback.problems.evaluate.task import Task, as_list, split
from askback.problems.measures import ClassFits, Fit
from askback.problems.search import in_order
from askback.problems.wording import counted

_COLUMNS = ("label", "labels", "class", "classes", "cluster", "topic", "category", "tags")


def score_hits(task: Task) -> Scores:
    hits, wanted, size = task.hits(), task.reference_subset(), task.population()
    if task.within is None and isinstance(task.result, dict) and task.result.get("documents", size) < size:
        task.notes.append(
            f"the query was fitted on {task.result['documents']:,} documents, and is scored on all {size:,}; "
            "--within names others"
        )
    fit = Fit.of(hits, wanted)
    return Scores(
        "hits",
        {**figures(fit), "pairwise_error": fit.pairwise_error(size)},
        len(wanted),
        missed=in_order(list(wanted.keys() - set(hits))),
        extra=in_order([id for id in hits if id not in wanted]),
    )


def score_clusters(task: Task) -> Scores:
    from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

    found = _labels(task, task.result)
    true = _true_labels(task, list(found))
    ids = [id for id, labels in true.items() if len(labels) == 1]
    if not ids:
        raise UsageError(
            "every document has several classes in the reference", "give a field with one value for each"
        )
    if len(ids) < len(true):
        task.notes.append(f"left out {counted(len(true) - len(ids), 'document')} with several classes")
    if loose := sum(not found[id] for id in ids):
        task.notes.append(f"counted {counted(loose, 'unclustered document')} as one more cluster")
    classes, clusters = [true[id][0].casefold() for id in ids], ["".join(found[id][:1]) for id in ids]
    spelled = dict(zip(classes, (true[id][0] for id in ids), strict=True))
    in_class, in_cluster = (
        _members({id: [name] for id, name in zip(ids, names, strict=True)}) for names in (classes, clusters)
    )
    parts = []
    for cluster, members in in_cluster.items():
        [(commonest, _)] = Counter(true[id][0].casefold() for id in in_order(list(members))).most_common(1)
        parts.append(Score.of(cluster or "(unclustered)", spelled[commonest], members, in_class[commonest]))
    scores = {
        "NMI": float(normalized_mutual_info_score(classes, clusters)),
        "ARI": float(adjusted_rand_score(classes, clusters)),
        "purity": sum(part.correct for part in parts) / len(ids),
    }
    return Scores("clusters", scores, len(ids), parts)


def score_classes(task: Task) -> Scores:
    """Macro F1 is over every class that the reference or the result has, as in scikit-learn."""
    found = _labels(task, task.result)
    true = _true_labels(task, list(found))
    spelled = {name.casefold(): name for side in (found, true) for names in side.values() for name in names}
    given, right = ({id: [name.casefold() for name in side[id]] for id in true} for side in (found, true))
    fits = ClassFits.of(list(given.values()), list(right.values()))
    parts = [
        Score(
            spelled[name], "class", fit.precision, fit.recall, fit.f1, int(fit.found), fit.hits, int(fit.size)
        )
        for name, fit in fits.by_class.items()
    ]
    scores = {
        "accuracy": fits.accuracy,
        "precision": fits.micro.precision,
        "recall": fits.micro.recall,
        "micro_f1": fits.micro.f1,
        "macro_f1": fits.macro_f1,
    }
    missed = [id for id in true if set(right[id]) - set(given[id])]
    return Scores(
        "classes", scores, len(true), parts, missed, [id for id in true if set(given[id]) - set(right[id])]
    )


def _labels(task: Task, result: Any) -> dict[str, list[str]]:
    """Each document's classes or cluster: from `cluster`, `classify`, `describe --by`, or a dict."""
    if not isinstance(result, dict):
        raise UsageError("the result does not give documents a class", "pass a dict from id to class")
    if kind_of(result) == "clusters":
        grouped = {id: [cluster["name"]] for cluster in result["clusters"] for id in cluster["ids"]}
        return grouped | {id: [] for id in result["unclustered"]}
    if result and all(kind_of(each) == "hits" for each in result.values()):
        everything = task.store.value("documents.ids") if task.within is None else list(task.within)
        labels: dict[str, list[str]] = {id: [] for id in in_order(everything)}
        for value, description in result.items():
            for id in task.hits(description):
                labels[id].append(value)
        return labels
    by_id = result["labels"] if kind_of(result) == "classes" else result
    return {canonical_id(id): split(as_list(classes)) for id, classes in by_id.items()}


def _true_labels(task: Task, ids: list[str]) -> dict[str, list[str]]:
    given = None if task.field() else task.given()
    if kind_of(given) in ("clusters", "classes"):
        given = _labels(task, given)
    return {id: split(values) or [""] for id, values in task.by_document(ids, _COLUMNS, given).items()}


def _members(labels: Mapping[str, list[str]]) -> dict[str, set[str]]:
    members = defaultdict(set)
    for id, names in labels.items():
        for name in names:
            members[name].add(id)
    return members
