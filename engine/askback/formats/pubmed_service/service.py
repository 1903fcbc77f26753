"""The questions that askback puts to PubMed."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from askback.formats.pubmed_service import replies
from askback.formats.pubmed_service.replies import Hits, ServiceError
from askback.formats.pubmed_service.transport import Transport
from askback.records import Record

MOST_IDS = 9_999  # of one search, however many it counts
RECORDS_A_REQUEST = 200
_NO_SUCH_IDS = "ID list is empty"


class Days(NamedTuple):
    first: date
    last: date

    @classmethod
    def ever(cls) -> "Days":
        return cls(date(1700, 1, 1), date(date.today().year + 5, 12, 31))

    def halves(self) -> tuple["Days", "Days"]:
        """The later one first."""
        middle = self.first + (self.last - self.first) // 2
        return Days(middle + timedelta(1), self.last), Days(self.first, middle)


class Service:
    def __init__(self, url: str | None = None, email: str | None = None) -> None:
        self._transport = Transport(url, email)
        self.notes = [] if self._transport.email else ["NCBI asks for an e-mail address: set NCBI_EMAIL"]

    def close(self) -> None:
        self._transport.close()

    def search(self, query: str, limit: int = 0, entered: Days | None = None) -> Hits:
        """The count, and up to `limit` ids, the newest first."""
        parameters: dict[str, object] = {"term": query, "retmax": min(limit, MOST_IDS)}
        if entered:
            parameters |= {"datetype": "edat", "mindate": _day(entered.first), "maxdate": _day(entered.last)}
        return self._transport.ask(
            "esearch", parameters, lambda body: replies.hits(replies.parse(body, "eSearchResult"))
        )

    def id_pages(self, query: str, wanted: int) -> Iterator[list[str]]:
        """At least `wanted` ids where PubMed yields them, the newest first. An id may come twice."""
        hits = self.search(query, wanted)
        if len(hits.ids) >= min(wanted, hits.count):
            yield hits.ids
        else:
            yield from self._split(query, hits, Days.ever(), None)

    def _split(self, query: str, hits: Hits, entered: Days, published: Days | None) -> Iterator[list[str]]:
        """Halve the entry dates until each part is under the cap; within one day, the publication dates."""
        if len(hits.ids) >= hits.count or (published and published.first == published.last):
            yield hits.ids
            return
        parts: list[tuple[Days, Days | None]]
        if entered.first < entered.last:
            parts = [(half, None) for half in entered.halves()]
        else:
            parts = [(entered, half) for half in (published or Days.ever()).halves()]
        found = [self.search(_published_in(query, days), MOST_IDS, entry) for entry, days in parts]
        if all(part.count >= hits.count for part in found):  # the dates do not tell them apart
            yield hits.ids
            return
        for part, days in zip(found, parts, strict=True):
            yield from self._split(query, part, *days)

    def records(self, pmids: Sequence[str]) -> list[Record]:
        """Those of the papers that exist. Ask for `RECORDS_A_REQUEST` at most."""
        try:
            return self._transport.ask(
                "efetch",
                {"id": ",".join(pmids)},
                lambda body: replies.records(replies.parse(body, "PubmedArticleSet")),
            )
        except ServiceError as error:
            if _NO_SUCH_IDS in error.cause:
                return []
            raise

    def similar(self, pmids: Sequence[str]) -> dict[str, list[str]]:
        """PubMed's "similar articles" of each paper. Ids sent one by one are answered one by one."""
        return self._transport.ask(
            "elink",
            {"dbfrom": "pubmed", "linkname": "pubmed_pubmed", "cmd": "neighbor_score", "id": list(pmids)},
            lambda body: replies.neighbours(replies.parse(body, "eLinkResult")),
        )


def _published_in(query: str, days: Days | None) -> str:
    return f"({query}) AND {_day(days.first)}:{_day(days.last)}[dp]" if days else query


def _day(day: date) -> str:
    return f"{day:%Y/%m/%d}"
