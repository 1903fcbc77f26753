"""The records that the known papers are told from. They are unjudged, and the same on a second run."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import chain, count, islice, zip_longest

from askback.formats.pubmed_service import RECORDS_A_REQUEST, Service
from askback.problems.batches import batched
from askback.problems.pubmed.fetching import list_ids
from askback.problems.pubmed.shelf import Shelf

EVERYTHING = "all[sb]"
_PAPERS_A_REQUEST = 20
_LISTABLE = 200_000  # a mirror of part of PubMed, where few numbers are PMIDs, is listed instead
_PMID_BITS = 27
_PMID_STEP = 1_000_000
_MOST_DRAWS = 8


def related(service: Service, known: Sequence[str], size: int) -> list[str]:
    """Each paper's closest neighbour, then each one's second, and so on."""
    asked = sorted(known, key=_lot)[:size]
    similar: dict[str, list[str]] = {}
    for batch in batched(asked, _PAPERS_A_REQUEST):
        similar |= service.similar(batch)
    in_turn = chain.from_iterable(zip_longest(*(similar.get(pmid, []) for pmid in asked)))
    own = set(known)
    return [pmid for pmid in dict.fromkeys(in_turn) if pmid and pmid not in own][:size]


def random_records(shelf: Shelf, size: int) -> dict[str, str]:
    """An even sample of all PubMed, as the document id of each PMID. It is the same for every topic."""
    newest = shelf.service.search(EVERYTHING, RECORDS_A_REQUEST)
    if newest.count <= _LISTABLE:
        lots = iter(sorted(list_ids(shelf.service, EVERYTHING, newest.count), key=_lot))
    else:
        highest = max([newest.count, *map(int, newest.ids)])
        lots = _numbers(highest - highest % _PMID_STEP or highest)  # rounded, or each day would move it
    held: dict[str, str] = {}
    for _ in range(_MOST_DRAWS):  # some numbers were never given to a paper
        held |= shelf.get(list(islice(lots, size - len(held))), "Fetching random records")
    return held


def _numbers(highest: int) -> Iterator[str]:
    """One fixed sequence, less what lies above `highest`: as PubMed grows, most of the sample stays."""
    drawn = {0}
    for draw in count():
        number = _lot(str(draw)) % (1 << _PMID_BITS)
        if number <= highest and number not in drawn:
            drawn.add(number)
            yield str(number)


def _lot(text: str) -> int:
    return int.from_bytes(sha256(text.encode()).digest()[:8])
