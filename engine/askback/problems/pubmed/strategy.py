"""`pubmed strategy`: from a few known papers to a search that can be handed in."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from askback.errors import UsageError
from askback.formats.pubmed_service import Service
from askback.problems.batches import batched
from askback.problems.describe.options import Options
from askback.problems.documents import documents
from askback.problems.drawing import with_details
from askback.problems.pubmed import background
from askback.problems.pubmed.drafts import Drafter
from askback.problems.pubmed.references import references
from askback.problems.pubmed.resolution import absent, resolve
from askback.problems.pubmed.results import Alternative, Line, SearchStrategy, Unresolved
from askback.problems.pubmed.shelf import Shelf
from askback.problems.translate import export_tree
from askback.problems.wording import counted, listed
from askback.store import Store
from askback_grammar import dialects
from askback_grammar.dialects.pubmed_writer import numbered_lines
from askback_grammar.tree import Query

FEWEST_PAPERS, FEW_PAPERS, MOST_PAPERS = 3, 20, 5_000
RANDOM_RECORDS, LEAST_RANDOM, MOST_RANDOM = 10_000, 100, 100_000
RANDOM_PER_RELATED = 50
SCREENABLE = 20_000
_PMIDS_A_SEARCH = 200


def strategy(
    store: Store,
    service: Service,
    papers: Any,
    recall: float | None,
    terms: int | None,
    random_size: int | None,
    ban: Any,
    most_hits: int | None,
) -> SearchStrategy:
    options = Options(
        "search", terms=terms, recall=recall, using="words,phrases,tags", ban=ban, examples=True
    )
    size = RANDOM_RECORDS if random_size is None else random_size
    if not LEAST_RANDOM <= size <= MOST_RANDOM:
        raise UsageError(
            f"the background cannot have {size:,} records", f"ask for {LEAST_RANDOM} to {MOST_RANDOM:,}"
        )
    most_hits = SCREENABLE if most_hits is None else most_hits
    if most_hits < 1:
        raise UsageError(f"a search cannot keep to {most_hits} hits", "give 1 or more")
    shelf = Shelf(store, service)
    known, unresolved = _known_papers(shelf, papers)
    similar = background.related(service, list(known), size // RANDOM_PER_RELATED)
    related = shelf.get(similar, "Fetching related records")
    random = background.random_records(shelf, size)
    drafter = Drafter(store, service, options, *(list(part.values()) for part in (known, related, random)))
    drafts = drafter.ladder(most_hits)
    draft = drafts[-1] if recall is None else drafts[0]
    description, query, hits = draft.description, draft.query, draft.hits
    lines, text, found = _run(service, export_tree(store, query), list(known), hits.count)
    expected = description.expected
    result = SearchStrategy(
        lines=lines,
        text=text,
        query=query,
        date=date.today().isoformat(),
        count=hits.count,
        recall=expected.recall if expected else None,
        recall_interval=expected.recall_interval if expected else None,
        known=list(known),
        found=len(found),
        missed=[pmid for pmid in known if pmid not in found],
        unjudged=hits.count - len(found),
        unresolved=unresolved,
        related=len(related),
        random=len(random),
        translation=hits.translation,
        alternatives=[
            Alternative(other.aim, other.recall, other.hits.count, drafter.written(other.query))
            for other in drafts
            if other is not draft
        ],
    )
    surprises = [pmid for pmid in result.missed if known[pmid] not in description.missed]
    result.notes = [
        *service.notes,
        *shelf.notes,
        *hits.warnings,
        *_advice(result, draft.aim, most_hits, surprises),
    ]
    if draft is not drafts[0]:
        result.notes.append(
            f"the aim was lowered to a recall of {draft.aim:.0%}, as {drafts[0].aim:.0%} takes "
            f"{drafts[0].hits.count:,} hits; to get that search, pass --recall {drafts[0].aim}"
        )
    if draft.dropped:
        result.notes.append(
            f"left out for bringing many hits, and no known paper that other terms miss: {listed(draft.dropped)}"
        )
    missed = [known[pmid] for pmid in result.missed]
    return with_details(result, lambda _: list(documents(store, missed)))


def _known_papers(shelf: Shelf, papers: Any) -> tuple[dict[str, str], list[Unresolved]]:
    named = references(shelf.store, papers)
    if not FEWEST_PAPERS <= len(named) <= MOST_PAPERS:
        raise UsageError(
            f"a strategy cannot be built from {counted(len(named), 'paper')}",
            f"give {FEWEST_PAPERS} to {MOST_PAPERS:,} PMIDs, DOIs or titles; {FEW_PAPERS} or more work well",
        )
    pmids, unresolved = resolve(shelf.service, named)
    known = shelf.get(list(pmids), "Fetching the known papers")
    unresolved += absent(pmids, known)
    if len(known) < FEWEST_PAPERS:
        lacking = listed([f"{each.given} ({each.reason})" for each in unresolved]) or "the others are repeats"
        raise UsageError(
            f"only {len(known)} of the papers were found in PubMed: {lacking}",
            f"give the PMIDs of at least {FEWEST_PAPERS}",
        )
    return known, unresolved


def _run(service: Service, tree: Query, known: Sequence[str], count: int) -> tuple[list[Line], str, set[str]]:
    """Each line with PubMed's own figures; the whole search, of `count` hits; and the known papers among them."""
    *concepts, last = numbered_lines(tree)
    lines = [
        Line(number, text, service.search(text).count, len(_among(service, text, known)))
        for number, text in enumerate(concepts, 1)
    ]
    whole = dialects.write(tree, "pubmed").text
    found = _among(service, whole, known)
    return [*lines, Line(len(lines) + 1, last, count, len(found))], whole, found


def _among(service: Service, search: str, pmids: Sequence[str]) -> set[str]:
    found = set()
    for batch in batched(pmids, _PMIDS_A_SEARCH):
        these = " OR ".join(f"{pmid}[pmid]" for pmid in batch)
        found.update(service.search(f"({search}) AND ({these})", len(batch)).ids)
    return found.intersection(pmids)


def _advice(result: SearchStrategy, aim: float, most_hits: int, surprises: list[str]) -> list[str]:
    notes = []
    if surprises:
        notes.append(
            f"PubMed reads the search otherwise than askback and misses {listed(surprises)}, "
            "so the expected recall may be too high"
        )
    if len(result.known) < FEW_PAPERS:
        notes.append(f"{len(result.known)} papers say little about a topic; try to find {FEW_PAPERS} or more")
    elif result.recall is not None and result.recall + 0.05 < aim:
        notes.append(f"a recall of {aim:.0%} was not reached; more known papers would help")
    if not result.related:
        notes.append("PubMed named no similar articles, so the search may be broader than it need be")
    if result.count > most_hits:
        notes.append(
            f"{result.count:,} hits are many to screen; to narrow the search, lower --recall, "
            "--ban a term of the broadest line, or add known papers"
        )
    return notes
