"""Words, wildcards and phrases as terms."""

import re
from collections import Counter
from functools import cached_property

import numpy as np

from askback.language.function_words import FUNCTION_WORDS
from askback.language.inflections import lemma
from askback.language.token_stream import TokenStream
from askback.problems.describe.compiled import Array, compiled
from askback.problems.describe.index.lists import Lists
from askback.problems.describe.index.phrases import Roles, find_phrases
from askback.problems.describe.index.prefixes import find_prefixes
from askback.problems.describe.index.terms import Kind, TermGroup
from askback_cypher.patterns import phrase_pattern
from askback_grammar.resolved import Token, Words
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
    def _prefixes(self) -> Array:
        return find_prefixes(self.stream, self._telling)

    @cached_property
    def _forms(self) -> Array:
        """The words that are worth telling from their other inflections, as `=AIDS` is from "aid"."""
        frequencies, lemma_of = self.stream.frequencies, self.stream.lemma_of
        share = frequencies / np.bincount(lemma_of, frequencies)[lemma_of]
        forms = np.flatnonzero((share < 0.95) & self._telling[lemma_of])
        return forms[np.array([self.stream.words[word] not in FUNCTION_WORDS for word in forms], bool)]

    @cached_property
    def _terms_of_word(self) -> Lists:
        """Terms are numbered so: each lemma, each wildcard, each exact form."""
        telling = self._telling[self.stream.lemma_of]
        lemmas = Lists.sized(telling, self.stream.lemma_of[telling]).transposed(len(self.usual))
        first, end, _ = self._prefixes.T
        ranges = np.arange((end - first).sum()) + np.repeat(end - (end - first).cumsum(), end - first)
        prefixes = Lists.sized(end - first, ranges.astype(np.int32))
        forms = Lists.sized(np.ones_like(self._forms), self._forms.astype(np.int32))
        return Lists.joined([lemmas, prefixes, forms]).transposed(len(self.stream.words))

    @cached_property
    def words(self) -> TermGroup:
        """The terms of single words, and then all of them again within the title."""
        lemmas, prefixes, forms = counts = [len(self.usual), len(self._prefixes), len(self._forms)]
        kinds = [Kind.WORD, Kind.WILDCARD, Kind.FORM, Kind.TITLE_WORD, Kind.TITLE_WILDCARD, Kind.TITLE_FORM]

        def query(term: int) -> Query:
            in_title, number = divmod(term, lemmas + prefixes + forms)
            field = "title" if in_title else None
            if number < lemmas:
                return Text(self.usual[number], field)
            if number < lemmas + prefixes:
                first, _, length = self._prefixes[number - lemmas]
                return Text(self.stream.words[first][:length] + "*", field)
            return Text(self.stream.words[self._forms[number - lemmas - prefixes]], field, exact=True)

        documents = Lists(*_documents(self.stream.tokens, *self._terms_of_word, sum(counts)))
        return TermGroup(np.repeat(kinds, counts * 2).astype(np.int8), documents, query)

    @cached_property
    def phrase_lemmas(self) -> tuple[Array, Lists]:
        # `type 2` and `IL-6` are names; a year or a dose is not.
        small_number = self._is_number & np.array([len(word) <= 2 for word in self.usual])
        roles = Roles(
            self._telling, self._telling | self._is_letter, small_number, self._is_number & ~small_number
        )
        return find_phrases(self.stream, roles, max(2, len(self.stream.ids) // _DOCUMENTS_PER_PHRASE))

    @cached_property
    def phrases(self) -> TermGroup:
        phrases, documents = self.phrase_lemmas
        kinds = np.where(phrases[:, 2] == 0, Kind.PAIR, Kind.LONG_PHRASE).astype(np.int8)
        return TermGroup(
            kinds,
            documents,
            lambda term: Text(" ".join(self.usual[number] for number in phrases[term] if number)),
        )

    def using(self, group: TermGroup, phrase: Words) -> Array:
        """Which terms of `words` or `phrases` would match through `phrase`, or through a part that holds it."""
        words = [self._matching(token) for token in phrase.tokens]
        lemmas = [np.bincount(self.stream.lemma_of, matched, len(self.usual)) > 0 for matched in words]
        if group is not self.words:
            rows = self.phrase_lemmas[0]
            using = np.zeros(len(rows), bool)
            for start in range(rows.shape[1] - len(lemmas) + 1):
                using |= np.all(
                    [wanted[rows[:, start + offset]] for offset, wanted in enumerate(lemmas)], axis=0
                )
            return using
        anywhere = self._terms_of_word.tally(np.flatnonzero(words[0]), len(group.kinds) // 2) > 0
        anywhere &= len(words) == 1
        return np.concatenate([anywhere & (phrase.zone != "title"), anywhere])

    def _matching(self, token: Token) -> Array:
        if token.kind == "pattern":
            matches = re.compile(phrase_pattern(Words((token,)))).fullmatch
            return np.array([bool(word and matches(word)) for word in self.stream.words])
        matching: Array = self.stream.lemma_of == self.stream.lemma_numbers.get(lemma(token.text), -1)
        return matching

    def written(self, phrase: str, rows: Array) -> str:
        """The inflections that a phrase of usual words most often has in the documents `rows`."""
        wanted = [self.stream.lemma_numbers[lemma(word)] for word in phrase.split()]
        tokens = np.concatenate([self.stream.document(row) for row in rows])
        places = np.arange(len(tokens) - len(wanted))
        for offset, number in enumerate(wanted):
            places = places[self.stream.lemma_of[tokens[places + offset]] == number]
        spellings = Counter(tuple(tokens[place : place + len(wanted)].tolist()) for place in places)
        return " ".join(self.stream.words[word] for word in max(sorted(spellings), key=spellings.__getitem__))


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
