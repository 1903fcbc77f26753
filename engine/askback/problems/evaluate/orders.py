"""A ranking against the documents that are relevant."""

import math
from collections.abc import Collection, Hashable, Sequence
from typing import Any

import ir_measures

from askback.errors import UsageError
from askback.problems.evaluate.results import Scores
from askback.problems.evaluate.shapes import kind_of
from askback.problems.evaluate.task import Task
from askback.problems.wording import listed

MEASURES = ("AP", "nDCG@10", "P@10", "RR", "R@100")
WORK_SAVED = "WSS@95"
_GRADES = 100  # trec_eval takes whole grades, and a ranked reference has weights


def score_ranking(task: Task) -> Scores:
    """The examples that `similar` was given could not be hits, so they count for nothing."""
    result: dict[str, Any] = task.result if kind_of(task.result) == "ranking" else {"ids": task.hits()}
    marked = {*result.get("yes", ()), *result.get("no", ())}
    ids = [id for id in result["ids"] if task.covers(id)]
    weights = task.reference_subset(but=marked)
    scale = _GRADES if min(weights.values()) < 1 else 1
    grades = {"": {id: math.ceil(weight * scale) for id, weight in weights.items()}}
    run = {"": {id: float(-place) for place, id in enumerate(ids)}}

    names = task.measures or [*MEASURES, WORK_SAVED]
    wanted = [measure_named(name) for name in names if name.upper() != WORK_SAVED]
    values = ir_measures.calc_aggregate(wanted, grades, run) if wanted and ids else {}
    scores = {str(measure): float(values.get(measure, 0)) for measure in wanted}
    found = weights.keys() & ids
    if len(wanted) < len(names) and len(found) >= math.ceil(0.95 * len(weights)):
        size = result.get("unmarked") if task.within is None else len(task.within - marked)
        scores[WORK_SAVED] = work_saved(ids, weights, size or task.population(), 0.95)
    elif len(found) < len(weights):
        task.notes.append(
            f"the ranking holds {len(found):,} of the {len(weights):,} relevant documents, and the rest count as "
            f"not found; {WORK_SAVED} needs a ranking that is long enough to hold 95%"
        )
    return Scores("ranking", scores, len(weights), missed=[id for id in weights if id not in found])


def work_saved(order: Sequence[Hashable], relevant: Collection[Hashable], size: int, recall: float) -> float:
    """Cohen et al.'s WSS: the share of `size` documents left unread at `recall`, less what chance leaves."""
    places = [place for place, each in enumerate(order, 1) if each in relevant]
    return recall - places[math.ceil(recall * len(relevant)) - 1] / size


def measure_named(name: str) -> Any:
    try:
        measure = ir_measures.parse_measure(name)
        measure.validate_params()
        supported = ir_measures.DefaultPipeline.supports(measure) and measure.params.get("cutoff", 1) > 0
    except (ValueError, NameError, AssertionError, KeyError, TypeError):
        supported = False
    if not supported:
        raise UsageError(
            f"{name!r} is no measure that can be computed",
            f"write it as ir-measures does: {listed([*MEASURES, 'Bpref', 'Success@5'])}",
        )
    return measure
