"""Gold relations, with the parsed text and the mentions that they hold between."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from askback.language.entities.mention import Mention
from askback.language.relations.tree import Tree
from askback.records import GoldRelation

_LEAST_SHARE_OF_KINDS = 0.05


class Example(NamedTuple):
    tree: Tree
    mentions: list[Mention]
    relations: Collection[GoldRelation]


def signatures(examples: Sequence[Example]) -> Iterator[tuple[str, list[Sequence[str]]]]:
    """Each predicate with the kinds of subject and object that it relates, in lower case."""
    counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for _, mentions, relations in examples:
        kinds = {mention.entity: mention.kind.lower() for mention in mentions}
        for subject, predicate, object in relations:
            if subject in kinds and object in kinds:
                counts[predicate][kinds[subject], kinds[object]] += 1
    for predicate, seen in sorted(counts.items()):
        least = _LEAST_SHARE_OF_KINDS * seen.total()
        yield predicate, [pair for pair, count in sorted(seen.items()) if count >= least]
