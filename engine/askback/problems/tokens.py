"""All tokens of the stored corpus, read once for each process."""

from askback.language.token_stream import TokenStream
from askback.language.word_block import WordBlock
from askback.store import Store


def token_stream(store: Store) -> TokenStream:
    def read() -> TokenStream:
        rows = store.read("blocks.fetch", numbers=None)
        return TokenStream([WordBlock.from_properties(row["block"]) for row in rows])

    return store.cached("tokens", read, ignores_sets=True)
