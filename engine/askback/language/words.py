"""The one tokenizer, for documents, queries and descriptions.

Stored tokens depend on it, so a change here is a change of the store's format.
"""

import re
import unicodedata
from collections.abc import Iterator

# Lucene's whitespace analyzer would cut a longer token in two.
LONGEST_TOKEN = 100
WILDCARDS = "*?#"

_GREEK_NAMES = dict(
    zip(
        "αβγδεζηθικλνξοπρστυφχψω",  # μ stays: it is nearly always "micro"
        "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda nu xi omicron pi rho sigma tau "
        "upsilon phi chi psi omega".split(),
        strict=True,
    )
)
_UNACCENTED = {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "’": "'", "ʼ": "'", "\xad": ""}
_NON_ASCII = re.compile(r"[^\x00-\x7f]")
_ACCENT = re.compile("[\u0300-\u036f]")
_GREEK_SYMBOL = re.compile("(?<![α-ω])[α-ω]{1,2}(?![α-ω])")
_POSSESSIVE = re.compile(r"'(?<=\w')s\b")
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese: a token for each character
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])"  # with the vowel signs of Indic scripts
_LANGUAGE_NAME = r"[a-z](?:\+\+|(?<=[cf])#(?![^\W_]))"  # C++, C#
_TOKEN = re.compile(rf"{_LANGUAGE_NAME}|{_LETTER}+|[{_UNSPACED}]")
_QUERY_TOKEN = re.compile(rf"{_LANGUAGE_NAME}|(?:{_LETTER}|[*?]|(?<=[\w*?#])#)+|[{_UNSPACED}]")
_WRITTEN_WORD = re.compile(rf"(?:{_LETTER}|[\u0300-\u036f\xad])+(?:['’][sS]\b|\+\+|#)?|[{_UNSPACED}]")
_ASCII_TO_TOKENS = {code: chr(code).lower() if chr(code).isalnum() else " " for code in range(128)}


def fold(text: str) -> str:
    """Lower case without accents; `β` reads `beta`, as it does in PubMed."""
    if text.isascii():
        return text.lower()
    text = _NON_ASCII.sub(lambda match: _fold_character(match[0]), text).lower()
    return _GREEK_SYMBOL.sub(lambda match: "".join(_GREEK_NAMES.get(c, c) for c in match[0]), text)


def _fold_character(character: str) -> str:
    if unicodedata.category(character) in ("So", "Sk"):
        return " "  # or Aspirin™ would be "aspirintm"
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", character).casefold())
    return _UNACCENTED.get(plain) or unicodedata.normalize("NFC", plain.replace("\xad", ""))


def tokenize(text: str) -> list[str]:
    """Runs of letters and digits, folded. A possessive 's is dropped."""
    if not text.isascii():
        text = fold(text)
    if "'" in text:
        text = _POSSESSIVE.sub("", text.lower())
    if text.isascii() and "++" not in text and "#" not in text:
        spaced = text.translate(_ASCII_TO_TOKENS)  # the same tokens, five times as fast
        tokens = spaced.split()
    else:
        tokens = _TOKEN.findall(text.lower())
    if max(map(len, tokens), default=0) > LONGEST_TOKEN:
        return [token[:LONGEST_TOKEN] for token in tokens]
    return tokens


def tokenize_query(text: str) -> list[str]:
    """As `tokenize`, but wildcards stay within their tokens."""
    return [token[:LONGEST_TOKEN] for token in _QUERY_TOKEN.findall(_POSSESSIVE.sub("", fold(text)))]


def is_pattern(token: str) -> bool:
    return token not in ("c#", "f#") and any(wildcard in token for wildcard in WILDCARDS)


def tokens_with_offsets(text: str) -> Iterator[tuple[str, int, int]]:
    """Each token with the start and end of the word that it was written as."""
    for word in _WRITTEN_WORD.finditer(text):
        for token in tokenize(word[0]):
            yield token, word.start(), word.end()


def name_key(name: str) -> str:
    """What two spellings of one name have in common: `Sjögren's syndrome`, `sjogren syndrome`."""
    return " ".join(tokenize(name)) or name.strip()
