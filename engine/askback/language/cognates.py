"""What "technology", "tecnología" and "technologie" have in common."""

import re

_SHORTEST = 4
_KEPT = 6
_RESPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        ("^es(?=[cpt])", "s"),
        ("ph", "f"),
        ("ch|qu|k", "c"),
        ("h", ""),
        ("[yj]", "i"),
        ("x", "s"),
        ("[cp]t", "t"),
        ("[tzc]+io", "tio"),
        (r"(.)\1", r"\1"),
        ("[aeiou]*s?$", ""),
    )
]


def cognate_key(word: str) -> str:
    """Of a folded word in English, Dutch or a Romance language. Empty where it is too short to tell."""
    if not word.isalpha():
        return ""
    for pattern, plain in _RESPELLINGS:
        word = pattern.sub(plain, word)
    return word[:_KEPT] if len(word) >= _SHORTEST else ""
