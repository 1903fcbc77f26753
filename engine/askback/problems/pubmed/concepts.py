"""Gives each concept of a search both headings and words. Terms are only added or widened, never lost."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from askback.language.inflections import lemma
from askback.language.words import is_pattern, tokenize, tokenize_query, tokens_with_offsets
from askback.problems.load.entry import Entry
from askback.problems.spelling import Lexicon
from askback_grammar.tree import And, Concept, Query, Text, all_of, any_of, leaves

# Indexers give these to most papers, and authors do not write them: no words could stand in for them.
CHECK_TAGS = frozenset(
    [
        "Humans",
        "Animals",
        "Male",
        "Female",
        "Adult",
        "Young Adult",
        "Middle Aged",
        "Aged",
        "Aged, 80 and over",
    ]
)
_MOST_SPELLINGS = 6


class Concepts:
    """`headings` are the names known to be MeSH. Phrases are spelled as in the `known` and `related` papers."""

    def __init__(
        self, known: Sequence[Entry], related: Sequence[Entry], headings: Collection[str], lexicon: Lexicon
    ) -> None:
        self.headings, self.lexicon = headings, lexicon
        self.size = len(known)
        self.assigned = Counter(
            tag.name
            for paper in known
            for tag in paper.tags
            if tag.name in headings and tag.name not in CHECK_TAGS
        )
        self.places: dict[str, list[tuple[str, list[tuple[str, int, int]], int]]] = defaultdict(list)
        for text in (text for paper in (*known, *related) for text in (paper.title, paper.text)):
            tokens = [(lemma(token), start, end) for token, start, end in tokens_with_offsets(text)]
            for place, (token, _, _) in enumerate(tokens):
                self.places[token].append((text, tokens, place))

    def completed(self, query: Query) -> Query:
        return all_of(map(self._group, groups_of(query)))

    def _group(self, group: Query) -> Query:
        terms = list(leaves(group))
        words = [term for term in terms if isinstance(term, Text)]
        names = [term.name for term in terms if isinstance(term, Concept)]
        for name in names:
            # Without the heading, as in a new paper, a word of its name must count in the abstract too.
            words = [replace(word, field=None) if _is_in(word, as_words(name)) else word for word in words]
            if not any(word.field is None and _is_in(word, as_words(name)) for word in words):
                words.append(Text(as_words(name)))
        if all(word.field for word in words):
            words = [replace(word, field=None) for word in words]
        words = [word for word in words if not any(_makes_needless(other, word) for other in words)]
        names = [name for name in names if name in self.headings] or self._headings_for(words)
        spelled = (spelling for word in words for spelling in self._spellings(word))
        return any_of([*(Concept("tag", name) for name in names), *dict.fromkeys(spelled)])

    def _headings_for(self, words: list[Text]) -> list[str]:
        """Headings of known papers: one that is a word itself, or one that holds it and that most papers have."""
        return [
            name
            for name, papers in sorted(self.assigned.items())
            if any(
                _is_in(word, as_words(name))
                and (2 * papers > self.size or len(tokenize_query(word.text)) == len(tokenize(name)))
                for word in words
            )
        ]

    def _spellings(self, word: Text) -> list[Text]:
        """Only forms in use: PubMed adds none, not even "Alzheimer's", and breaks up a phrase that it lacks."""
        tokens = tokenize_query(word.text)
        if not tokens or word.exact or any(map(is_pattern, tokens)):
            return [word]
        if len(tokens) == 1:
            forms = (form for form in self.lexicon.forms(tokens[0]) if form in self.lexicon.frequencies)
            others = [form for form in forms if form != tokens[0]]
            return [Text(text, word.field, exact=True) for text in (word.text, *others)]
        wanted = list(map(lemma, tokens))
        written: Counter[str] = Counter()
        for text, all_tokens, place in self.places[wanted[0]]:
            run = all_tokens[place : place + len(wanted)]
            if [token for token, _, _ in run] == wanted:
                written[_tidied(text[run[0][1] : run[-1][2]])] += 1
        spellings = sorted(written, key=lambda text: (-written[text], text))[:_MOST_SPELLINGS]
        return [Text(text, word.field, exact=True) for text in spellings or [_tidied(word.text)]]


def groups_of(query: Query) -> tuple[Query, ...]:
    return query.parts if isinstance(query, And) else (query,)


def names_a_heading(term: Query, among: Sequence[Query]) -> bool:
    """Such a word is what finds the papers that do not have the heading yet."""
    headings = (each.name for each in among if isinstance(each, Concept))
    return isinstance(term, Text) and any(_is_in(term, as_words(name)) for name in headings)


def as_words(heading: str) -> str:
    """`Diabetes Mellitus, Type 2` as authors write it."""
    name = re.sub(r" \(.*\)$| as Topic$", "", heading)
    parts = [name] if " and " in name else reversed(name.split(", "))
    return _tidied(" ".join(parts))


def _tidied(phrase: str) -> str:
    """Without hyphens, with which a phrase that PubMed's index lacks finds nothing."""
    return " ".join(re.sub(r"'s$|'(?!s\b)|[^\w']", " ", phrase.lower().replace("’", "'")).split())


def _makes_needless(other: Text, word: Text) -> bool:
    if other == word or other.field not in (None, word.field) or other.exact or "*" in word.text:
        return False
    return _is_in(other, word.text) and (other.field != word.field or not _is_in(word, other.text))


def _is_in(word: Text, phrase: str) -> bool:
    wanted, tokens = tokenize_query(word.text), tokenize(phrase)
    return any(
        all(
            fnmatchcase(token, part) or lemma(token) == lemma(part)
            for token, part in zip(tokens[start:], wanted, strict=False)
        )
        for start in range(len(tokens) - len(wanted) + 1)
    )
