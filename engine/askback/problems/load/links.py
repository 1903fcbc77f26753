"""The TAGGED and MENTIONS relationships of a batch of documents."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from askback.language.gazetteer import Gazetteer
from askback.language.words import name_key
from askback.problems.load.entry import Entry
from askback.records import Tag
from askback.store import Store, Write


def stored_gazetteer(store: Store) -> Gazetteer:
    return Gazetteer(store.value("entities.vocabulary_names"))


def link_writes(
    entries: Sequence[Entry],
    tokens: Mapping[str, list[str]],
    languages: Mapping[str, str],
    gazetteer: Gazetteer,
) -> list[Write]:
    mentions = _mentions(entries, tokens, languages, gazetteer)
    return [*tag_writes(entries, gazetteer), *_writes("entities.mention", entries, mentions)]


def tag_writes(entries: Sequence[Entry], gazetteer: Gazetteer) -> list[Write]:
    return _writes("entities.tag", entries, _tags(entries, gazetteer))


def mentions_in(entry: Entry, tokens: list[str], language: str, gazetteer: Gazetteer) -> dict[str, int]:
    """How often it names each concept."""
    return (
        gazetteer.reading(language).mentions(tokens, f"{entry.title} {entry.text}") if gazetteer.ids else {}
    )


def _writes(statement: str, entries: Sequence[Entry], groups: list[dict[str, object]]) -> list[Write]:
    return [(statement, {"ids": [entry.id for entry in entries], "groups": groups})] if groups else []


def _tags(entries: Sequence[Entry], gazetteer: Gazetteer) -> list[dict[str, object]]:
    rows: dict[Tag, list[int]] = defaultdict(list)
    for row, entry in enumerate(entries):
        for tag in dict.fromkeys(entry.tags):
            rows[tag].append(row)
    return [
        {
            "id": entity_of(tag, gazetteer),
            "name": tag.name,
            "key": name_key(tag.name),
            "link": {"source": tag.source, "major": tag.major, "qualifiers": list(tag.qualifiers)},
            "rows": tagged,
        }
        for tag, tagged in rows.items()
    ]


def entity_of(tag: Tag, gazetteer: Gazetteer) -> str:
    """A renamed heading is found among the synonyms. A label is not, or two labels could become one."""
    if tag.id and tag.id in gazetteer.ids:
        return tag.id
    key = name_key(tag.name)
    known = gazetteer.by_name.get(key) or (gazetteer.by_synonym.get(key) if tag.source == "mesh" else None)
    return known or tag.id or f"tag:{tag.name.casefold()}"


def _mentions(
    entries: Sequence[Entry],
    tokens: Mapping[str, list[str]],
    languages: Mapping[str, str],
    gazetteer: Gazetteer,
) -> list[dict[str, object]]:
    counts: dict[str, dict[int, int]] = defaultdict(dict)
    for row, entry in enumerate(entries if gazetteer.ids else ()):
        for entity, count in mentions_in(entry, tokens[entry.id], languages[entry.id], gazetteer).items():
            counts[entity][row] = count
    return [
        {"id": entity, "rows": list(rows), "counts": list(rows.values())} for entity, rows in counts.items()
    ]
