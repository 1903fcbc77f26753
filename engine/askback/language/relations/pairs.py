"""Pairs of entities that may be related in a document, each with the features by which that is learned."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product
from math import log1p
from typing import NamedTuple

from askback.language.entities.hierarchy import Hierarchy
from askback.language.entities.mention import Mention
from askback.language.relations.stated import Statement
from askback.language.relations.tree import Tree

Features = dict[str, float]

_MOST_ENTITIES = 40  # of one kind in a document: the most frequent
_MOST_PLACES = 12  # of one entity
_MOST_EVIDENCE = 3
_NEAR = 12
_LONGEST_PATH = 5
_WINDOW = 3


class Pair(NamedTuple):
    subject: str
    object: str
    features: Features
    sentences: list[int]  # the best evidence
    denied: bool  # all that is said of the two is negated


class _Place(NamedTuple):
    tokens: range
    head: int
    sentence: int


class _Entity(NamedTuple):
    id: str
    places: list[_Place]
    features: Features


class Reading:
    """One document, ready to be asked for the pairs of any two kinds. Kinds are in lower case."""

    def __init__(
        self, tree: Tree, mentions: Sequence[Mention], said: Iterable[Statement], hierarchy: Hierarchy
    ) -> None:
        self._tree = tree
        self._lineage = hierarchy.lineage
        self._places: dict[str, dict[str, list[_Place]]] = defaultdict(lambda: defaultdict(list))
        # Names give way to their kinds, so that what is learned of one holds for all.
        self._words = list(tree.lemmas)
        for mention in mentions:
            tokens, kind = tree.tokens(mention.start, mention.end), mention.kind.lower()
            self._places[kind][mention.entity].append(
                _Place(tokens, tree.head_of(tokens), tree.sentence_of(tokens[0]))
            )
            self._words[tokens.start : tokens.stop] = [f"<{kind}>"] * len(tokens)
        self._said: dict[tuple[str, str], list[Statement]] = defaultdict(list)
        for statement in said:
            self._said[statement.subject.entity, statement.object.entity].append(statement)

    def pairs(self, kinds: Collection[Sequence[str]]) -> Iterator[Pair]:
        for subject_kind, object_kind in kinds:
            subjects, objects = self._entities(subject_kind, "subject"), self._entities(object_kind, "object")
            pairs = [self._pair(s, o) for s, o in product(subjects, objects) if s.id != o.id]
            self._compare(pairs)
            yield from pairs

    def _entities(self, kind: str, role: str) -> list[_Entity]:
        ranked = sorted(self._places.get(kind, {}).items(), key=lambda item: -len(item[1]))[:_MOST_ENTITIES]
        last = self._tree.last_sentence
        titled = any(places[0].sentence == 0 for _, places in ranked)
        entities = []
        for id, places in ranked:
            lineage = self._lineage(id)
            features = {
                "count": log1p(len(places)),
                "share": len(places) / len(ranked[0][1]),
                "rivals": log1p(len(ranked)),
                "alone": len(ranked) == 1,
                "first": places[0].sentence / (last or 1),
                "title": places[0].sentence == 0,
                "not_in_title": titled and places[0].sentence > 0,
                "last": places[-1].sentence >= last - 1,
                "has_narrower": any(other != id and id in self._lineage(other) for other, _ in ranked),
                "has_broader": any(other != id and other in lineage for other, _ in ranked),
                "depth": log1p(len(lineage)),
            }
            features |= _bag(f"under={ancestor}" for ancestor in sorted(lineage))
            features |= _bag(word for place in places[:_MOST_PLACES] for word in self._context(place))
            named = {f"{role}.{name}": float(value) for name, value in features.items() if value}
            entities.append(_Entity(id, places[:_MOST_PLACES], named))
        return entities

    def _context(self, place: _Place) -> Iterator[str]:
        tree, words, first, after = self._tree, self._words, place.tokens.start, place.tokens.stop
        before, following = words[max(0, first - _WINDOW) : first], words[after : after + _WINDOW]
        yield from (f"left={word}" for word in before)
        yield from (f"right={word}" for word in following)
        yield f"left2={' '.join(before[-2:])}"
        yield f"right2={' '.join(following[:2])}"
        token = place.head
        while tree.deps[token] in ("conj", "appos"):
            token = tree.heads[token]
        head = tree.heads[token]
        yield f"role={tree.deps[token]} {words[head]}"
        if tree.deps[token] == "pobj":
            yield f"role={words[tree.heads[head]]} {words[head]}"

    def _pair(self, subject: _Entity, object: _Entity) -> Pair:
        meetings = sorted(product(subject.places, object.places), key=lambda places: _distance(*places))
        together = [(s, o) for s, o in meetings if s.sentence == o.sentence]
        sentences = list(dict.fromkeys(s.sentence for s, _ in together))
        apart, tokens = _distance(*meetings[0])
        features = subject.features | object.features
        features |= {f"apart={min(apart, 3)}": 1.0, "sentences": log1p(len(sentences))}
        if together:
            features |= {"nearness": 1 / log1p(tokens + 1), "title": float(0 in sentences)}
            features["last"] = float(max(sentences) >= self._tree.last_sentence - 1)
            features |= _bag(name for s, o in together[:_WINDOW] for name in self._between(s, o))
            features |= _bag(name for s, o in together[:_WINDOW] for name in self._path(s, o))
        features["both_in_title"] = features.get("subject.title", 0) * features.get("object.title", 0)
        features["shares"] = features["subject.share"] * features["object.share"]
        forward = self._said.get((subject.id, object.id), [])
        for direction, said in ((">", forward), ("<", self._said.get((object.id, subject.id), []))):
            for statement in said:
                features[f"said{direction}{'not' if statement.negated else statement.predicate}"] = 1.0
        sentences = list(dict.fromkeys([s.sentence for s in forward if not s.negated] + sentences))
        evidence = sentences[:_MOST_EVIDENCE] or [place.sentence for place in meetings[0]]
        denied = len(forward) >= max(len(sentences), 1) and all(statement.negated for statement in forward)
        return Pair(subject.id, object.id, features, sorted(evidence), denied)

    def _between(self, subject: _Place, object: _Place) -> Iterator[str]:
        order, first, second = (
            (">", subject, object) if subject.head < object.head else ("<", object, subject)
        )
        words = self._words[first.tokens.stop : second.tokens.start]
        if len(words) <= _WINDOW:
            yield f"link{order}{' '.join(words)}"
        yield from (f"between{order}{word}" for word in (words if len(words) <= _NEAR else ["..."]))

    def _path(self, subject: _Place, object: _Place) -> Iterator[str]:
        if not (path := self._tree.path(subject.head, object.head)):
            return
        up, top, down = path
        deps, words = self._tree.deps, self._words
        up, down = ([t for t in side if deps[t] not in ("conj", "appos")] for side in (up, down))
        yield f"top={words[top]}"
        yield f"length={min(len(up) + len(down), 8)}"
        yield from (f"up={words[token]}" for token in up[1:])
        yield from (f"down={words[token]}" for token in down[:-1])
        if len(up) + len(down) <= _LONGEST_PATH:
            yield f"path={'<'.join(deps[t] for t in up)}|{'>'.join(deps[t] for t in down)}"
            yield f"way={' '.join(words[token] for token in [*up, top, *down])}"
        if not self._tree.negated.isdisjoint([*up, top, *down]):
            yield "negated"

    def _compare(self, pairs: list[Pair]) -> None:
        """How each pair stands among those with the same subject, and with the same object."""
        for side, role in enumerate(("subject", "object")):
            groups: dict[object, list[Features]] = defaultdict(list)
            for pair in pairs:
                groups[pair[side]].append(pair.features)
            for group, name in product(groups.values(), ("sentences", "nearness")):
                best = max(features.get(name, 0) for features in group)
                for features in group:
                    features[f"{name}_for_{role}"] = features.get(name, 0) / best if best else 0.0
                    features[f"best_{name}_for_{role}"] = best


def _distance(first: _Place, second: _Place) -> tuple[int, int]:
    gap = max(first.tokens.start - second.tokens.stop, second.tokens.start - first.tokens.stop, 0)
    return abs(first.sentence - second.sentence), gap


def _bag(names: Iterable[str]) -> Features:
    """Weighed so that an entity named often does not drown the rest."""
    distinct = dict.fromkeys(names)
    return dict.fromkeys(distinct, len(distinct) ** -0.25) if distinct else {}
