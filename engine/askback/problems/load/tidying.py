"""After a change: drop what nothing stands on any more, and measure saved descriptions anew."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from askback.language.languages import ENGLISH
from askback.problems.analyze.upkeep import name_entities
from askback.problems.languages import documents_by_language
from askback.problems.load.refitting import Refit, all_remeasured
from askback.problems.routing.sifting import verdicts_after
from askback.store import Store

# Up to so many changed documents are looked at one by one. For more, the whole corpus is.
_FEW = 2000


@contextmanager
def changing(
    store: Store, any_change: bool, ids: Iterable[str] | None = None, **state: object
) -> Iterator[None]:
    """Tidy up after the block. A flag outlives an interruption, so that the next writer does it then.

    Where no documents change but `ids`, the cost follows their number and not the corpus's.
    """
    refit = None
    if any_change:
        is_tidy = not any(map(store.state().get, ("untidy", "relinking")))
        if is_tidy and ids is not None and len(few := list(islice(ids, _FEW + 1))) <= _FEW:
            refit = Refit(store, list(dict.fromkeys(few)))
        store.write(untidy=True, **state)
    yield
    store.ensure_word_index()
    if store.state().get("untidy"):
        tidy(store, refit)


def tidy(store: Store, refit: Refit | None = None) -> None:
    state = store.state()
    only_adds = refit is not None and refit.only_adds
    unused = [] if only_adds else store.read("corpus.unused_fields", fields=state["fields"])
    store.write(
        *(() if only_adds else (("entities.drop_unused_tags", {}), ("sets.drop_loose_terms", {}))),
        fields=sorted(set(state["fields"]) - {row["field"] for row in unused}),
        languages=sorted(documents_by_language(store).keys() - {ENGLISH}) or None,
        whole_values=verdicts_after(store, refit.ids) if refit and only_adds else None,
    )
    name_entities(store)
    figures = refit.writes() if refit else [] if state.get("relinking") else all_remeasured(store)
    store.write(*figures, untidy=None, removing=None)
