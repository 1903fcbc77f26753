"""Links as words: frames without nesting, which serve as terms, and the nested ones that they come from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from askback.language.frames.links import Link, links_of, other_readings
from askback.language.frames.prepositions import PREPOSITIONS_OF
from askback.language.frames.syntax import Tree
from askback.language.languages import ENGLISH, stop_words
from askback.language.words import LONGEST_TOKEN, tokenize

if TYPE_CHECKING:
    from spacy.tokens import Doc

_CONTENT = frozenset(("NOUN", "PROPN", "VERB", "ADJ", "X"))
_PREFIXES = frozenset("anti co de extra inter intra multi non post pre pro re semi sub trans un".split())
_PARTICLES = frozenset("in out up down off away back over".split())
_DEEPEST = 40


class Frame(NamedTuple):
    """A `preposition` is also the first word of `modifier`: `[lie, in corner]`."""

    head: str
    modifier: str
    preposition: str = ""
    language: str = ENGLISH

    def __str__(self) -> str:
        return f"[{self.head}, {self.modifier}]"


def find_frames(doc: Doc) -> list[Frame]:
    return list(dict.fromkeys(frame for _, frame in placed_frames(doc)))


def nested_frames(doc: Doc) -> list[str]:
    """As in `[he, [visit, [conference, [engineering, software]]]]`. A bar separates a head's modifiers."""
    tree = Tree(doc)
    below: dict[int, list[Link]] = defaultdict(list)
    for link in sorted(links_of(tree)):
        if link.role == "modifier" and (
            tree.classes[link.modifier] == "PRON" or tree.is_past_participle(link.modifier)
        ):
            continue
        if all(_name(tree, token) or tree.classes[token] == "PRON" for token in link[:2]):
            below[link.head].append(link)
    modifiers = {link.modifier for links in below.values() for link in links}

    def written(token: int, depth: int) -> str:
        name = _name(tree, token) or tree.words[token]
        links = below.pop(token, ()) if depth < _DEEPEST else ()
        parts = [f"{link.preposition} {written(link.modifier, depth + 1)}".lstrip() for link in links]
        return f"[{name}, {' | '.join(parts)}]" if parts else name

    return [written(head, 0) for head in sorted(below, key=modifiers.__contains__) if head in below]


def placed_frames(doc: Doc) -> Iterator[tuple[int, Frame]]:
    """Each frame with the number of its head's token."""
    tree = Tree(doc)
    links = [*links_of(tree), *other_readings(tree)]
    names = {token: _name(tree, token) for token in {token for link in links for token in link[:2]}}
    for link in links:
        head, modifier = names[link.head], names[link.modifier]
        if link.role == "modifier" and modifier and tree.is_past_participle(link.modifier):
            modifier = tree.words[link.modifier]
        if head and modifier:
            preposition = link.preposition if link.preposition in PREPOSITIONS_OF[tree.language] else ""
            yield (
                link.head,
                Frame(
                    head, f"{preposition} {modifier}" if preposition else modifier, preposition, tree.language
                ),
            )


def _name(tree: Tree, token: int) -> str:
    """The word in its base form, or nothing where it makes no term: a pronoun, a number, a stray prefix."""
    word_class, words = tree.classes[token], tree.words
    if word_class not in _CONTENT or words[token : token + 2] == ["due", "to"]:
        return ""
    if words[token] in _PREFIXES and words[token + 1 : token + 2] == ["-"]:
        return ""
    # An English adjective does not agree with its noun, and its lemma would lose the sense of "higher".
    as_written = word_class == "ADJ" and tree.language == ENGLISH
    name = _spelling(words[token] if as_written else tree.lemmas[token] or words[token], tree.language)
    if name and token > 1 and words[token - 1] == "-" and words[token - 2] in _PREFIXES:
        name = f"{words[token - 2]}-{name}"
    if name and word_class == "VERB":
        for child in tree.children[token]:
            if _is_particle(tree, child):
                return f"{name} {words[child]}"
    return name


def _is_particle(tree: Tree, token: int) -> bool:
    role = tree.roles[token]
    stranded = (
        role in ("adverb", "preposition") and token == tree.heads[token] + 1 and not tree.children[token]
    )
    return tree.language == ENGLISH and tree.words[token] in _PARTICLES and (role == "particle" or stranded)


@lru_cache(maxsize=1 << 17)
def _spelling(word: str, language: str) -> str:
    tokens = tokenize(word)
    if len(word) > LONGEST_TOKEN or not any(map(str.isalpha, "".join(tokens))):
        return ""
    if language != ENGLISH:  # with its accents; a Spanish model gives `hacer él` for "hacerlo"
        word = word.lower().split()[0].replace("_", "").replace("=", "-")
        return "" if stop_words(language).issuperset(tokenize(word)) else word
    if len(tokens) > 1:
        return "-".join(tokens)
    # A single letter is a name where it is a noun, as in "T cell".
    return (
        "" if len(tokens[0]) > 1 and tokens[0] in stop_words(language) and tokens[0] != "have" else tokens[0]
    )
