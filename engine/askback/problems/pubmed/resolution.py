"""From DOIs and titles to PMIDs. A search only proposes: the record itself must have that DOI or title."""

import re
from collections.abc import Sequence

from askback.formats.pubmed_service import RECORDS_A_REQUEST, Service
from askback.language.function_words import FUNCTION_WORDS
from askback.language.words import tokenize
from askback.problems.batches import batched
from askback.problems.pubmed.references import Reference
from askback.problems.pubmed.results import Unresolved
from askback.problems.wording import listed, nearest
from askback.progress import progress
from askback.records import Record

_DOIS_A_SEARCH = 40
_WORDS_TRIED = (12, 4, 2)  # fewer on each try, as PubMed may spell one of them differently
_MARKUP = re.compile(r"</?[a-z]{1,6}>", re.I)


def resolve(service: Service, wanted: Sequence[Reference]) -> tuple[dict[str, str], list[Unresolved]]:
    """Each PMID with what the user gave for it, and what has none."""
    sought = [reference for reference in wanted if not reference.pmid]
    by_doi = _by_doi(service, [reference.doi for reference in sought if reference.doi])
    pmids: dict[str, str] = {}
    unresolved = []
    with progress("Looking up", len(wanted), "papers") as advance:
        for reference in wanted:
            found = reference.pmid or _look_up(service, reference, by_doi.get(reference.doi or "", []))
            if isinstance(found, Unresolved):
                unresolved.append(found)
            else:
                pmids.setdefault(found, reference.given)
            advance(1)
    return pmids, unresolved


def absent(pmids: dict[str, str], held: dict[str, str]) -> list[Unresolved]:
    return [Unresolved(given, "PubMed has no such record") for id, given in pmids.items() if id not in held]


def _by_doi(service: Service, dois: list[str]) -> dict[str, list[Record]]:
    found: dict[str, list[Record]] = {}
    for batch in batched(dict.fromkeys(dois), _DOIS_A_SEARCH):
        query = " OR ".join('"{}"[doi]'.format(re.sub(r'["\[\]*]', " ", doi)) for doi in batch)
        for ids in batched(service.search(query, 5 * RECORDS_A_REQUEST).ids, RECORDS_A_REQUEST):
            for record in service.records(ids):
                if record.fields.get("doi") in batch:
                    found.setdefault(str(record.fields["doi"]), []).append(record)
    return found


def _look_up(service: Service, reference: Reference, with_doi: list[Record]) -> str | Unresolved:
    same, seen = with_doi, with_doi
    if reference.title and len(with_doi) != 1:
        same, seen = _by_title(service, reference.title)
    if not with_doi:  # another DOI or a distant year is another paper, such as an abstract of the same study
        same = [record for record in same if not _contradicts(record, reference)]
    if len(same) > 1:
        same = [record for record in same if record.fields.get("year") == reference.year] or same
    if len(same) == 1:
        return str(same[0].fields["pmid"])
    return Unresolved(reference.given, _reason(reference, same, seen))


def _by_title(service: Service, title: str) -> tuple[list[Record], list[Record]]:
    """The records with just this title, and all that were looked at."""
    title = _MARKUP.sub("", title)
    words = [word for word in re.findall(r"\w+", title.lower()) if word.isascii() and word.isalnum()]
    telling = sorted(
        dict.fromkeys(word for word in words if word not in FUNCTION_WORDS), key=len, reverse=True
    )
    seen: list[Record] = []
    for tried in dict.fromkeys(tuple(telling[:most]) for most in _WORDS_TRIED) if telling else ():
        hits = service.search(" AND ".join(f'"{word}"[ti]' for word in tried), RECORDS_A_REQUEST)
        if hits.count > len(hits.ids):
            hits = service.search('"{}"[ti:~0]'.format(" ".join(words)), RECORDS_A_REQUEST)
        # Among some of the hits, a match might have a namesake in the others.
        seen = service.records(hits.ids) if 0 < hits.count <= len(hits.ids) else seen
        if same := [record for record in seen if _letters(record.title) == _letters(title)]:
            return same, seen
    return [], seen


def _letters(title: str) -> str:
    return "".join(tokenize(title))


def _contradicts(record: Record, reference: Reference) -> bool:
    doi, year = record.fields.get("doi"), record.fields.get("year")
    if doi and reference.doi and doi != reference.doi:
        return True
    return isinstance(year, int) and reference.year is not None and abs(year - reference.year) > 1


def _reason(reference: Reference, same: list[Record], seen: list[Record]) -> str:
    if same:
        return f"several records fit; give one of the PMIDs {listed([each.fields['pmid'] for each in same])}"
    if not reference.title:
        return "PubMed has no record with this DOI" if reference.doi else "this is no PMID, DOI or title"
    pmids = {record.title: record.fields["pmid"] for record in seen}
    if close := nearest(reference.title, pmids, limit=1, least=80):
        return f'no record fits exactly; the nearest is PMID {pmids[close[0]]}, "{close[0]}"'
    return "no record with this title was found"
