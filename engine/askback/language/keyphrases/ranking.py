"""Weighs a text's phrases, and picks the best that say different things."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from math import exp, log

from askback.language.keyphrases.candidates import Candidate, Key, word

# Log odds of being a keyword. All but the last two were fitted on Inspec's training split, and rounded.
_USES, _SINGLE_WORD, _RARITY, _IN_TITLE, _LATENESS = 0.8, -2.0, 0.3, 0.5, -0.25
_NAME, _USES_OF_WORDS = 0.6, 0.3
_RAREST = 2e-5  # a word is not told from a slip by being rarer than this share of all tokens


class Rarity:
    def __init__(self, frequencies: Mapping[str, int]) -> None:
        self.frequencies = frequencies
        self.total = sum(frequencies.values()) or 1

    def __call__(self, token: str) -> float:
        return -log(self.frequencies.get(token, 0) / self.total + _RAREST)


def weights(found: Mapping[Key, Candidate], language: str, rarity: Rarity) -> dict[Key, float]:
    """From 0 to 1, which the best phrase has."""
    uses = Counter(stem for key, each in found.items() for stem in key * len(each.spellings))
    odds = {}
    for key, each in found.items():
        written = each.spellings[-1]
        tokens = [token for part in written for token in word(part, language).tokens]
        is_single = len(written) == 1 and " " not in written[0]
        is_name = (
            is_single and len(each.spellings) > 1 and not any(use[0].islower() for use in each.spellings)
        )
        odds[key] = (
            _USES * log(len(each.spellings))
            + _SINGLE_WORD * is_single
            + _RARITY * sum(map(rarity, tokens)) / len(tokens)
            + _IN_TITLE * each.in_title
            + _LATENESS * log(1 + each.first)
            + _NAME * is_name
            + _USES_OF_WORDS * log(sum(map(uses.__getitem__, key)) / len(key))
        )
    best = max(odds.values(), default=0)
    return {key: exp(value - best) for key, value in odds.items()}


def spelling(uses: Iterable[tuple[str, ...]]) -> str:
    """The commonest. Where capitals differ, the fewest win: the others are of titles and sentences' starts."""
    written = Counter(" ".join(use).removesuffix("'s").removesuffix("’s") for use in uses)
    if len(written) == 1:
        return next(iter(written))
    forms = Counter(map(str.lower, written.elements()))
    return max(
        sorted(written), key=lambda text: (forms[text.lower()], written[text] * (1 + text[0].islower()), text)
    )


def distinct(phrases: Iterable[tuple[Key, str]]) -> Iterator[tuple[Key, str]]:
    """Leave out each phrase that nearly repeats an earlier one: a part of it, most of it, or its initials."""
    earlier: list[set[str]] = []
    written: set[str] = set()
    shortened: set[str] = set()
    for key, text in phrases:
        stems, own, short = set(key), text.removesuffix("s"), _short_forms(text.removesuffix("s"))
        if own in shortened or short & written or any(_repeats(stems, other) for other in earlier):
            continue
        if stems == set().union(*(other for other in earlier if other < stems)):
            continue
        earlier.append(stems)
        written.add(own)
        shortened |= short
        yield key, text


def _repeats(stems: set[str], earlier: set[str]) -> bool:
    return stems <= earlier or 3 * len(stems & earlier) >= 2 * len(stems | earlier)


def _short_forms(text: str) -> set[str]:
    """As `SVM` and `H. pylori`."""
    parts = text.replace("-", " ").split()
    initials = "".join(part[0] for part in parts).upper()
    return {initials, f"{text[0]}. {text.partition(' ')[2]}"} if len(parts) > 1 else set()
