"""Terms as people write them: `"Escherichia coli"` and `IL-6`, where the index has only folded tokens."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

import numpy as np

from askback.language.words import tokenize, tokens_with_offsets
from askback.problems.compiled import Array
from askback.problems.describe.fit.task import Task
from askback.problems.describe.index.corpus_index import CorpusIndex
from askback.problems.describe.index.terms import Kind
from askback.store import Store
from askback_grammar.tree import Query, Text

# Gives the title and text of each id.
Texts = Callable[[list[str]], Mapping[str, tuple[str, str]]]

_SAMPLE = 7
_WORDED = (Kind.WORD, Kind.TITLE_WORD, Kind.FORM, Kind.TITLE_FORM, Kind.PAIR, Kind.LONG_PHRASE)


def stored_texts(store: Store) -> Texts:
    return lambda ids: {
        row["id"]: (row["title"], row["text"]) for row in store.read("documents.texts", ids=ids)
    }


def spell(task: Task, index: CorpusIndex, terms: Iterable[int], texts: Texts) -> dict[int, Query]:
    queries = {term: task.terms.query(term) for term in terms}
    samples = {term: _sample(task, index, term) for term in queries if task.terms.kinds[term] in _WORDED}
    documents = texts(list({index.ids[row] for rows in samples.values() for row in rows}))
    for term, rows in samples.items():
        query = queries[term]
        assert isinstance(query, Text)
        folded = query.text if query.exact else index.text.written(query.text, rows)
        sample = [documents[index.ids[row]] for row in rows if index.ids[row] in documents]
        queries[term] = replace(query, text=_as_written(folded, sample))
    return queries


def _sample(task: Task, index: CorpusIndex, term: int) -> Array:
    """A few documents with the term, members first, and the same ones in whatever order they were loaded."""
    rows = task.terms.rows(term)
    members = rows[task.weights[rows] > 0]
    rows = members if len(members) else rows
    return rows[np.argsort(index.duplicate_groups[rows])[:_SAMPLE]]


def _as_written(folded: str, documents: list[tuple[str, str]]) -> str:
    spellings: Counter[str] = Counter()
    for title, text in documents:
        in_text = _occurrences(folded, text)
        for spelling, opens_sentence in in_text or _occurrences(folded, title):
            # Titles, shouting and the starts of sentences have capitals that the word itself lacks.
            shouted = spelling.isupper() and (text if in_text else title).isupper()
            if (
                shouted
                or ((opens_sentence or not in_text) and spelling[1:].replace(" ", "a").islower())
                or (not in_text and spelling.istitle())
            ):
                spellings[spelling.lower()] += 1
            else:
                spellings[spelling] += 3
    best = max(sorted(spellings, reverse=True), key=spellings.__getitem__, default=folded)
    return best if tokenize(best) == folded.split() else folded


def _occurrences(folded: str, text: str) -> list[tuple[str, bool]]:
    words = folded.split()
    pattern = r"(?<!\w)" + r"(?:['’]s)?[\W_]+".join(map(re.escape, words)) + r"(?!\w)"
    spans = [match.span() for match in re.finditer(pattern, text[:20_000], re.IGNORECASE)]
    if not spans and not text.isascii():  # accents, or Greek letters
        tokens = list(tokens_with_offsets(text[:5000]))
        starts = [
            start
            for start in range(len(tokens))
            if [token for token, *_ in tokens[start : start + len(words)]] == words
        ]
        spans = [(tokens[start][1], tokens[start + len(words) - 1][2]) for start in starts]
    return [
        (_tidied(text[start:end]), text[max(0, start - 6) : start].rstrip(" \n\"'(")[-1:] in ".!?:")
        for start, end in spans[:3]
    ]


def _tidied(spelling: str) -> str:
    """Keep the marks that belong to a term, as in `IL-6`, `E. coli` and `Crohn's disease`."""
    return re.sub(r"(?<!\b\w)\.\s+|[^\w.'’/+#-]+", " ", spelling).replace("  ", " ")
