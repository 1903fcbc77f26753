"""The terms that ranking and learning count: words merged by their Snowball stem."""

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


def stems(tokens: Sequence[str], language: str = ENGLISH) -> list[str]:
    """A stop word stays whole, behind a mark, so that "evening" is not taken for "even".

    Snowball expects accents, which tokens have lost. That costs it a few forms of verbs, such as `servirá`.
    """
    stemmed = Stemmer.Stemmer(LANGUAGES[language].lower(), 0).stemWords(tokens)
    if language == "es":  # it leaves the i of `recibió` and `comía`
        stemmed = [stem.removesuffix("i") if len(stem) > 3 else stem for stem in stemmed]
    stops = UNCOUNTED[language]
    return [
        STOP_MARK + token if token in stops else stem for token, stem in zip(tokens, stemmed, strict=True)
    ]
