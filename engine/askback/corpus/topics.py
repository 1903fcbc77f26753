"""What documents are about: ranking, likeness, clusters, keywords and summaries."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from askback.corpus.calls import Calls, SubsetLike
from askback.problems.steady import steady

if TYPE_CHECKING:
    from askback.problems.cluster.results import Clustering
    from askback.problems.keywords import Keyword
    from askback.problems.rank import Ranking
    from askback.problems.similar.results import Similar
    from askback.problems.similar.review import Review
    from askback.problems.summarize import Extract


class TopicCalls(Calls):
    @steady
    def rank(
        self,
        text: str = "",
        limit: int = 10,
        *,
        model: str | None = None,
        within: SubsetLike = None,
        expand: str | Iterable[str] | None = None,
        feedback: SubsetLike = None,
        sentences: bool = False,
        keywords: bool = False,
        encoder: str | None = None,
    ) -> Ranking:
        """The documents or sentences that best fit a text. `docs/ranking.md` explains the options."""
        from askback.problems.rank import rank

        return rank(self.store, text, limit, model, within, expand, feedback, sentences, keywords, encoder)

    @steady
    def similar(
        self,
        subset: SubsetLike = None,
        limit: int | None = 10,
        *,
        yes: SubsetLike = None,
        no: SubsetLike = None,
        within: SubsetLike = None,
        save: str | None = None,
        replace: bool = False,
        link: bool = False,
        thorough: bool = False,
        neural: bool = False,
        encoder: str | None = None,
    ) -> Similar:
        """The other documents most like `subset` and `yes`, and least like `no`. See `docs/similar.md`."""
        from askback.problems.similar.finding import Options, similar

        options = Options(limit, thorough, neural, encoder, save, replace, link)
        return similar(self.store, subset, yes, no, within, options)

    def review(
        self,
        name: str,
        subset: SubsetLike = None,
        *,
        yes: SubsetLike = None,
        no: SubsetLike = None,
        within: SubsetLike = None,
        replace: bool = False,
        thorough: bool = False,
        neural: bool = False,
        encoder: str | None = None,
    ) -> Review:
        """Start or resume a screening, whose marks are kept in the sets NAME-yes and NAME-no."""
        from askback.problems.similar.finding import Options
        from askback.problems.similar.review import Review

        options = Options(thorough=thorough, neural=neural, encoder=encoder, replace=replace)
        return Review(self.store, name, options).begin(subset, yes, no, within)

    @steady
    def cluster(
        self,
        subset: SubsetLike = None,
        k: int | None = None,
        *,
        depth: int = 1,
        exact: bool = False,
        terms: int = 5,
        no_not: bool = False,
        ban: str | Iterable[str] = (),
        points: int = 0,
        save: str | bool | None = True,
        replace: bool = False,
    ) -> Clustering:
        """Groups of documents, each with the query that finds it. `docs/clusters.md` explains the options.

        `save` is a prefix for the sets' names, True for a free one, or False to write nothing.
        """
        from askback.problems.cluster.clustering import cluster
        from askback.problems.describe.options import Options

        options = Options(terms=terms, no_not=no_not, ban=ban)
        return cluster(self.store, subset, k, depth, exact, options, points, save, replace)

    @steady
    def keywords(self, subset: SubsetLike = None, limit: int = 10, *, each: bool = False) -> list[Keyword]:
        """What a document is about, or what sets a subset apart. With `each`, every document gets its own."""
        from askback.problems.keywords import keywords

        return keywords(self.store, subset, limit, each)

    @steady
    def summarize(
        self, subset: SubsetLike = None, sentences: int = 3, *, each: bool = False
    ) -> list[Extract]:
        """The sentences that best stand for the documents. With `each`, every document gets its own."""
        from askback.problems.summarize import summarize

        return summarize(self.store, subset, sentences, each)
