"""A vocabulary's names in several languages. They are no entities, so they are not looked for in documents."""

import orjson

from askback.formats.vocabulary import Vocabulary
from askback.store import Store, Write


def keep_translations(store: Store, vocabulary: Vocabulary, file: str) -> tuple[int, int]:
    """Replace what this file gave before. Return how many groups of names are new, and how many are gone."""
    stored = store.value("bridge.word_list", file=file)
    before = set(map(orjson.dumps, orjson.loads(stored or "[]")))
    now = list(map(orjson.dumps, vocabulary.translations))
    if set(now) != before:
        writes: list[Write] = [("bridge.drop_word_list", {"file": file})]
        if now:
            properties = {
                "name": vocabulary.name,
                "languages": vocabulary.languages,
                "file": file,
                "groups": orjson.dumps(vocabulary.translations).decode(),
            }
            writes.append(("bridge.add_word_list", properties))
        store.write(*writes)
    return sum(group not in before for group in now), len(before.difference(now))
