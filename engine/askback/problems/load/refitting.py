"""The precision and recall of saved descriptions, kept true as documents come, change and go."""

from collections.abc import Sequence
from contextlib import suppress

from askback.errors import QueryError, UsageError
from askback.problems import sets
from askback.problems.measures import Fit
from askback.problems.routing.sifting import Sifter
from askback.problems.search import search
from askback.store import Row, Store, Write
from askback_grammar.resolved import Phrases, Stated, Values
from askback_grammar.tree import SavedSet, leaves


def remeasured(store: Store, text: str, within: list[str] | None, name: str) -> Write:
    """By a search of the whole corpus."""
    fit, members = None, sets.members(store, name)
    # Its tag or field may have left the corpus, or its frames need a model that is not at hand.
    with suppress(QueryError, UsageError):
        hits = set(search(store, text).ids)
        fit = Fit.of(hits if within is None else hits.intersection(within), members)
    return _setting(text, name, fit)


def all_remeasured(store: Store) -> list[Write]:
    return [remeasured(store, **description) for description in store.read("sets.descriptions")]


class Refit:
    """Made before a change of some documents. It takes their share out of each figure, and puts their new one in."""

    def __init__(self, store: Store, ids: Sequence[str]) -> None:
        self.store, self.ids = store, list(ids)
        self.descriptions = store.read("sets.fits")
        stored = self._stored()
        self.only_adds = not stored
        self.before = self._shares(stored)

    def writes(self) -> list[Write]:
        writes, shares = [], self._shares(self._stored()) if self.descriptions else []
        for row, before, after in zip(self.descriptions, self.before, shares, strict=True):
            if before is None or after is None or (old := _fit(row)) is None:
                within = self.store.value("sets.description_scope", text=row["text"], name=row["name"])
                writes.append(remeasured(self.store, row["text"], within, row["name"]))
            elif before != after:
                writes.append(_setting(row["text"], row["name"], _moved(old, before, after)))
        return writes

    def _stored(self) -> list[str]:
        return list(self.store.value("documents.known_ids", ids=self.ids))

    def _shares(self, ids: list[str]) -> list[Fit | None]:
        """Each description's fit among these documents. None where they alone do not tell."""
        if not ids or not self.descriptions:
            return [Fit(0, 0, 0)] * len(self.descriptions)
        sifter = Sifter(self.store, ids)
        return [self._share(sifter, row["text"], row["name"]) for row in self.descriptions]

    def _share(self, sifter: Sifter, text: str, name: str) -> Fit | None:
        try:
            tree = sifter.resolved(text).tree
        except (QueryError, UsageError):
            return None
        # Frames need an analysis. A field's term may change its meaning when a value leaves the corpus.
        unsure = (Stated, Phrases, SavedSet) if self.only_adds else (Stated, Phrases, SavedSet, Values)
        if any(isinstance(leaf, unsure) for leaf in leaves(tree)):
            return None
        hits = list(sifter.hits(tree))
        [row] = self.store.read("sets.share", text=text, name=name, ids=sifter.ids, hits=hits)
        return Fit.of(row["hits"], dict(row["members"]))


def _fit(row: Row) -> Fit | None:
    if not row["precision"] or row["size"] is None:
        return None
    found = round(row["recall"] * row["size"], 0 if row["unranked"] else 10)
    return Fit(found, round(found / row["precision"]), row["size"])


def _moved(old: Fit, before: Fit, after: Fit) -> Fit:
    def moved(count: str) -> float:  # rounded, or what should be nothing might be a trace
        return round(float(getattr(old, count) - getattr(before, count) + getattr(after, count)), 10)

    return Fit(moved("found"), int(moved("hits")), moved("size"))


def _setting(text: str, name: str, fit: Fit | None) -> Write:
    figures = {each: getattr(fit, each, None) for each in ("precision", "recall", "size")}
    return "sets.set_description_figures", {"text": text, "name": name, **figures}
