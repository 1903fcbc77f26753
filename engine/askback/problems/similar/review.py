"""Screening: each decision goes into a set at once, so a review can stop at any point and go on later."""

from dataclasses import replace
from typing import Any

from askback.errors import UsageError
from askback.problems import sets
from askback.problems.similar.finding import Options, similar
from askback.problems.similar.results import ReviewState, Similar
from askback.problems.subsets import Subset, select
from askback.problems.wording import listed
from askback.store import Store, Write


class Review:
    """The marks are the sets NAME-yes and NAME-no. NAME-pool holds what is to be screened, if not all."""

    def __init__(self, store: Store, name: str, options: Options) -> None:
        self.store, self.name, self.options = store, name, options
        self.yes_set, self.no_set, self.pool_set = (f"{name}-{part}" for part in ("yes", "no", "pool"))
        for each in (name, self.pool_set):
            sets.check_name(each)

    def __repr__(self) -> str:
        return f"<askback review {self.name!r}>"

    def begin(self, subset: Any, yes: Any, no: Any, within: Any) -> "Review":
        """Start or resume. `subset` gives first examples, and never overturns a decision."""
        store = self.store
        examples, approved, rejected = (self._ids(given) for given in (subset, yes, no))
        pool = None if within is None else dict.fromkeys(select(store, within).ids, 1.0)
        decided = {*rejected, *approved, *sets.members(store, self.no_set)}
        wanted = sets.members(store, self.yes_set)
        approved += [id for id in examples if id not in decided and id not in wanted]
        if not approved and not wanted.keys() - rejected:
            raise UsageError(
                f"the review {self.name!r} has no document marked yes", "start it with a subset of examples"
            )
        writes = self._marking(approved, rejected)
        if writes or pool is not None:
            with store.writing():
                if pool is not None and not sets.holds(store, self.pool_set, pool):
                    sets.check_free(store, self.pool_set, pool, self.options.replace)
                    writes += sets.saving(self.pool_set, pool)
                if writes:
                    store.write(*writes)
        return self

    def next(self, limit: int | None = 1) -> Similar:
        """The unmarked documents to read first."""
        store = self.store
        yes, no = (Subset(f"@{name}", sets.members(store, name)) for name in (self.yes_set, self.no_set))
        return similar(store, yes, None, no, self._pool(), replace(self.options, limit=limit))

    def mark(self, yes: Any = None, no: Any = None) -> None:
        """Each is a subset. A new mark replaces a document's old one."""
        if writes := self._marking(self._ids(yes), self._ids(no)):
            with self.store.writing():
                self.store.write(*writes)

    def undo(self) -> list[str]:
        """Take back the last call of `mark`, and return its ids. The first examples stay."""
        with self.store.writing():
            ids: list[str] = self.store.value("sets.last_marked", names=[self.yes_set, self.no_set])
            if not ids or not sets.members(self.store, self.yes_set).keys() - set(ids):
                return []
            self.store.write(*self._unmarking(ids))
        return ids

    def state(self) -> ReviewState:
        [row] = self.store.read("sets.review", yes=self.yes_set, no=self.no_set)
        marked, pool = {*row["yes"], *row["no"]}, self._pool()
        left = (
            self.store.value("documents.count") - len(marked)
            if pool is None
            else len(pool.weights.keys() - marked)
        )
        return ReviewState(self.name, len(row["yes"]), len(row["no"]), row["since_yes"], left)

    def _pool(self) -> Subset | None:
        if self.pool_set not in self.store.value("sets.names"):
            return None
        return Subset(f"@{self.pool_set}", sets.members(self.store, self.pool_set))

    def _ids(self, subset: Any) -> list[str]:
        return [] if subset is None else select(self.store, subset).ids

    def _marking(self, yes: list[str], no: list[str]) -> list[Write]:
        if both := sorted(set(yes) & set(no)):
            raise UsageError(f"marked both yes and no: {listed(both)}", "take one of the two marks away")
        if not yes and not no:
            return []
        marks = [[self.yes_set, yes], [self.no_set, no]]
        return [*self._unmarking(yes + no), ("sets.mark", {"marks": marks})]

    def _unmarking(self, ids: list[str]) -> list[Write]:
        """What described the two sets no longer holds."""
        names = [self.yes_set, self.no_set]
        return [
            ("sets.unmark", {"names": names, "ids": ids}),
            ("sets.drop_subset_edges", {"names": names}),
            ("sets.drop_loose_terms", {}),
            *(("sets.drop_descriptions", {"name": name}) for name in names),
        ]
