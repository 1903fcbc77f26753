"""Tells two forms of one word, which one query should not hold: `diabetes`, `diabetic`, `diabet*`."""

from collections.abc import Callable, Sequence
from functools import cache

import Stemmer

from askback.language.languages import ENGLISH
from askback.language.lemmas import lemma_in
from askback.language.words import fold, tokenize
from askback.problems.describe.index.terms import Kind, Terms
from askback_grammar.tree import Text


def clash_test(terms: Terms, languages: Sequence[str] = (ENGLISH,)) -> Callable[[int, int], bool]:
    stem = Stemmer.Stemmer("english").stemWord

    def lemmas(words: Sequence[str]) -> list[str]:
        return [lemma_in(code, word) for code in languages for word in words]

    @cache
    def forms(term: int) -> tuple[str, set[str]]:
        """The beginning that a wildcard asks for, and what else the term may be known by."""
        query = terms.query(term)
        if not isinstance(query, Text) or query.field not in (None, "title") or " " in query.text:
            return "", set()
        word = fold(query.text).removesuffix("*")
        return word if query.text.endswith("*") else "", {word, stem(word), *lemmas([word])}

    @cache
    def splits_hairs(form: int, phrase: int) -> bool:
        """One exact form, beside a phrase with that word: `=rates AND "survival rate"`."""
        if terms.kinds[form] not in (Kind.FORM, Kind.TITLE_FORM):
            return False
        return not forms(form)[1].isdisjoint(lemmas(tokenize(getattr(terms.query(phrase), "text", ""))))

    @cache
    def clash(one: int, other: int) -> bool:
        (prefix, ours), (other_prefix, theirs) = forms(one), forms(other)
        covers = any(
            start and word.startswith(start)
            for start, words in ((prefix, theirs), (other_prefix, ours))
            for word in words
        )
        return covers or not ours.isdisjoint(theirs) or splits_hairs(one, other) or splits_hairs(other, one)

    return clash
