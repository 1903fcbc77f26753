"""`pubmed`: the only calls that send anything to PubMed."""

import os
from collections.abc import Callable
from contextlib import closing
from typing import Any

from askback.formats.pubmed_service import Service, ServiceError
from askback.problems.drawing import reported
from askback.problems.pubmed.fetching import fetch
from askback.problems.pubmed.results import Fetched, SearchStrategy
from askback.store import Store

__all__ = ["Fetched", "PubMed", "SearchStrategy", "ServiceError"]


class PubMed:
    """`url` and `email` default to ASKBACK_EUTILS_URL and NCBI_EMAIL. The key is read from NCBI_API_KEY."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def fetch(
        self,
        source: Any,
        *,
        limit: int | None = None,
        yes: bool | Callable[[int], bool] = False,
        set: str | None = None,
        replace: bool = False,
        refresh: bool = False,
        url: str | None = None,
        email: str | None = None,
    ) -> Fetched:
        """Load the hits of a PubMed query (a str always is one), or the papers that a Path or a list names.

        A very large fetch needs a `limit`, or `yes`: True, or a function that is asked with the number.
        """
        with closing(Service(url, email)) as service:
            return fetch(self.store, service, source, limit, yes, set, replace, refresh)

    @reported
    def strategy(
        self,
        papers: Any,
        *,
        recall: float | None = None,
        terms: int | None = None,
        hits: int | None = None,
        background: int | None = None,
        ban: Any = (),
        report: str | os.PathLike[str] | None = None,
        replace: bool = False,
        url: str | None = None,
        email: str | None = None,
    ) -> SearchStrategy:
        """A PubMed search for papers like these: a Path, an "@set", or a list of PMIDs, DOIs and titles."""
        from askback.problems.pubmed.strategy import strategy

        with closing(Service(url, email)) as service:
            return strategy(self.store, service, papers, recall, terms, background, ban, hits)
