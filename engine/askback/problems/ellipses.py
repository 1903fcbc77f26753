"""`ellipses`: what the coordinations of a text leave out, judged by the phrases of the corpus."""

from collections.abc import Iterator, Sequence
from operator import index

from askback.errors import UsageError
from askback.language.ellipses import Coordination, find_coordinations, resolve_span
from askback.language.ellipses.syntax import Syntax
from askback.language.ellipses.table import PhraseTable
from askback.language.parsing import load_model
from askback.language.word_block import WordBlock
from askback.problems.documents import block_count
from askback.progress import progress
from askback.store import Store

MAX_TEXT = 100_000
MAX_SPAN = 1_000
# About 20,000 abstracts, ten times what the weights were learned with. Each process that parses pays for more.
MAX_TABLE_TOKENS = 4_000_000


def ellipses(
    store: Store, text: str, span: Sequence[int] | None = None, model: str | None = None
) -> list[Coordination]:
    _check_text(text)
    place = None if span is None else _checked_span(text, span)
    doc, table = load_model(model)(text, disable=["ner", "lemmatizer"]), phrase_table(store)
    if place is None:
        return find_coordinations(doc, table)
    coordination = resolve_span(Syntax(text, doc), *place, table)
    return [coordination] if coordination else []


def phrase_table(store: Store) -> PhraseTable | None:
    """The noun phrases of the corpus, or None where nothing has been loaded."""
    if not store.exists():
        return None
    store.state()
    return store.cached("phrase table", lambda: PhraseTable.of(_first_blocks(store)))


def _first_blocks(store: Store) -> Iterator[WordBlock]:
    numbers = range(block_count(store))
    tokens = 0
    with progress("Counting phrases", len(numbers), "blocks") as advance:
        for number in numbers:
            for row in store.read("blocks.fetch", numbers=[number]):
                tokens += row["block"]["length"]
                yield WordBlock.from_properties(row["block"])
            advance(1)
            if tokens > MAX_TABLE_TOKENS:
                return


def _check_text(text: str) -> None:
    if not isinstance(text, str):
        raise UsageError(f"ellipses takes a text, not a {type(text).__name__}", "pass one str at a time")
    if len(text) > MAX_TEXT:
        raise UsageError(
            f"the text has {len(text):,} characters, and the limit is {MAX_TEXT:,}",
            "give a part of it, or load it and run askback analyze",
        )
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise UsageError(f"character {error.start} of the text is not Unicode", "give it as UTF-8") from None


def _checked_span(text: str, span: Sequence[int]) -> tuple[int, int]:
    fix = f"give the phrase's start and end as character offsets, from 0 to {len(text)}"
    try:
        start, end = map(index, span)
    except (TypeError, ValueError):
        raise UsageError(f"the span {span!r} is not two whole numbers", fix) from None
    if not 0 <= start < end <= len(text):
        raise UsageError(f"the span from {start} to {end} is no part of the text", fix)
    if end - start > MAX_SPAN:
        raise UsageError(
            f"the span has more than {MAX_SPAN:,} characters", "give one noun phrase, or no span at all"
        )
    return start, end
