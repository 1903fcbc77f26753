"""Applies the routes: to what a load has brought, or on trial to any documents."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from askback.errors import Error, UsageError
from askback.problems.load.tidying import changing
from askback.problems.routing.results import Match, Route, Routed
from askback.problems.routing.routes import all_routes
from askback.problems.routing.sifting import Sifter
from askback.problems.search import search
from askback.store import Store, Write
from askback_grammar.resolved import Phrases, Stated
from askback_grammar.tree import leaves

if TYPE_CHECKING:
    from askback.problems.classify.results import Classification

# Nobody expects a load to embed more than this unasked.
_MOST_EMBEDDED = 1000
_EXPECTED = "unrouted ids"


def expect(store: Store, new_ids: Iterable[str]) -> None:
    """Note what a load is about to bring. If it is killed, the next load routes what had arrived."""
    if all_routes(store) and (ids := list(new_ids)):
        due = json.dumps(list(dict.fromkeys([*_expected(store), *ids])))
        store.write(("recognition.save_lesson", {"name": _EXPECTED, "data": due}))


def _expected(store: Store) -> list[str]:
    return list(json.loads(store.value("recognition.lesson", name=_EXPECTED) or "[]"))


def route_new(store: Store) -> tuple[list[Match], list[str]]:
    """The matches, and notes. The caller holds the writer's lock. Nothing here fails the load."""
    if not (expected := _expected(store)):
        return [], []
    routes, ids = all_routes(store), store.value("documents.known_ids", ids=expected)
    sifter = Sifter(store, ids)

    def hits(query: str, notes: list[str]) -> set[str]:
        resolved = sifter.resolved(query)
        if any(isinstance(leaf, Stated | Phrases) for leaf in leaves(resolved.tree)):
            notes += resolved.notes
        return sifter.hits(resolved.tree)

    routed = _Dispatcher(store, ids, hits).apply(routes if ids else [], write=True)
    store.write(("recognition.forget_lesson", {"name": _EXPECTED}), whole_values=sifter.kept_verdicts())
    return routed.matches, routed.notes


def try_routes(store: Store, subset: Any) -> Routed:
    """What the routes would have reported of these documents. Nothing is written."""
    from askback.problems.subsets import select

    store.state()
    chosen = select(store, subset)
    dispatcher = _Dispatcher(store, chosen.ids, lambda query, _: set(search(store, query).ids))
    dispatcher.routed.notes += chosen.notes
    return dispatcher.apply(all_routes(store), write=False)


class _Dispatcher:
    def __init__(self, store: Store, ids: list[str], hits: Callable[[str, list[str]], set[str]]) -> None:
        self.store = store
        self.ids = ids
        self.hits = hits
        self.routed = Routed()
        self._classified: dict[str, Classification] = {}

    def apply(self, routes: list[Route], write: bool) -> Routed:
        for route in routes:
            try:
                found = self._by_query(route) if route.query else self._by_profile(route)
                if write and route.into is not None and found:
                    self._deliver(route, found)
                self.routed.matches += [match for match, _ in found]
            except Exception as error:  # the documents are stored by now, and the other routes are still due
                cause = (
                    f"{error.cause}; {error.fix}".rstrip("; ") if isinstance(error, Error) else repr(error)
                )
                self.routed.notes.append(f"the route {route.name} was passed over: {cause}")
        return self.routed

    def _by_query(self, route: Route) -> list[tuple[Match, list[float]]]:
        hits = self.hits(route.query or "", self.routed.notes)
        ids = [id for id in self.ids if id in hits]
        return [(Match(route.name, None, ids), [1.0] * len(ids))] if ids else []

    def _by_profile(self, route: Route) -> list[tuple[Match, list[float]]]:
        result = self._classification(route)
        by_class: dict[str, dict[str, float]] = defaultdict(dict)
        for id, confidences in result.confidences.items():
            for label, confidence in confidences.items():
                given = (
                    label in result.labels[id] if route.confidence is None else confidence >= route.confidence
                )
                if given and route.label in (None, label):
                    by_class[label][id] = confidence
        unsure = set(result.review)
        return [
            (
                Match(route.name, label, list(found), [id for id in found if id in unsure]),
                list(found.values()),
            )
            for label, found in sorted(by_class.items(), key=lambda item: (-len(item[1]), item[0]))
        ]

    def _classification(self, route: Route) -> "Classification":
        from askback.problems.classify.applying import apply
        from askback.problems.classify.features import Reader
        from askback.problems.classify.options import SURE
        from askback.problems.classify.results import Classification
        from askback.problems.classify.shelf import stored_profile

        name = route.profile or ""
        if name not in self._classified:
            profile = stored_profile(self.store, name, with_examples=False)
            if route.automatic and "embeddings" in profile.space.using and len(self.ids) > _MOST_EMBEDDED:
                raise UsageError(
                    f"embedding {len(self.ids):,} documents takes long",
                    f"run askback classify --profile {name}",
                )
            result = Classification(classes=profile.classes)
            apply(Reader(self.store, len(self.ids)), profile, self.ids, SURE, result)
            self.routed.notes += [f"{name}: {note}" for note in result.notes]
            self._classified[name] = result
        if route.label not in (None, *self._classified[name].classes):
            raise UsageError(f"{name} no longer has the class {route.label!r}", "remove the route")
        return self._classified[name]

    def _deliver(self, route: Route, found: list[tuple[Match, list[float]]]) -> None:
        from askback.problems.classify.naming import set_name

        is_split = route.profile is not None and route.label is None
        names = [
            set_name(route.into or "", match.label or "") if is_split else route.into for match, _ in found
        ]
        writes: list[Write] = [("sets.drop_subset_edges", {"names": names})]
        for name, (match, weights) in zip(names, found, strict=True):
            members = list(map(list, zip(match.ids, weights, strict=True)))
            writes.append(("routes.deliver", {"name": name, "members": members}))
        delivered = (id for match, _ in found for id in match.ids)
        with changing(self.store, self.store.value("routes.any_described", names=names), delivered):
            self.store.write(*writes)
        for name, (match, _) in zip(names, found, strict=True):
            match.into = name
