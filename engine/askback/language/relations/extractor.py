"""From a parsed document and its mentions to its relations."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from askback.language.entities.mention import Mention
from askback.language.relations.relation import COOCCURRENCE, Relation, combined
from askback.language.relations.stated import Statement, statements
from askback.language.relations.tree import Tree

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Two entities that share a single sentence are mostly unrelated, and such pairs would swamp the graph.
_LEAST_SHARED_SENTENCES = 2
_MOST_ENTITIES_IN_SENTENCE = 30
_COOCCURRENCE_CEILING = 0.5


class Extractor:
    def extract(self, doc: Doc, mentions: Iterable[Mention]) -> list[Relation]:
        mentions = sorted(mentions, key=lambda mention: (mention.start, mention.end))
        if len(mentions) < 2:
            return []
        tree = Tree(doc)
        found = list(_merged(tree, statements(tree, doc.text, mentions)))
        related = {frozenset((relation.subject, relation.object)) for relation in found}
        return found + [
            r for r in _cooccurring(tree, mentions) if frozenset((r.subject, r.object)) not in related
        ]


def _merged(tree: Tree, said: Iterable[Statement]) -> Iterator[Relation]:
    groups: dict[tuple[str, str, str, bool], dict[int, Statement]] = defaultdict(dict)
    for s in sorted(said, key=lambda statement: statement.confidence):
        groups[s.subject.entity, s.predicate, s.object.entity, s.negated][s.sentence] = s
    for key, by_sentence in sorted(groups.items()):
        group = by_sentence.values()
        confidence = combined([s.confidence * min(s.subject.confidence, s.object.confidence) for s in group])
        evidence = tuple(tree.sentences[sentence] for sentence in sorted(by_sentence))
        yield Relation(*key, confidence, evidence, min(s.source for s in group))


def _cooccurring(tree: Tree, mentions: Sequence[Mention]) -> Iterator[Relation]:
    entities: dict[int, set[str]] = defaultdict(set)
    for mention in mentions:
        entities[tree.sentence_of(tree.tokens(mention.start, mention.end)[0])].add(mention.entity)
    shared: dict[tuple[str, str], list[int]] = defaultdict(list)
    for sentence, present in entities.items():
        if len(present) <= _MOST_ENTITIES_IN_SENTENCE:
            for pair in combinations(sorted(present), 2):
                shared[pair].append(sentence)
    for (first, second), sentences in shared.items():
        if len(sentences) >= _LEAST_SHARED_SENTENCES:
            confidence = round(_COOCCURRENCE_CEILING * (1 - 1 / len(sentences)), 3)
            evidence = tuple(tree.sentences[sentence] for sentence in sentences)
            yield Relation(first, COOCCURRENCE, second, False, confidence, evidence, "cooccurrence")
