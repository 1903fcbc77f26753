"""Documents that `analyze` has not read: a few are analysed in memory, and more are owned up to."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from askback.errors import QueryError
from askback.language.entities.mention import unlisted_id
from askback.language.inflections import inflections
from askback.language.parsing import irregular_forms
from askback.language.words import name_key
from askback.problems.analyze.evidence import elisions, in_memory_sentences, statings
from askback.problems.analyze.in_memory import analyses, is_few
from askback.problems.analyze.results import Naming
from askback.problems.analyze.status import Pending, is_begun, model_of, status
from askback.problems.analyze.unparsable import Unparsable
from askback.problems.languages import foreign_languages
from askback.problems.resolve.text import resolve_text
from askback.problems.wording import counted
from askback.store import Row, Store
from askback_cypher.compiler import compile_query
from askback_grammar.printer import as_written
from askback_grammar.resolved import Linked, Phrases, Stated, Words
from askback_grammar.tree import Near, Query, Text, all_of, any_of

# So many words may stand between the ends of an elided phrase.
_WIDEST_ELLIPSIS = 25


class CatchUp:
    def __init__(self, store: Store, notes: list[str], among: Collection[str] | None = None) -> None:
        self.store = store
        self.among = among
        self.notes = notes

    def completed(self, leaf: Stated | Phrases | Linked) -> Query:
        if leaf.also:  # it was resolved before, perhaps against an earlier state of the corpus
            leaf = replace(leaf, also=())
        if isinstance(leaf, Linked):
            return self._linked(leaf)
        return self._stated(leaf) if isinstance(leaf, Stated) else self._phrases(leaf)

    def advice(self) -> str:
        """To follow the fix for an unknown entity."""
        if not is_begun(self.store.state()):
            return "" if self.store.read("info.vocabularies") else "; askback analyze finds names without one"
        unread = Pending(self.store, entities=True, only=self.among)
        return (
            "" if is_few(self.store, unread) else f"; {len(unread):,} documents still await askback analyze"
        )

    def _stated(self, leaf: Stated) -> Stated:
        if not (unread := Pending(self.store, entities=False, only=self.among)):
            return leaf
        having_words = all_of(self._any_form(words) for words in leaf.words)
        candidates = unread.among(self._hits(having_words))
        unparsable = Unparsable(self.store, candidates)
        self.notes += unparsable.notes
        candidates -= unparsable.ids
        if is_few(self.store, candidates):
            found = statings(in_memory_sentences(self.store, candidates, "frames"), leaf)
            return replace(leaf, also=tuple(sorted({each.document for each in found})))
        fix = f"run askback analyze, or on these alone: askback analyze '{having_words}'"
        if not status(self.store).parsed:
            raise QueryError(
                f"frames are found by analysis, and {len(candidates):,} documents that may have {leaf} have had none",
                fix,
                code="not-analysed",
                span=as_written(leaf).span,
            )
        self.notes.append(
            f"{leaf} may miss up to {counted(len(candidates), 'document')} not yet analysed; {fix}"
        )
        return leaf

    def _phrases(self, leaf: Phrases) -> Phrases:
        if not (unread := Pending(self.store, entities=False, only=self.among)):
            return leaf
        # In "pre- and postoperative" even a word is elided, so all are read where that is quick.
        few = is_few(self.store, unread)
        candidates = set(unread) if few else unread.among(self._hits(any_of(map(_scattered, leaf.words))))
        candidates.difference_update(self._hits(any_of(leaf.words)))
        also: set[str] = set()
        if few or is_few(self.store, candidates):
            also = {
                each.document
                for each in elisions(in_memory_sentences(self.store, candidates, "ellipses"), leaf)
            }
        if not few:
            self.notes.append(
                f"{leaf} may miss ellipses in the {counted(len(unread), 'document')} not yet analysed; "
                "run askback analyze"
            )
        return replace(leaf, also=tuple(sorted(also)))

    def _linked(self, leaf: Linked) -> Linked:
        if leaf.relationship != "MENTIONS" or not self._mentions:
            return leaf
        wanted = set(leaf.ids or ())
        if leaf.narrower and wanted:
            wanted.update(self.store.value("analysis.narrower", ids=list(wanted)))
        also = {id for id, mention in self._mentions if leaf.ids is None or mention.entity in wanted}
        return replace(leaf, also=tuple(sorted(also)))

    def entities_named(self, name: str) -> list[Row]:
        """The entities of that name that only unanalysed documents have."""
        ids, key = (name, unlisted_id(name)), name_key(name)
        found = {m.entity: m for _, m in self._mentions if m.entity in ids or name_key(m.name) == key}
        return [{"id": id, "name": m.name, "kind": m.kind, "vocabulary": None} for id, m in found.items()]

    @cached_property
    def _mentions(self) -> list[tuple[str, Naming]]:
        """Before any analysis, entities are those that `load` finds, in every document alike."""
        if not is_begun(self.store.state()):
            return []
        unread = Pending(self.store, entities=True, only=self.among)
        if not is_few(self.store, unread):
            self.notes.append(
                f"{len(unread):,} documents are not yet analysed, and entity: finds in them only "
                "the names of a vocabulary, as written; run askback analyze"
            )
            return []
        return [
            (analysis.id, mention)
            for analysis in analyses(self.store, unread, "entities")
            for sentence in analysis.sentences
            for mention in sentence.mentions
        ]

    def _any_form(self, words: Words) -> Query:
        """A frame has `find` where the text has "found"."""
        irregular = irregular_forms(model_of(self.store.state()))
        return all_of(
            any_of(
                resolve_text(Text(form), inflections, foreign_languages(self.store))
                for form in dict.fromkeys([token.text, *irregular.get(token.lemma, ())])
            )
            for token in words.tokens
        )

    def _hits(self, query: Query) -> Collection[str]:
        statement = compile_query(query, self.store.schema).then("RETURN collect(d.id) AS ids")
        return set(self.store.connection.read(statement)[0]["ids"])


def _scattered(phrase: Words) -> Query:
    words = [Words((token,), phrase.zone) for token in phrase.tokens]
    return all_of([*words, Near(words[0], words[-1], _WIDEST_ELLIPSIS, ordered=True)] if words[1:] else words)
