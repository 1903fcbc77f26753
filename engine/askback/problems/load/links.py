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
    ids = [entry.id for entry in entries]
    groups = {
        "entities.tag": _tags(entries, gazetteer),
        "entities.mention": _mentions(entries, tokens, languages, gazetteer),
    }
    return [(statement, {"ids": ids, "groups": links}) for statement, links in groups.items() if links]


def _tags(entries: Sequence[Entry], gazetteer: Gazetteer) -> list[dict[str, object]]:
    rows: dict[Tag, list[int]] = defaultdict(list)
    for row, entry in enumerate(entries):
        for tag in dict.fromkeys(entry.tags):
            rows[tag].append(row)
    return [
        {
            "id": _entity_of(tag, gazetteer),
            "name": tag.name,
            "key": name_key(tag.name),
            "link": {"source": tag.source, "major": tag.major, "qualifiers": list(tag.qualifiers)},
            "rows": tagged,
        }
        for tag, tagged in rows.items()
    ]


def _entity_of(tag: Tag, gazetteer: Gazetteer) -> str:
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
        reader = gazetteer.reading(languages[entry.id])
        for entity, count in reader.mentions(tokens[entry.id], f"{entry.title} {entry.text}").items():
            counts[entity][row] = count
    return [
        {"id": entity, "rows": list(rows), "counts": list(rows.values())} for entity, rows in counts.items()
    ]
