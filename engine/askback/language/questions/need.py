"""Query construction: what to look for, once a question is analysed and classified."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from askback.language.questions.lexicon import key, keys, synonyms
from askback.language.questions.question import Question

_TARGET_WEIGHT = 1.15
_SYNONYM_WEIGHT = 0.25


@dataclass(frozen=True)
class Need:
    """`query` weighs words for retrieval. The rest are keys, and `weights`, by rarity, add up to 1."""

    question: Question
    kind: str
    query: dict[str, float]
    weights: dict[str, float]
    synonyms: dict[str, str]
    target: set[str]
    verb: str
    focus: str

    @classmethod
    def of(cls, question: Question, kind: str, idf: Callable[[str], float]) -> "Need":
        rarity = {key(word): idf(word) for word in question.keywords}
        target = rarity.keys() & keys(question.target.text if question.target else "")
        query = {word: _TARGET_WEIGHT if key(word) in target else 1.0 for word in question.keywords}
        verb, focus = (
            "" if i is None else question.token_keys[i] for i in (question.verb, question.focus_token)
        )
        standing_for = {}
        for token, own in zip(question.doc, question.token_keys, strict=True):
            if own in rarity and token.pos_ != "PROPN":
                for other in synonyms(token.lower_):
                    if key(other) not in rarity and key(other) not in standing_for:
                        standing_for[key(other)] = own
                        query[other] = _SYNONYM_WEIGHT
        total = sum(rarity.values()) or 1.0
        weights = {name: weight / total for name, weight in rarity.items()}
        return cls(question, kind, query, weights, standing_for, target, verb, focus)

    def share(self, found: Iterable[str | None]) -> float:
        return sum(self.weights.get(name or "", 0.0) for name in found)
