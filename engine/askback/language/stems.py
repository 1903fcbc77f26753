"""The terms that ranking counts: words merged by their Snowball stem."""

from collections.abc import Sequence

import Stemmer

from askback.language.function_words import FUNCTION_WORDS

# Letters and numbers tell "vitamin D" from "vitamin C", and "two-dimensional" from "three-dimensional".
STOP_WORDS = FUNCTION_WORDS - set("s t d m two three four five six eight nine ten".split())
STOP_MARK = " "


def stems(tokens: Sequence[str]) -> list[str]:
    """A stop word stays whole, behind a mark, so that "evening" is not taken for "even"."""
    stemmed = Stemmer.Stemmer("english", 0).stemWords(tokens)
    return [
        STOP_MARK + token if token in STOP_WORDS else stem
        for token, stem in zip(tokens, stemmed, strict=True)
    ]
