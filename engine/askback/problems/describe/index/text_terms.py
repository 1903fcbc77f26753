"""Words, wildcards and phrases as terms."""

from functools import cached_property

import numpy as np

from askback.language.function_words import FUNCTION_WORDS
from askback.problems.describe.compiled import Array, compiled
from askback.problems.describe.index.lists import Lists
from askback.problems.describe.index.phrases import find_phrases
from askback.problems.describe.index.prefixes import find_prefixes
from askback.problems.describe.index.terms import Kind, TermGroup
from askback.problems.describe.index.token_stream import TokenStream
from askback_grammar.tree import Query, Text

_DOCUMENTS_PER_PHRASE = 20_000  # a phrase must be in one of so many documents, and in two at least


class TextTerms:
    def __init__(self, stream: TokenStream) -> None:
        self.stream = stream
        self.usual = [stream.words[word] for word in stream.usual_word.tolist()]
        self._is_number = np.array([word.isdigit() for word in self.usual])
        self._is_function = np.array([word in FUNCTION_WORDS or not word for word in self.usual])
        self._is_letter = np.array([len(word) == 1 and "b" <= word <= "z" for word in self.usual])
        self._telling = ~(self._is_number | self._is_function | self._is_letter)

    @cached_property
    def prefixes(self) -> Array:
        return find_prefixes(self.stream, self._telling)

    @cached_property
    def words(self) -> TermGroup:
        """Each lemma, then each wildcard, and then all of them again within the title."""
        stream, lemmas, prefixes = self.stream, len(self.usual), self.prefixes
        words_of_lemma = Lists.sized(self._telling[stream.lemma_of], stream.lemma_of[self._telling[stream.lemma_of]]).transposed(lemmas)
        sizes = prefixes[:, 1] - prefixes[:, 0]
        words_of_prefix = Lists.sized(sizes, (np.arange(sizes.sum()) + np.repeat(prefixes[:, 1] - sizes.cumsum(), sizes)).astype(np.int32))
        terms_of_word = Lists.joined([words_of_lemma, words_of_prefix]).transposed(len(stream.words))
        anywhere = lemmas + len(prefixes)
        documents = Lists(*_documents(stream.tokens, *terms_of_word, anywhere))
        kinds = np.repeat([Kind.WORD, Kind.WILDCARD, Kind.TITLE_WORD, Kind.TITLE_WILDCARD], [lemmas, len(prefixes)] * 2)

        def query(term: int) -> Query:
            in_title, number = divmod(term, anywhere)
            if number < lemmas:
                return Text(self.usual[number], "title" if in_title else None)
            first, _, length = prefixes[number - lemmas]
            return Text(stream.words[first][:length] + "*", "title" if in_title else None)

        return TermGroup(kinds.astype(np.int8), documents, query)

    @cached_property
    def phrase_lemmas(self) -> tuple[Array, Lists]:
        may_start = self._telling | self._is_letter
        least = max(2, len(self.stream.ids) // _DOCUMENTS_PER_PHRASE)
        phrases, documents = find_phrases(self.stream, may_start, may_start | self._is_number, self._telling, least)
        return phrases, documents

    @cached_property
    def phrases(self) -> TermGroup:
        phrases, documents = self.phrase_lemmas
        kinds = np.where(phrases[:, 2] == 0, Kind.PAIR, Kind.LONG_PHRASE).astype(np.int8)
        return TermGroup(kinds, documents, lambda term: Text(" ".join(self.usual[lemma] for lemma in phrases[term] if lemma)))


@compiled
def _documents(tokens: Array, starts: Array, terms: Array, anywhere: int) -> tuple[Array, Array]:
    """The documents of each term. One pass counts them, and a second writes them."""
    bounds = np.zeros(2 * anywhere + 1, np.int64)
    rows = np.empty(0, np.int32)
    for writing in range(2):
        next_free = bounds.copy()
        last_row = np.full(anywhere, -1, np.int32)
        boundaries = 0
        for word in tokens:
            boundaries += word == 0
            row = boundaries >> 1
            for index in range(starts[word], starts[word + 1]):
                term = terms[index]
                if last_row[term] != row:
                    last_row[term] = row
                    for listed in range(term, term + anywhere + 1 - (boundaries & 1), anywhere):
                        if writing:
                            rows[next_free[listed]] = row
                        next_free[listed] += 1
        if not writing:
            for term in range(2 * anywhere):
                bounds[term + 1] = bounds[term] + next_free[term]
            rows = np.empty(bounds[-1], np.int32)
    return bounds, rows
