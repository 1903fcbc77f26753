"""From a parsed document and its mentions to its relations."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from askback.language.entities.hierarchy import Hierarchy
from askback.language.entities.mention import Mention
from askback.language.relations.model import RelationModel
from askback.language.relations.pairs import Reading
from askback.language.relations.relation import COOCCURRENCE, COOCCURRENCE_CEILING, Relation, combined
from askback.language.relations.stated import Statement, statements
from askback.language.relations.tree import Tree

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Two entities that share a single sentence are mostly unrelated, and such pairs would swamp the graph.
_LEAST_SHARED_SENTENCES = 2
_MOST_ENTITIES_IN_SENTENCE = 30


class Extractor:
    """Can be sent to another process."""

    def __init__(self, models: Sequence[RelationModel] = (), hierarchy: Hierarchy | None = None) -> None:
        self.models = models
        self._hierarchy = hierarchy or Hierarchy({})

    def extract(self, doc: Doc, mentions: Iterable[Mention]) -> list[Relation]:
        """Those learned, those stated and, of entities that have neither, those that keep occurring together."""
        mentions = sorted(mentions, key=lambda mention: (mention.start, mention.end))
        if len(mentions) < 2:
            return []
        tree = Tree(doc)
        said = list(statements(tree, mentions))
        found = list(self._learned(tree, mentions, said)) if self.models else []
        keys = {(r.subject, r.predicate, r.object, r.negated) for r in found}
        found += [r for r in _merged(tree, said) if (r.subject, r.predicate, r.object, r.negated) not in keys]
        related = {frozenset((relation.subject, relation.object)) for relation in found}
        return found + [
            r for r in _cooccurring(tree, mentions) if frozenset((r.subject, r.object)) not in related
        ]

    def _learned(self, tree: Tree, mentions: list[Mention], said: list[Statement]) -> Iterator[Relation]:
        reading = Reading(tree, mentions, said, self._hierarchy)
        for model in self.models:
            for pair in reading.pairs(model.kinds):
                if (probability := model.probability(pair)) >= model.threshold:
                    evidence, confidence = tuple(map(tree.offsets, pair.sentences)), round(probability, 3)
                    yield Relation(
                        pair.subject,
                        model.predicate,
                        pair.object,
                        pair.denied,
                        confidence,
                        evidence,
                        "learned",
                    )


def _merged(tree: Tree, said: Iterable[Statement]) -> Iterator[Relation]:
    groups: dict[tuple[str, str, str, bool], dict[int, Statement]] = defaultdict(dict)
    for s in sorted(said, key=lambda statement: statement.confidence):
        groups[s.subject.entity, s.predicate, s.object.entity, s.negated][s.sentence] = s
    for key, by_sentence in sorted(groups.items()):
        group = by_sentence.values()
        confidence = combined([s.confidence * min(s.subject.confidence, s.object.confidence) for s in group])
        evidence = tuple(tree.offsets(sentence) for sentence in sorted(by_sentence))
        yield Relation(*key, confidence, evidence, min(s.source for s in group))


def _cooccurring(tree: Tree, mentions: Sequence[Mention]) -> Iterator[Relation]:
    entities: dict[int, set[str]] = defaultdict(set)
    for mention in mentions:
        entities[tree.sentence_at(mention.start)].add(mention.entity)
    shared: dict[tuple[str, str], list[int]] = defaultdict(list)
    for sentence, present in entities.items():
        if len(present) <= _MOST_ENTITIES_IN_SENTENCE:
            for pair in combinations(sorted(present), 2):
                shared[pair].append(sentence)
    for (first, second), sentences in shared.items():
        if len(sentences) >= _LEAST_SHARED_SENTENCES:
            confidence = round(COOCCURRENCE_CEILING * (1 - 1 / len(sentences)), 3)
            evidence = tuple(tree.offsets(sentence) for sentence in sentences)
            yield Relation(first, COOCCURRENCE, second, False, confidence, evidence, "cooccurrence")
