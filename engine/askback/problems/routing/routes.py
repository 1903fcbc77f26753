"""The routes of a corpus: listed, added and removed."""

from dataclasses import asdict

from askback.errors import UsageError
from askback.problems import sets
from askback.problems.classify.options import check_confidence
from askback.problems.routing.results import Route
from askback.problems.wording import listed, suggestion
from askback.store import Store, Write
from askback_grammar.parser import parse
from askback_grammar.tree import Query, SavedSet


def all_routes(store: Store) -> list[Route]:
    """An added route takes the place of the automatic one for the same query or profile."""
    if not store.exists():
        return []
    [row] = store.read("routes.all")
    added = [Route(**properties) for properties in row["added"]]
    automatic = [Route(f"@{name}", query=query, automatic=True) for name, query in row["sets"]]
    automatic += [Route(name, profile=name, automatic=True) for name in row["profiles"]]
    taken = {(route.query, route.profile) for route in added}
    return added + [route for route in automatic if (route.query, route.profile) not in taken]


def add_route(store: Store, route: Route, query: str | Query | None, replace: bool) -> Route:
    sets.check_name(route.name, "route")
    if route.into is not None:
        sets.check_name(route.into)
    if (query is None) == (route.profile is None):
        raise UsageError("a route has a query, or else a profile", "give one of the two")
    if query is None:
        _check_profile(store, route)
    elif route.label is not None or route.confidence is not None:
        raise UsageError("a query gives no classes and no confidences", "leave out --class and --confidence")
    else:
        route.query = _checked_query(store, query)
    with store.writing():
        earlier = [each for each in all_routes(store) if each.name == route.name and not each.automatic]
        if earlier and earlier != [route] and not replace:
            raise UsageError(
                f"the route {route.name!r} exists already", "choose another name, or pass --replace"
            )
        properties = {name: value for name, value in asdict(route).items() if name != "automatic"}
        store.write(("routes.put", {"properties": properties}))
    return route


def remove_route(store: Store, name: str) -> None:
    """Sets and profiles stay, but are no longer applied."""
    routes = all_routes(store)
    if not (
        named := [route for route in routes if route.name == name]
        or [r for r in routes if r.name == f"@{name}"]
    ):
        raise UsageError(
            f"no route is named {name!r}", suggestion(name, [route.name for route in routes], "routes")
        )
    route = named[0]
    writes: list[Write] = [("routes.delete", {"name": route.name})]
    if route.profile is not None:
        writes.append(("routes.mute_profile", {"name": route.profile}))
    elif route.automatic:
        writes = [("routes.mute_set", {"name": route.name[1:]})]
    with store.writing():
        store.write(*writes)


def _checked_query(store: Store, query: str | Query) -> str:
    """No new document is in a set, so `@name` alone stands for the set's query."""
    from askback.problems.resolve import resolve

    if not store.exists() or not store.value("documents.count"):
        return str(parse(query) if isinstance(query, str) else query)
    tree = resolve(store, query, among=()).tree
    if not isinstance(tree, SavedSet):
        return str(tree)
    if (saved := store.value("routes.query_of_set", name=tree.name)) is None:
        raise UsageError(f"no query made {tree}", f"get one with askback describe {tree}, or give your own")
    return str(saved)


def _check_profile(store: Store, route: Route) -> None:
    from askback.problems.classify.catalogue import check_known

    check_known(store, route.profile or "")
    check_confidence(route.confidence or 0, "--confidence")
    if route.label is not None:
        classes = store.value("routes.classes", profile=route.profile)
        spelled = {name.casefold(): name for name in classes}
        if route.label.casefold() not in spelled:
            raise UsageError(
                f"{route.profile} has no class {route.label!r}", f"its classes are {listed(classes)}"
            )
        route.label = spelled[route.label.casefold()]
