"""Drafts of a search, held against PubMed's own counts.

One random record stands for thousands, so a term that the background lacks may still flood the search.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from askback.formats.headings import MESH
from askback.formats.pubmed_service import Hits, Service
from askback.problems.describe.options import Options
from askback.problems.describe.requests import describe
from askback.problems.describe.result import Description
from askback.problems.documents import entries
from askback.problems.pubmed.background import EVERYTHING
from askback.problems.pubmed.concepts import CHECK_TAGS, Concepts, groups_of, names_a_heading
from askback.problems.resolve.resolver import all_entities
from askback.problems.search import search
from askback.problems.spelling import lexicon
from askback.problems.translate import export_tree
from askback.progress import progress
from askback.store import Store
from askback_grammar import dialects
from askback_grammar.parser import parse
from askback_grammar.tree import Concept, Query, all_of, any_of, leaves

SMALL_ENOUGH = 2_000  # hits: no recall is risked to go below this
_LOWER_AIMS = (0.9, 0.8, 0.7)
_MOST_REDRAFTS = 2
_FLOOD = 0.2  # of the hits
_RECALL_TOLERANCE = 0.03
_VAGUE = 0.25  # of all PubMed


@dataclass(frozen=True)
class Draft:
    """`query` is the description with headings and words added. `dropped` are the terms that flooded others."""

    aim: float
    description: Description
    query: Query
    hits: Hits
    dropped: tuple[Query, ...]

    @property
    def recall(self) -> float:
        return self.description.expected.recall if self.description.expected else 0


class Drafter:
    """`known`, `related` and `random` are document ids."""

    def __init__(
        self,
        store: Store,
        service: Service,
        options: Options,
        known: Sequence[str],
        related: Sequence[str],
        random: Sequence[str],
    ) -> None:
        self.store, self.service, self.known = store, service, known
        self.universe = list(dict.fromkeys([*known, *related, *random]))
        headings, papers = _headings(store), list(entries(store, known))
        unusable = {tag.name for paper in papers for tag in paper.tags} - (headings - CHECK_TAGS)
        banned = [Concept("tag", name, narrower=False) for name in sorted(unusable)]
        self.options = replace(options, ban=[*options.ban, *banned])
        refused = {
            term.name.casefold()
            for ban in options.ban
            for term in leaves(_parsed(ban))
            if isinstance(term, Concept)
        }
        allowed = {name for name in headings if name.casefold() not in refused}
        self.concepts = Concepts(papers, list(entries(store, related)), allowed, lexicon(store))

    def ladder(self, most_hits: int) -> list[Draft]:
        """The search for the wanted recall, then ever narrower ones until one has `most_hits` at most."""
        wanted = self.options.wanted_recall or 1
        drafts = [self._best(wanted)]
        for aim in _LOWER_AIMS:
            if aim < wanted and drafts[-1].hits.count > most_hits:
                draft = self._best(aim)
                if draft.hits.count <= most_hits or draft.hits.count < (1 - _FLOOD) * drafts[-1].hits.count:
                    drafts.append(draft)
        return drafts

    def _best(self, aim: float) -> Draft:
        """Describe again without the terms that flood the search, while the expected recall holds."""
        best = draft = self._draft(aim, ())
        least_recall = min(best.recall, aim) - _RECALL_TOLERANCE
        for _ in range(_MOST_REDRAFTS):
            if best.hits.count <= SMALL_ENOUGH or not (floods := self._floods(draft)):
                break
            draft = self._draft(aim, (*draft.dropped, *floods))
            if draft.recall >= least_recall and draft.hits.count < (1 - _FLOOD) * best.hits.count:
                best = draft
        return self._without_vague_lines(best)

    def _without_vague_lines(self, draft: Draft) -> Draft:
        """`study OR higher OR total` is no concept. Where the hits at most double, the search is safer without."""
        most = _VAGUE * self.service.search(EVERYTHING).count
        for group in groups_of(draft.query):
            others = [other for other in groups_of(draft.query) if other != group]
            if others and self._hits(group).count > most:
                hits = self._hits(all_of(others))
                if hits.count <= 2 * draft.hits.count:
                    draft = replace(draft, query=all_of(others), hits=hits)
        return draft

    def _draft(self, aim: float, dropped: tuple[Query, ...]) -> Draft:
        options = replace(self.options, recall=aim, ban=[*self.options.ban, *dropped])
        description = describe(self.store, self.known, self.universe, options, None, False)
        if description.interrupted:
            raise KeyboardInterrupt
        query = self.concepts.completed(description.query)
        return Draft(aim, description, query, self._hits(query), dropped)

    def _floods(self, draft: Draft) -> list[Query]:
        """Terms that no known paper needs, and that add a large share of the hits to those that are needed."""
        groups = [list(leaves(group)) for group in groups_of(draft.description.query)]
        cores = [self._core(group) for group in groups]
        spare = [
            (place, term)
            for place, group in enumerate(groups)
            for term in group
            if term not in cores[place] and not names_a_heading(term, cores[place])
        ]

        def count(lines: list[list[Query]]) -> int:
            return self._hits(self.concepts.completed(all_of(map(any_of, lines)))).count

        most = count(cores) + _FLOOD * draft.hits.count
        floods = []
        with progress("Counting", len(spare), "terms") as advance:
            for place, term in spare if most < draft.hits.count else ():
                if count([*cores[:place], [*cores[place], term], *cores[place + 1 :]]) > most:
                    floods.append(term)
                advance(1)
        return floods

    def _core(self, terms: list[Query]) -> list[Query]:
        """A few of the terms that find the same known papers as all of them."""
        finds = {term: set(search(self.store, term).ids).intersection(self.known) for term in terms}
        core: list[Query] = []
        while not core or any(finds.values()):
            core.append(max(terms, key=lambda term: len(finds[term])))
            finds = {term: found - finds[core[-1]] for term, found in finds.items()}
        return core

    def _hits(self, query: Query) -> Hits:
        return self.service.search(self.written(query))

    def written(self, query: Query) -> str:
        return dialects.write(export_tree(self.store, query), "pubmed").text


def _parsed(term: str | Query) -> Query:
    return parse(term) if isinstance(term, str) else term


def _headings(store: Store) -> set[str]:
    """The names that indexers assigned as MeSH, and those above them. Keywords and labels are not among them."""
    ids = set(store.value("entities.tagged_from", sources=[MESH]))
    return {entity[1] for entity in all_entities(store) if entity[0] in ids}
