"""Words, wildcards and phrases as terms."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from askback.language.languages import stop_words
from askback.language.token_stream import TokenStream
from askback.problems.compiled import Array, compiled
from askback.problems.describe.index import across_languages
from askback.problems.describe.index.lists import Lists, ranges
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
        self._is_mixed = len(stream.codes) > 1
        # The same word in several languages is listed side by side, and the first stands for all.
        is_new = np.array([True, *map(str.__ne__, stream.words, stream.words[1:])])
        self._spelling_of, self._spelled = (
            np.cumsum(is_new) - 1,
            np.append(np.flatnonzero(is_new), len(is_new)),
        )
        self._is_stop_word = self._stop_words()
        self._is_function = self._is_stop_word[stream.usual_word]
        self._is_letter = np.array([len(word) == 1 and "b" <= word <= "z" for word in self.usual])
        self._telling = ~(self._is_number | self._is_function | self._is_letter)

    def _stop_words(self) -> Array:
        """Of each word, whether it is one in its own language, or mostly so in this corpus: `de`, `die`."""
        stream = self.stream
        own = np.array(
            [
                not word or word in stop_words(code)
                for word, code in zip(stream.words, stream.word_languages, strict=True)
            ]
        )
        balance = np.bincount(self._spelling_of, np.where(own, stream.frequencies, -stream.frequencies))
        return own | (balance > 0)[self._spelling_of]

    @cached_property
    def _readings(self) -> Array:
        return across_languages.readings(self.stream, self.usual)

    @cached_property
    def _prefixes(self) -> Array:
        return find_prefixes(self.stream, self._telling)

    @cached_property
    def _forms(self) -> Array:
        """The spellings that are worth telling from their other inflections, as `=AIDS` is from "aid"."""
        frequencies, lemma_of = self.stream.frequencies, self.stream.lemma_of
        share = frequencies / np.bincount(lemma_of, frequencies)[lemma_of]
        forms = np.flatnonzero((share < 0.95) & self._telling[lemma_of])
        return np.unique(self._spelling_of[forms[~self._is_stop_word[forms]]])

    @cached_property
    def _terms_of_word(self) -> Lists:
        """Terms are numbered so: each lemma, each wildcard, each exact form."""
        if self._is_mixed:
            # Of the lemmas that are written alike, one is enough: it finds what they all find.
            is_first = np.zeros(len(self.usual), bool)
            is_first[np.unique(self._spelling_of[self.stream.usual_word], return_index=True)[1]] = True
            lemmas = across_languages.words_by_lemma(self.stream, self._readings, self._telling & is_first)
        else:
            telling = self._telling[self.stream.lemma_of]
            lemmas = Lists.sized(telling, self.stream.lemma_of[telling]).transposed(len(self.usual))
        prefixes, forms = (
            Lists.sized(end - first, ranges(first, end).astype(np.int32))
            for first, end in (
                self._prefixes.T[:2],
                (self._spelled[self._forms], self._spelled[self._forms + 1]),
            )
        )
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
            return Text(
                self.stream.words[self._spelled[self._forms[number - lemmas - prefixes]]], field, exact=True
            )

        documents = Lists(*_documents(self.stream.tokens, *self._terms_of_word, sum(counts)))
        return TermGroup(np.repeat(kinds, counts * 2).astype(np.int8), documents, query)

    @cached_property
    def phrase_lemmas(self) -> tuple[Array, Lists]:
        # `type 2` and `IL-6` are names; a year or a dose is not.
        small_number = self._is_number & np.array([len(word) <= 2 for word in self.usual])
        roles = Roles(
            self._telling, self._telling | self._is_letter, small_number, self._is_number & ~small_number
        )
        phrases, documents = find_phrases(
            self.stream, roles, max(2, len(self.stream.ids) // _DOCUMENTS_PER_PHRASE)
        )
        if self._is_mixed:
            documents = across_languages.with_other_languages(self.stream, self._readings, phrases, documents)
        return phrases, documents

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
        return np.isin(self.stream.lemma_of, across_languages.readings(self.stream, [token.text]))

    def written(self, phrase: str, rows: Array) -> str:
        """The inflections that a phrase of usual words most often has in the documents `rows`."""
        stream, usual = self.stream, phrase.split()
        tokens = np.concatenate([stream.document(row) for row in rows])
        spellings = Counter(
            tuple(stream.words[word] for word in tokens[place : place + len(usual)].tolist())
            for place in across_languages.places_of(stream, usual, tokens)
        )
        commonest_first = sorted(sorted(spellings), key=lambda words: -spellings[words])
        return " ".join(next((words for words in commonest_first if self._finds_same(words, usual)), usual))

    def _finds_same(self, one: Sequence[str], other: Sequence[str]) -> bool:
        """Forms of one word in one language may be different words in another."""
        if not self._is_mixed or list(one) == list(other):
            return True
        ours, theirs = (across_languages.rows_with(self.stream, words) for words in (one, other))
        return np.array_equal(ours, theirs)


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
