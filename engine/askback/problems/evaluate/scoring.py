"""Hands a result to the scorer of its kind."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from importlib import import_module
from typing import TYPE_CHECKING, Any

from askback.errors import UsageError
from askback.paths import user_path
from askback.problems.evaluate.results import Scores, several
from askback.problems.evaluate.shapes import as_result, kind_of
from askback.problems.evaluate.task import Task, check_index
from askback.problems.subsets import select
from askback.problems.wording import listed
from askback.store import Store

if TYPE_CHECKING:
    from askback.problems.evaluate.models import Evaluation

# Each kind is scored by score_KIND in this module, which loads its libraries only then.
_HOMES = {
    "hits": "groups",
    "ranking": "orders",
    "clusters": "groups",
    "classes": "groups",
    "keywords": "texts",
    "summary": "texts",
    "entities": "annotations",
    "relations": "annotations",
    "parse": "annotations",
    "ellipses": "texts",
    "answers": "texts",
}


@dataclass(frozen=True)
class ModelOptions:
    """Those that only a comparison of ranking models takes."""

    models: str | Iterable[str] = ()
    depth: int = 1000
    fields: str | Iterable[str] = "title"
    runs: str | os.PathLike[str] | None = None
    replace: bool = False
    encoder: str | None = None


def evaluate(
    store: Store,
    given: Any,
    reference: Any,
    kind: str | None,
    column: str | None,
    measures: str | Iterable[str],
    within: Any,
    options: ModelOptions,
) -> "Scores | Evaluation":
    if given is None or reference is None:
        raise UsageError("evaluate takes a result and a reference, or topics and judgments", "give both")
    if kind is not None and kind not in _HOMES:
        raise UsageError(f"no kind of result is named {kind!r}", f"use {listed(list(_HOMES), 11)}")
    if kind not in (None, "hits", "ranking"):
        check_index(store, given, "result")
    result = as_result(given, kind)
    if result is None:
        return _compare_models(store, given, reference, measures, within, options)
    if unused := [each.name for each in fields(options) if getattr(options, each.name) != each.default]:
        raise UsageError(f"{unused[0]} is for topics and judgments, not for a result", "leave it out")
    if isinstance(reference, Iterator):  # the read may start again
        reference = list(reference)
    names = several(measures)
    return store.readers.run(lambda: _score(store, result, reference, kind, column, names, within))[0]


def _compare_models(
    store: Store,
    topics: Any,
    judgments: Any,
    measures: str | Iterable[str],
    within: Any,
    options: ModelOptions,
) -> "Evaluation":
    from askback.problems.evaluate.models import compare_models

    if isinstance(topics, dict) and not _are_judgments(judgments):
        raise UsageError(
            "a dict of texts is read as topics, and these are no judgments",
            'give a file or a dict of dicts; for a dict from id to class, pass kind="classes" or "clusters"',
        )
    runs = None if options.runs is None else user_path(options.runs)
    return compare_models(
        store,
        topics,
        judgments,
        options.models,
        measures,
        options.depth,
        options.fields,
        within,
        runs,
        options.replace,
        options.encoder,
    )


def _are_judgments(given: Any) -> bool:
    if isinstance(given, str):
        return not given.isidentifier() or os.path.exists(given)
    return isinstance(given, os.PathLike) or (
        hasattr(given, "values")
        and hasattr(given, "keys")
        and all(hasattr(given[key], "items") for key in given.keys())  # noqa: SIM118
    )


def _score(
    store: Store,
    result: Any,
    reference: Any,
    kind: str | None,
    column: str | None,
    measures: list[str],
    within: Any,
) -> Scores:
    scope = None if within is None else select(store, within)
    task = Task(store, result, reference, None if scope is None else set(scope.weights), measures, column)
    task.notes += scope.notes if scope else []
    own = kind_of(result)
    if kind and own and kind != own and {kind, own} not in ({"hits", "ranking"}, {"clusters", "classes"}):
        raise UsageError(f"a result of the kind {own} cannot be scored as {kind}", "leave out the kind")
    kind = kind or own or _kind_of_subset(task)
    try:
        scores: Scores = getattr(import_module(f"{__package__}.{_HOMES[kind]}"), f"score_{kind}")(task)
    except (KeyError, TypeError, AttributeError, IndexError) as error:
        raise UsageError(
            f"the result or the reference is not in the form that {kind} takes ({type(error).__name__}: {error})",
            "pass a result as a call returned it or --json printed it; docs/problems.md lists the references",
        ) from error
    scores.notes = task.notes
    if measures and kind != "ranking":
        known = {name.casefold(): name for name in scores.scores}
        if unknown := [name for name in measures if name.casefold() not in known]:
            raise UsageError(f"{unknown[0]!r} is no measure of {kind}", f"use {listed(list(scores.scores))}")
        scores.scores = {known[name]: scores.scores[known[name]] for name in map(str.casefold, measures)}
    return scores


def _kind_of_subset(task: Task) -> str:
    result = task.result
    is_ids = isinstance(result, list) and all(isinstance(each, str | int) for each in result)
    is_weights = isinstance(result, dict) and all(isinstance(each, float) for each in result.values())
    if result and (isinstance(result, str) or is_ids or is_weights):
        return "ranking" if len(set(select(task.store, result).weights.values())) > 1 else "hits"
    if isinstance(result, dict) and result and all(isinstance(each, list) for each in result.values()):
        return "classes"
    raise UsageError(
        "it is not clear which kind of result this is" + " (it is empty)" * (not result),
        f"name the kind: {listed(list(_HOMES), 11)}",
    )
