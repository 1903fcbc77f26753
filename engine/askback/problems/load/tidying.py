"""After a change: drop what nothing stands on any more, and measure saved descriptions anew."""

from askback.errors import QueryError
from askback.problems import sets
from askback.problems.measures import Fit
from askback.problems.search import search
from askback.store import Store, Write


def tidy(store: Store) -> None:
    fields = store.state()["fields"]
    unused = {row["field"] for row in store.read("corpus.unused_fields", fields=fields)}
    store.write(
        ("entities.drop_unused_tags", {}),
        ("sets.drop_loose_terms", {}),
        fields=[field for field in fields if field not in unused],
    )
    if remeasured := [_remeasured(store, **description) for description in store.read("sets.descriptions")]:
        store.write(*remeasured)


def _remeasured(store: Store, text: str, within: list[str] | None, name: str) -> Write:
    figures: dict[str, object] = {"precision": None, "recall": None}
    try:
        hits = set(search(store, text).ids)
    except QueryError:
        pass  # its tag or field has left the corpus
    else:
        fit = Fit.of(hits if within is None else hits.intersection(within), sets.members(store, name))
        figures = {"precision": fit.precision, "recall": fit.recall}
    return "sets.set_description_figures", {"text": text, "name": name, **figures}
