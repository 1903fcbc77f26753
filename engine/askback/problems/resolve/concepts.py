"""Which entities the tags and entities of a query name."""

from collections import defaultdict
from collections.abc import Sequence

from askback.language.entities.mention import unlisted_id
from askback.language.words import name_key
from askback.store import Row, Store
from askback_grammar.resolved import Linked
from askback_grammar.tree import Concept


class Concepts:
    """Looks up all concepts of a query at once: by id, by name, and only then by synonym."""

    def __init__(self, store: Store, concepts: Sequence[Concept]) -> None:
        names = {concept.name for concept in concepts}
        self._by_key: dict[str, list[Row]] = defaultdict(list)
        self._by_synonym: dict[str, list[Row]] = defaultdict(list)
        named = store.read(
            "entities.named", keys=list(map(name_key, names)), ids=[*names, *map(unlisted_id, names)]
        )
        self._by_id = {row["id"]: row for row in named}
        for row in named:
            self._by_key[row["key"]].append(row)
        if unnamed := [name_key(concept.name) for concept in concepts if not self.find(concept)]:
            for row in store.read("entities.with_synonym", keys=unnamed):
                for key in row["keys"]:
                    self._by_synonym[key].append(row)

    def find(self, concept: Concept) -> list[Row]:
        key = name_key(concept.name)
        named = self._by_key.get(key, [])
        spelled_alike = [row for row in named if row["name"].casefold() == concept.name.casefold()]
        by_id = [self._by_id[concept.name]] if concept.name in self._by_id else []
        inflected = [self._by_id[id]] if (id := unlisted_id(concept.name)) in self._by_id else []
        for rows in (spelled_alike, by_id, named, self._by_synonym.get(key, []), inflected):
            if usable := [row for row in rows if row["vocabulary"] or row.get(f"is_{concept.kind}")]:
                return usable
        return []


def linked(concept: Concept, rows: Sequence[Row]) -> Linked:
    return Linked(
        "TAGGED" if concept.kind == "tag" else "MENTIONS",
        None if concept.name == "*" else tuple(row["id"] for row in rows),
        tuple(dict.fromkeys(row["name"] for row in rows)) or (concept.name,),
        concept.narrower,
        concept.major,
        tuple(qualifier.lower().replace(" and ", " & ") for qualifier in concept.qualifiers),
        tuple(sorted({row["vocabulary"] or row["kind"] for row in rows})) or ("mesh",),
        written=concept,
    )
