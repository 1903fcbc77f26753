"""Classes that are learned from examples, and the routes that apply them to new documents."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from askback.corpus.calls import Calls, SubsetLike
from askback.problems.steady import steady

if TYPE_CHECKING:
    from askback.problems.classify.results import Classification, ClassTerms, ProfileInfo
    from askback.problems.routing.results import Route, Routed
    from askback_grammar.tree import Query


class ClassCalls(Calls):
    @steady
    def classify(
        self,
        subset: SubsetLike = None,
        learn: SubsetLike = None,
        *,
        by: str | Iterable[str] | None = None,
        profile: str | None = None,
        method: str | None = None,
        using: str | Iterable[str] | None = None,
        many: bool | None = None,
        flat: bool = False,
        encoder: str | None = None,
        sure: float | None = None,
        evaluate: bool = False,
        save: str | None = None,
        tag: str | None = None,
        sets: str | None = None,
        review: str | None = None,
        replace: bool = False,
    ) -> Classification:
        """Give `subset` the classes of the documents in `learn`, or of a saved `profile`.

        Only `save`, `tag`, `sets` and `review` write. `docs/classify.md` explains the options.
        """
        from askback.problems.classify.options import Outputs, Recipe
        from askback.problems.classify.request import classify

        recipe = Recipe.of(by, method, using, many, flat, encoder)
        outputs = Outputs(save, tag, sets, review, replace)
        return classify(self.store, subset, learn, profile, recipe, sure, evaluate, outputs)

    @steady
    def profiles(self) -> list[ProfileInfo]:
        from askback.problems.classify.catalogue import all_profiles

        return all_profiles(self.store)

    @steady
    def profile(self, name: str, limit: int = 10) -> list[ClassTerms]:
        """The strongest terms for and against each class of a saved profile."""
        from askback.problems.classify.catalogue import profile_terms

        return profile_terms(self.store, name, limit)

    def delete_profile(self, name: str) -> None:
        from askback.problems.classify.catalogue import delete_profile

        delete_profile(self.store, name)

    @steady
    def routes(self) -> list[Route]:
        """The queries and profiles that `load` applies to new documents."""
        from askback.problems.routing.routes import all_routes

        return all_routes(self.store)

    def add_route(
        self,
        name: str,
        query: str | Query | None = None,
        *,
        profile: str | None = None,
        label: str | None = None,
        confidence: float | None = None,
        into: str | None = None,
        replace: bool = False,
    ) -> Route:
        """`label` is one class of the `profile`. Matches are added to the set `into`."""
        from askback.problems.routing.results import Route
        from askback.problems.routing.routes import add_route

        return add_route(self.store, Route(name, None, profile, label, confidence, into), query, replace)

    def remove_route(self, name: str) -> None:
        from askback.problems.routing.routes import remove_route

        remove_route(self.store, name)

    @steady
    def try_routes(self, subset: SubsetLike) -> Routed:
        """What the routes find among stored documents. Nothing is written."""
        from askback.problems.routing.dispatch import try_routes

        return try_routes(self.store, subset)
