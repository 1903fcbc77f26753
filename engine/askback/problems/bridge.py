"""Terms of one language as those of another, through the word lists and vocabularies that are loaded."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import orjson
from scipy.sparse import csr_array

from askback.language.cognates import cognate_key
from askback.language.languages import ENGLISH
from askback.language.stems import STOP_MARK, stems
from askback.language.term_counts import TermCounts
from askback.language.words import tokenize
from askback.store import Store

# The names of one concept, by language.
Group = dict[str, list[str]]
_LONGEST_NAME = 4
_LEAST_SHARE = 0.3  # of the weight of a word's best translation
_REMARK = re.compile(r"\([^)]*\)")


class _Term(NamedTuple):
    key: str
    spelling: str


def has_bridge(store: Store) -> bool:
    """Whether a word list, or a vocabulary in several languages, is loaded."""
    return bool(store.value("bridge.exists"))


def bridged(
    store: Store, counts: TermCounts, into: str = ENGLISH, known: Mapping[str, str] | None = None
) -> TermCounts:
    """Documents in other languages get the terms of `into`, a word's count being split among its translations.

    A word that no list has becomes its cognate among the documents in `into`, or among the `known` terms,
    which map to their spellings. Failing that, it is kept, as names should be.
    """
    foreign = sorted(set(counts.languages) - {into})
    if not foreign or not _groups(store):
        return counts
    languages = np.array(counts.languages)
    native = np.unique(counts.counts[languages == into].indices).tolist()
    spelled = {counts.terms[column]: counts.spellings[column] for column in native}
    cognates = _by_cognate_key({**(known or {}), **spelled})
    numbers = {term: number for number, term in enumerate(spelled)}
    maps = {into: [(column, number, 1.0) for number, column in enumerate(native)]}
    for language in foreign:
        columns = np.unique(counts.counts[languages == language].indices).tolist()
        words = [counts.spellings[column] for column in columns]
        maps[language] = []
        for column, shares in zip(columns, _translated(store, words, language, into, cognates), strict=True):
            for term, share in shares.items():
                spelled.setdefault(term.key, term.spelling)
                maps[language].append((column, numbers.setdefault(term.key, len(numbers)), share))

    def mapped(matrix: csr_array) -> csr_array:
        total = csr_array((matrix.shape[0], len(numbers)), dtype=np.float32)
        for language, links in maps.items():
            if links:
                sources, targets, shares = zip(*links, strict=True)
                mapping = csr_array((shares, (sources, targets)), (matrix.shape[1], len(numbers)), np.float32)
                total += csr_array(matrix.multiply((languages == language)[:, None])) @ mapping
        return total

    return replace(
        counts,
        terms=list(spelled),
        spellings=list(spelled.values()),
        counts=mapped(counts.counts),
        in_title=mapped(counts.in_title),
    )


def translates(store: Store, language: str, into: str) -> bool:
    """Whether any loaded name leads from the one language to the other."""
    return bool(_dictionary(store, language, into))


def _translated(
    store: Store, words: Sequence[str], language: str, into: str, cognates: Mapping[str, _Term]
) -> Iterable[dict[_Term, float]]:
    dictionary = _dictionary(store, language, into)
    for word, own, kept in zip(words, stems(words, language), stems(words, into), strict=True):
        shares = dict(dictionary.get(own, {}))
        if cognate := cognates.get(cognate_key(word)):
            shares[cognate] = shares.get(cognate, 0) + 1
        total = sum(shares.values())
        yield {term: share / total for term, share in shares.items()} or {_Term(kept, word): 1.0}


def _by_cognate_key(spelled: Mapping[str, str]) -> dict[str, _Term]:
    """Of several terms with one key, the shortest, which the others tend to derive from."""
    longest_first = sorted(spelled.items(), key=lambda term: (-len(term[0]), term[0]))
    keyed = {cognate_key(spelling): _Term(key, spelling) for key, spelling in longest_first if " " not in key}
    keyed.pop("", None)
    return keyed


def _dictionary(store: Store, language: str, into: str) -> dict[str, dict[_Term, float]]:
    """For each stem, its translations with shares that add up to 1. Names of one word count most."""

    def read() -> dict[str, dict[_Term, float]]:
        weights: dict[str, dict[_Term, float]] = defaultdict(lambda: defaultdict(float))
        for group in _groups(store):
            sources = [*group.get(language, ()), *(group.get("", ()) if language != ENGLISH else ())]
            targets = group.get(into) or group.get("", [])
            translations = [_content(name, into) for name in targets] if sources else []
            for source in (_content(name, language) for name in sources):
                for translation in translations:
                    for word in source:
                        for term in translation:
                            weights[word.key][term] += 1 / (len(source) * len(translation)) ** 2
        return {stem: _shares(found) for stem, found in weights.items()}

    return store.cached(("dictionary", language, into), read, ignores_sets=True)


def _shares(weights: Mapping[_Term, float]) -> dict[_Term, float]:
    least = _LEAST_SHARE * max(weights.values())
    kept = {term: weight for term, weight in weights.items() if weight >= least}
    total = sum(kept.values())
    return {term: weight / total for term, weight in kept.items()}


def _content(name: str, language: str) -> list[_Term]:
    words = tokenize(_REMARK.sub(" ", name))
    terms = map(_Term, stems(words, language), words)
    return (
        [term for term in terms if not term.key.startswith(STOP_MARK)] if len(words) <= _LONGEST_NAME else []
    )


def _groups(store: Store) -> list[Group]:
    """Lists are joined on their English names, so that two of them lead from Spanish to Dutch."""

    def read() -> list[Group]:
        groups: list[Group] = [
            {ENGLISH: [name], "": others} for name, others in store.value("bridge.synonyms")
        ]
        by_pivot: dict[str, Group] = {}
        for word_list in store.value("bridge.word_lists"):
            for group in orjson.loads(word_list):
                joined = (
                    by_pivot.setdefault(group[ENGLISH][0].casefold(), group) if ENGLISH in group else group
                )
                if joined is group:
                    groups.append(group)
                    continue
                for language, names in group.items():
                    joined[language] = list(dict.fromkeys([*joined.get(language, ()), *names]))
        return groups

    return store.cached("translations", read, ignores_sets=True)
