"""The terms that ranking and learning count: words merged by their Snowball stem."""

import re
from collections.abc import Sequence

import Stemmer

from askback.language.languages import ENGLISH, LANGUAGES, stop_words

# Letters and numbers tell "vitamin D" from "vitamin C", and "two-dimensional" from "three-dimensional".
_COUNTED = {
    "en": "s t d m two three four five six eight nine ten",
    "nl": "s t n twee drie vier vijf zes zeven negen tien",
    "es": "dos tres cuatro cinco seis siete ocho nueve diez",
    "it": "c due tre quattro cinque otto nove dieci",
}
UNCOUNTED = {code: stop_words(code) - set(words.split()) for code, words in _COUNTED.items()}
STOP_WORDS = UNCOUNTED[ENGLISH]
STOP_MARK = " "

# Tokens have lost their accents, and Snowball knows these endings only with them.
_ACCENTED = {
    "es": {"ia": "ía", "ias": "ías", "ian": "ían", "iamos": "íamos", "io": "ió", "abamos": "ábamos"},
    "it": {"ita": "ità"},
}
_UNACCENTED = str.maketrans("áíóà", "aioa")


def stems(tokens: Sequence[str], language: str = ENGLISH) -> list[str]:
    """A stop word stays whole, behind a mark, so that "evening" is not taken for "even"."""
    stemmer = Stemmer.Stemmer(LANGUAGES[language].lower(), 0)
    if accented := _ACCENTED.get(language):
        ending = re.compile(f"(?:{'|'.join(accented)})$")
        restored = [ending.sub(lambda match: accented[match[0]], token) for token in tokens]
        stemmed = [stem.translate(_UNACCENTED) for stem in stemmer.stemWords(restored)]
    else:
        stemmed = stemmer.stemWords(tokens)
    stops = UNCOUNTED[language]
    return [
        STOP_MARK + token if token in stops else stem for token, stem in zip(tokens, stemmed, strict=True)
    ]
