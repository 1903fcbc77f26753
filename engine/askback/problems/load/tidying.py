"""After a change: drop what nothing stands on any more, and measure saved descriptions anew."""

from collections.abc import Iterator
from contextlib import contextmanager

from askback.errors import QueryError, UsageError
from askback.language.languages import ENGLISH
from askback.problems import sets
from askback.problems.analyze.upkeep import name_entities
from askback.problems.languages import documents_by_language
from askback.problems.measures import Fit
from askback.problems.search import search
from askback.store import Store, Write


@contextmanager
def changing(store: Store, any_change: bool, **state: object) -> Iterator[None]:
    """Tidy up after the block. A flag outlives an interruption, so that the next writer does it then."""
    if any_change:
        store.write(untidy=True, **state)
    yield
    store.ensure_word_index()
    if store.state().get("untidy"):
        tidy(store)


def tidy(store: Store) -> None:
    state = store.state()
    unused = {row["field"] for row in store.read("corpus.unused_fields", fields=state["fields"])}
    store.write(
        ("entities.drop_unused_tags", {}),
        ("sets.drop_loose_terms", {}),
        fields=sorted(set(state["fields"]) - unused),
        languages=sorted(documents_by_language(store).keys() - {ENGLISH}) or None,
    )
    name_entities(store)
    descriptions = [] if state.get("relinking") else store.read("sets.descriptions")
    figures = [remeasured(store, **description) for description in descriptions]
    store.write(*figures, untidy=None, removing=None)


def remeasured(store: Store, text: str, within: list[str] | None, name: str) -> Write:
    figures: dict[str, object] = {"precision": None, "recall": None}
    try:
        hits = set(search(store, text).ids)
    except (QueryError, UsageError):
        pass  # its tag or field has left the corpus, or its frames need a model that is not at hand
    else:
        fit = Fit.of(hits if within is None else hits.intersection(within), sets.members(store, name))
        figures = {"precision": fit.precision, "recall": fit.recall}
    return "sets.set_description_figures", {"text": text, "name": name, **figures}
