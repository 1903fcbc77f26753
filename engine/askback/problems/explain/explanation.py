from collections.abc import Mapping
from functools import partial
from typing import Any

from askback.errors import UsageError
from askback.problems.analyze.evidence import evidence
from askback.problems.atoms import atoms
from askback.problems.documents import documents
from askback.problems.explain.clauses import Analyst, idle, reasons
from askback.problems.explain.hit_sets import HitSets
from askback.problems.explain.patterns import pattern_readings
from askback.problems.explain.results import Explanation, Known, StrategyLine, Typo, Verdict
from askback.problems.resolve import Unknown, resolve
from askback.problems.resolve.reading import is_foreign
from askback.problems.snippets import Excerpt, Marker
from askback.problems.spelling import lexicon
from askback.problems.subsets import Subset, select
from askback.records import Document
from askback.store import Store
from askback_grammar.resolved import Phrases, Stated, Values, Words
from askback_grammar.tree import Query, leaves

RARE = 3  # a term with more hits than this, and than one in 10,000 documents, is no slip
MOST_WORDS_CHECKED = 300


def explain(
    store: Store,
    query: str | Query,
    against: Any = None,
    document: str | int | None = None,
    dialect: str | None = None,
    earlier: Mapping[int, Query] | None = None,
) -> Explanation:
    resolved = resolve(store, query, dialect, earlier, unknown=Unknown.EMPTY, with_lines=True)
    subset = None if against is None else _known_subset(store, against)
    chosen = None if document is None else next(documents(store, select(store, [document]).ids))
    lines = resolved.lines if len(resolved.lines) > 1 else ()
    trees = [resolved.tree, *(line.query for line in lines)]
    sets = HitSets(store, trees, [*(subset.ids if subset else ()), *([chosen.id] if chosen else ())])
    analyst = Analyst(
        sets,
        known=sets.bits(subset.ids) if subset else None,
        document=sets.bits([chosen.id]) if chosen else None,
        evidence=partial(_evidence, store, chosen),
        pasted=query if isinstance(query, str) and is_foreign(dialect) else None,
    )
    tree = analyst.tree(resolved.tree)
    found, missed = tree.finds or [], tree.loses or []
    return Explanation(
        query=resolved.tree,
        count=tree.hits,
        tree=tree,
        lines=[
            StrategyLine(line.number, line.text, hits.bit_count(), analyst.finds(hits), analyst.matches(hits))
            for line in lines
            for hits in [sets.of(line.query)]
        ],
        known=Known(
            subset.name,
            len(subset.ids),
            found,
            missed,
            precision=len(found) / max(tree.hits, 1),
            recall=len(found) / len(subset.ids),
        )
        if subset
        else None,
        document=Verdict(chosen.id, chosen.title, bool(tree.matches), [each.text for each in reasons(tree)])
        if chosen
        else None,
        # Where nothing is found, nearly every clause could go, and that says nothing.
        idle=list(dict.fromkeys(clause.text for clause in idle(tree))) if tree.hits else [],
        typos=_typos(store, sets, trees),
        patterns=pattern_readings(store, trees),
        notes=resolved.notes + (subset.notes if subset else []),
    )


def _known_subset(store: Store, against: Any) -> Subset:
    subset = select(store, against)
    if not subset.ids:
        raise UsageError(f"{subset.name} holds no document", "name the documents that the query should find")
    return subset


def _evidence(store: Store, document: Document | None, term: Query) -> Excerpt | None:
    assert document
    language = store.read("documents.texts", ids=[document.id])[0]["language"]
    for found in evidence(store, [document.id], term) if isinstance(term, Stated | Phrases) else ():
        sentence = Marker(term, [found.elided], language).snippet(found.sentence)
        return Excerpt(f"{sentence.text}  ({found.reason})", sentence.marks)
    marker = Marker(term, language=language)
    for excerpt in (marker.title(document.title), marker.snippet(document.text)):
        if excerpt.marks:
            return excerpt
    for leaf in leaves(term):
        if isinstance(leaf, Values):
            held = document.fields.get(leaf.field)
            if shared := [
                each for each in (held if isinstance(held, list) else [held]) if each in leaf.values
            ]:
                return Excerpt(f"{leaf.field}: {'; '.join(map(str, shared))}", [])
    return None


def _typos(store: Store, sets: HitSets, trees: list[Query]) -> list[Typo]:
    rare = max(RARE, sets.everything.bit_count() // 10_000)
    suspects = dict.fromkeys(
        token.text
        for term in atoms(trees)
        if sets.of(term).bit_count() <= rare
        for leaf in leaves(term)
        if isinstance(leaf, Words)
        for token in leaf.tokens
        if token.kind != "pattern"
    )
    if not suspects:
        return []
    corrections = lexicon(store).corrections
    return [Typo(word, close) for word in list(suspects)[:MOST_WORDS_CHECKED] if (close := corrections(word))]
