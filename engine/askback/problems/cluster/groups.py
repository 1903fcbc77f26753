"""The tree of groups in a sample, which can then take in any other document."""

from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array

from askback.language.token_stream import Array
from askback.problems.cluster.partition import find_centres, nearest
from askback.problems.cluster.sample import Sample
from askback.problems.cluster.vectors import Space, has_terms
from askback_grammar.tree import Query

_WORDS = 8


@dataclass(eq=False)
class Group:
    """`rows` are its documents in the sample, and `ids` all of them.

    `centre` lies in the `space` of its parent, and `words` are what sets it apart there.
    """

    rows: Array
    ids: list[str]
    centre: Array = field(default_factory=lambda: np.zeros(0))
    words: list[str] = field(default_factory=list)
    query: Query | None = None
    space: Space | None = None
    children: list["Group"] = field(default_factory=list)

    def split(self, sample: Sample, k: int | None) -> None:
        counts = sample.counts.matrix[self.rows]
        self.space = Space.of(counts)
        vectors = self.space.vectors(counts)
        rows, vectors = self.rows[has_terms(vectors)], vectors[has_terms(vectors)]
        if not len(rows):
            return
        centres = find_centres(vectors, k)
        labels = nearest(vectors, centres)
        usual = centres.mean(axis=0) if len(centres) > 1 else 0
        for label in np.unique(labels):
            excess, members = centres[label] - usual, rows[labels == label]
            best = [column for column in np.argsort(-excess, kind="stable")[:_WORDS] if excess[column] > 0]
            words = [sample.counts.spellings[column] for column in self.space.columns[best]]
            self.children.append(Group(members, sample.ids_at(members), centres[label], words))

    def hand_down(self, ids: Array, counts: csr_array) -> None:
        """Add each document to the nearest child, and so on down."""
        if self.space is None or not self.children:
            return
        vectors = self.space.vectors(counts)
        labels = nearest(vectors, np.stack([child.centre for child in self.children]))
        for label, child in enumerate(self.children):
            if (chosen := (labels == label) & has_terms(vectors)).any():
                child.ids += ids[chosen].tolist()
                child.hand_down(ids[chosen], counts[chosen])
