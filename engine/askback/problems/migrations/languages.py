"""Format 2: a document that is not English has a language, and that language's lemmas.

English documents are stored as they were, so they are only read.
"""

from askback.language.languages import FIELDS, language_of, stated_language
from askback.language.word_block import WordBlock
from askback.problems.batches import batched
from askback.problems.documents import block_count, fetch_entries
from askback.problems.load.writer import Writer
from askback.progress import progress
from askback.store import Store

BLOCKS_AT_ONCE = 16
# The stamp of an analysis that took the document for English. It is kept until `analyze` replaces it.
OUTDATED = "format 1"


def tell_languages(store: Store) -> None:
    end = block_count(store)
    first = store.state().get("migrated_blocks", 0)
    with progress("Updating the store's format", end - first, "blocks") as advance:
        for numbers in batched(range(first, end), BLOCKS_AT_ONCE):
            stored = [row["block"] for row in store.read("blocks.fetch", numbers=numbers)]
            changed = {each["number"]: _misread(store, WordBlock.from_properties(each)) for each in stored}
            if any(changed.values()):
                store.write(untidy=True)
            with Writer(store, lambda _: None) as writer:
                for number, ids in changed.items():
                    if ids:
                        writer.reread(number, fetch_entries(store, ids), OUTDATED)
            store.write(migrated_blocks=numbers[-1] + 1)
            advance(len(numbers))


def _misread(store: Store, block: WordBlock) -> list[str]:
    rows = store.read("documents.with_fields", ids=block.ids, fields=list(FIELDS))
    stated = {row["id"]: stated_language(dict(row["fields"]), row["title"]) for row in rows}
    return [
        id
        for (id, tokens), known in zip(block.documents(), block.languages, strict=True)
        if language_of(tokens, stated.get(id)) != known
    ]
