"""A quicker matcher for spaCy's attribute ruler, which otherwise tries some 200 rules on every token."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from spacy.matcher import Matcher

if TYPE_CHECKING:
    from spacy.pipeline import AttributeRuler
    from spacy.tokens import Doc

_FACTS: list[int | str] = ["TAG", "DEP", "LOWER", "IS_SPACE"]
_MOST_REMEMBERED = 200_000


class RememberingMatcher:
    """Nearly all rules look at the `_FACTS` of one token, so they are tried once for each set of these."""

    def __init__(self, ruler: AttributeRuler) -> None:
        self._simple, self._others = Matcher(ruler.vocab), Matcher(ruler.vocab)
        self._known: dict[tuple[int, ...], list[int]] = {}
        # The ruler knows a rule by its number.
        rules: list[Any] = ruler.patterns
        for number, rule in enumerate(rules):
            for pattern in rule["patterns"]:
                is_simple = len(pattern) == 1 and set(pattern[0]).issubset(_FACTS)
                (self._simple if is_simple else self._others).add(str(number), [pattern])

    def __call__(self, doc: Doc, **options: bool) -> list[tuple[int, int, int]]:
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        matches = list(self._others(doc, allow_missing=True)) if len(self._others) else []
        for token, facts in enumerate(map(tuple, doc.to_array(_FACTS).tolist() if len(self._simple) else ())):
            rules = self._known.get(facts)
            if rules is None:
                found = self._simple(doc[token : token + 1], allow_missing=True)
                rules = self._known[facts] = [rule for rule, _, _ in found]
            matches += [(rule, token, token + 1) for rule in rules]
        return list(set(matches))
