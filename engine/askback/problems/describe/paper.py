"""The methods `cover` and `tree`. They run as Cypher: see `statements/paper.cypher`."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from askback.errors import UsageError
from askback.language.lemmas import lemma_in
from askback.problems.compiled import Array
from askback.problems.describe.fit.relevance import association
from askback.problems.describe.fit.task import Task
from askback.problems.describe.index.graph_terms import SourcedGroup
from askback.problems.describe.index.terms import Kind
from askback.problems.describe.spelling import Texts, spell
from askback.problems.describe.tasks import Tasks
from askback.store import Row, Store, Write
from askback_cypher.escape import Statement
from askback_grammar.limits import MAX_NESTING, MAX_TERMS
from askback_grammar.tree import Concept, Query, Text, all_of, any_of, leaves

KEY_TERMS = 100
MOST_NODES = 5000
_RELATIONSHIPS = {"entities": "MENTIONS", "tags": "TAGGED"}


@dataclass
class PaperResult:
    """`edges` are those of the subset graph, between the positions of `keys`."""

    query: Query
    keys: list[str] = field(default_factory=list)
    edges: list[dict[str, Any]] = field(default_factory=list)
    on_words: bool = False

    def saving(self, name: str) -> list[Write]:
        if self.on_words:
            writes: list[Write] = [
                ("paper.save_term_edges", {"name": name, "texts": self.keys, "edges": self.edges})
            ]
            return [*writes, ("sets.drop_loose_terms", {})]
        edges = [edge | {end: self.keys[edge[end]] for end in ("subset", "superset")} for edge in self.edges]
        return [("paper.save_entity_edges", {"name": name, "edges": edges})]


class PaperMethods:
    def __init__(self, store: Store, tasks: Tasks, task: Task, texts: Texts) -> None:
        self.store, self.tasks, self.task, self.texts = store, tasks, task, texts
        self.parameters: dict[str, Any] = {"ids": sorted(tasks.index.ids[row] for row in task.inside)}
        present = task.allowed & (task.within > 0)
        self.on_words = not present[np.isin(task.terms.kinds, (Kind.ENTITY, Kind.TAG))].any()
        self.words: dict[str, int] = {}
        self.rows: dict[str, Array] = {}  # the documents of each word that `queries` has written
        if self.on_words:
            self._choose_key_terms(np.flatnonzero(present & (task.terms.kinds == Kind.WORD)))
        else:
            self._choose_entities()

    def cover(self) -> PaperResult:
        rounds = self.tasks.options.terms or len(self.task.inside)
        keys = [row["key"] for row in self._run("cover", rounds=rounds)]
        return PaperResult(_checked(any_of(self.queries(keys))))

    def tree(self) -> PaperResult:
        if (count := self._run("count")[0]["count"]) > MOST_NODES:
            raise UsageError(
                f"the subset graph would have {count:,} nodes, and the limit is {MOST_NODES:,}",
                "describe a smaller subset, or use --method best or cover",
            )
        [graph] = self._run("tree")
        keys = [node["key"] for node in graph["nodes"]]
        members = [set(node["members"]) for node in graph["nodes"]]
        queries, in_tree = self.queries(keys), set(graph["tree"])
        children: list[list[int]] = [[] for _ in keys]
        for superset, subset, _ in sorted(graph["edges"][edge] for edge in in_tree):
            children[superset].append(subset)

        def reading(node: int, depth: int) -> Query:
            covered = set().union(*(members[child] for child in children[node])) == members[node]
            if not covered or depth + 4 > MAX_NESTING:
                return queries[node]
            return all_of([queries[node], any_of(reading(child, depth + 2) for child in children[node])])

        roots = sorted(set(range(len(keys))) - {subset for _, subset, _ in graph["edges"]})
        edges = [
            {"superset": superset, "subset": subset, "weight": weight, "tree": number in in_tree}
            for number, (superset, subset, weight) in enumerate(graph["edges"])
        ]
        shown = (
            [query.text.lower() for query in queries if isinstance(query, Text)] if self.on_words else keys
        )
        return PaperResult(_checked(any_of(reading(root, 0) for root in roots)), shown, edges, self.on_words)

    def _choose_entities(self) -> None:
        barred: dict[str, list[str]] = {}
        for source, offset in zip(self.tasks.options.sources, self.task.terms.offsets, strict=False):
            if source in _RELATIONSHIPS and isinstance(group := self.tasks.index.group(source), SourcedGroup):
                allowed = self.task.allowed[offset:]
                barred[_RELATIONSHIPS[source]] = [
                    id for term, ids in enumerate(group.sources) if not allowed[term] for id in ids
                ]
        self.parameters |= {"relationships": list(barred), "barred": barred}

    def _choose_key_terms(self, words: np.ndarray) -> None:
        """The words that go most with the subset, and the best word of each document that has none of them."""
        task = self.task
        if not len(words):
            raise UsageError(
                "the subset's documents have no entity, tag or word that may be used",
                "check --using and --ban",
            )
        strength = np.full(len(task.terms), -np.inf)
        strength[words] = association(
            task.within[words], task.frequencies[words], len(task.inside), len(task.universe)
        )
        chosen = np.zeros(len(task.terms), bool)
        chosen[words[np.argsort(-strength[words], kind="stable")[:KEY_TERMS]]] = True
        chosen &= strength > 0
        uncovered = [
            own for own in map(task.terms.of_document.row, task.inside) if len(own) and not chosen[own].any()
        ]
        chosen[[own[strength[own].argmax()] for own in uncovered]] = True
        texts = {
            term: str(getattr(task.terms.query(term), "text", "")) for term in words[chosen[words]].tolist()
        }
        codes = self.tasks.index.text.stream.codes
        self.words = {" ".join(lemma_in(code, text) for code in codes): term for term, text in texts.items()}
        # A word has a lemma in each language, and those together are its key.
        keys: dict[str, list[str]] = {}
        for key in self.words:
            for lemma in key.split():
                keys.setdefault(lemma, []).append(key)
        self.parameters["keys"] = keys
        self.parameters["frequencies"] = {
            key: int(task.frequencies[term]) for key, term in self.words.items()
        }

    def statement(self, *parts: str, **parameters: object) -> Statement:
        nodes = "from_words" if self.on_words else "from_entities"
        text = "\n".join(self.store.schema.statement(f"paper.{part}") for part in (nodes, *parts))
        return Statement(text, self.parameters | parameters)

    def _run(self, method: str, **parameters: object) -> list[Row]:
        return self.store.connection.read(self.statement(method, **parameters))

    def queries(self, keys: list[str]) -> list[Query]:
        if self.on_words:
            written = spell(self.task, self.tasks.index, [self.words[key] for key in keys], self.texts)
            self.rows |= {str(query): self.task.terms.rows(term) for term, query in written.items()}
            return [written[self.words[key]] for key in keys]
        return [self._concept(entity) for entity in self.store.read("paper.entities", ids=keys)]

    def _concept(self, entity: Row) -> Query:
        """l(n) holds the documents of the entity itself, so its narrower ones are left out."""
        barred = self.parameters["barred"]
        return any_of(
            Concept(
                "tag" if link == "TAGGED" else "entity", entity["name"], narrower=not entity["has_narrower"]
            )
            for link in barred
            if entity[link] and entity["id"] not in barred[link]
        )


def _checked(query: Query) -> Query:
    if sum(1 for _ in leaves(query)) > MAX_TERMS:
        raise UsageError(f"this method would need more than {MAX_TERMS:,} terms", "use --method best")
    return query
