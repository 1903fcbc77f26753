"""The phrases of a text that could be keywords."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from askback.language.courtesies import without_courtesies
from askback.language.keyphrases.chunker import TOKEN, Chunker
from askback.language.languages import ENGLISH, stop_words
from askback.language.stems import stems
from askback.language.words import tokenize

LONGEST_TEXT = 200_000  # characters; the rest is not read
LONGEST_PHRASE = 5
_LONGEST_WORD = 60
_LONGEST_UNTAGGED = 3
_FILLERS = frozenset("e.g i.e al Mr Mrs Ms Dr Prof Sir".split())
_LINKS = {"es": {"de", "del"}, "it": {"di", "del", "della", "dei", "delle", "degli"}}

# The stems of a phrase, which its inflections and hyphenations share.
Key = tuple[str, ...]


@dataclass(slots=True)
class Candidate:
    """`spellings` has each use, as its words. `first` counts the phrases before it."""

    key: Key
    first: int
    in_title: bool
    spellings: list[tuple[str, ...]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Word:
    tokens: tuple[str, ...]
    key: Key
    may_be_inside: bool


@lru_cache(maxsize=1 << 17)
def word(written: str, language: str) -> Word:
    tokens = tokenize(written)
    # WHO and IT are no pronouns.
    is_acronym = 1 < len(written) < 5 and written.isupper()
    is_grammar = not is_acronym and len(tokens) == 1 and tokens[0] in stop_words(language)
    telling = any(map(str.isalpha, written)) and len(written) <= _LONGEST_WORD and written not in _FILLERS
    return Word(tuple(tokens), tuple(stems(tokens, language)), bool(tokens) and telling and not is_grammar)


def candidates(title: str, text: str, language: str) -> dict[Key, Candidate]:
    found: dict[Key, Candidate] = {}
    place = 0
    for part, in_title in ((title, True), (text, False)):
        part = without_courtesies(part[:LONGEST_TEXT])
        tokens = TOKEN.findall(part.lower() if part.isupper() else part)
        for phrase in _noun_phrases(tokens) if language == ENGLISH else _runs(tokens, language):
            if len(phrase) > 1 or len(phrase[0]) > 1:
                key = key_of(phrase, language)
                if key not in found:
                    found[key] = Candidate(key, place, in_title)
                found[key].spellings.append(phrase)
                place += 1
    _credit_parts_of_title(found)
    return found


def parts_of(key: Key) -> Iterator[Key]:
    """A text with `chronic kidney disease` has `kidney disease` too."""
    return (key[start:end] for end in range(1, len(key) + 1) for start in range(end))


def _credit_parts_of_title(found: dict[Key, Candidate]) -> None:
    """A title's terse grammar hides its verbs, so its phrases run on. The text shows where they end."""
    for whole in [each for each in found.values() if each.in_title]:
        for key in parts_of(whole.key):
            if (part := found.get(key)) and not part.in_title:
                part.in_title, part.first = True, whole.first


def key_of(phrase: tuple[str, ...], language: str) -> Key:
    return tuple(stem for written in phrase for stem in word(written, language).key)


def _noun_phrases(tokens: list[str]) -> Iterator[tuple[str, ...]]:
    chunker, start = Chunker(tokens), 0
    for place, token in enumerate([*tokens, "."]):
        if word(token, ENGLISH).may_be_inside and chunker.is_inside(place):
            continue
        if start < place and _is_part_of_name(tokens, place):
            continue
        end = place
        while end > start and not (chunker.is_noun(end - 1) or _is_part_of_name(tokens, end - 1)):
            end -= 1
        start += end - start > 2 and _is_gerund(tokens, start)
        if end > start:
            yield tuple(tokens[max(start, end - LONGEST_PHRASE) : end])
        start = place + 1


def _is_gerund(tokens: list[str], place: int) -> bool:
    """As in `for mapping plastic waste`, which the chunker takes for one compound."""
    return tokens[place].endswith("ing") and (place == 0 or tokens[place - 1].lower() in ("for", "by"))


def _is_part_of_name(tokens: list[str], place: int) -> bool:
    """As in `type 2 diabetes` and `vitamin D`."""
    return (
        0 < place < len(tokens)
        and len(tokens[place]) == 1
        and (tokens[place].isupper() or tokens[place].isdigit())
        and tokens[place - 1].lower()
        in ("type", "vitamin", "hepatitis", "phase", "class", "stage", "protein")
    )


def _runs(tokens: list[str], language: str) -> Iterator[tuple[str, ...]]:
    """Without tags, a phrase is a short run between stop words, or two words that `de` or `di` joins."""
    for inside, group in groupby(tokens, lambda token: word(token, language).may_be_inside):
        if inside:
            run = tuple(group)
            yield from [run] if len(run) <= _LONGEST_UNTAGGED else zip(run)
    for phrase in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if phrase[1] in _LINKS.get(language, ()) and all(
            word(end, language).may_be_inside for end in phrase[::2]
        ):
            yield phrase
