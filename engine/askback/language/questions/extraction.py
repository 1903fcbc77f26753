"""Answer extraction: scores the spans of the best sentences, and pools those that say the same."""

import math
import re
import string
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from askback.language.questions.features import Reading
from askback.language.questions.need import Need
from askback.language.questions.network import Features, Network, log_shares
from askback.language.questions.patterns import Match, matches
from askback.language.questions.sentences import Sentence
from askback.language.questions.spans import spans_of

_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(?:a|an|the)\b")
_POOLED = 25
# Added to a span's logit. Questions written from a paragraph seldom reword it, so training undervalues these.
_ROLE_BONUS = {"fills": 1.5, "contradicts": -4.0}
_PATTERN_BONUS = 6.0
_REPEAT_BONUS = 10.0


@dataclass
class Span:
    """`reasons` names the rules that chose it. `fills` tells whether it has the role that was asked for."""

    text: str
    sentence: Sentence
    reasons: list[str] = field(default_factory=list)
    bonus: float = 0.0
    fills: bool = False
    share: float = 0.0


@dataclass
class Choices:
    """Each span has a row of `parts`, with its five places in `features`."""

    spans: list[Span] = field(default_factory=list)
    parts: list[list[int]] = field(default_factory=list)
    features: list[Features] = field(default_factory=list)


def answer_words(text: str) -> list[str]:
    """As SQuAD compares answers."""
    return _ARTICLE.sub(" ", text.lower().translate(_PUNCTUATION)).split()


def overlap(first: Sequence[str], second: Sequence[str]) -> float:
    """F1 over words."""
    if set(first).isdisjoint(second):
        return 0.0
    return 2 * (Counter(first) & Counter(second)).total() / (len(first) + len(second))


def choices(need: Need, sentences: Mapping[Sentence, Features], patterns: Mapping[str, float]) -> Choices:
    found = Choices()
    for sentence, features in sentences.items():
        _add_sentence(found, Reading(need, sentence), sentence, features, patterns)
    return found


def _add_sentence(
    found: Choices, reading: Reading, sentence: Sentence, features: Features, patterns: Mapping[str, float]
) -> None:
    doc, places = reading.doc, dict[tuple[str, int], int]()

    def place(part: str, token: int) -> int:
        if (part, token) not in places:
            places[part, token] = len(found.features)
            is_head = part == "head"
            found.features.append(reading.of_head(token) if is_head else reading.of_edge(token, int(part)))
        return places[part, token]

    own = len(found.features)
    found.features.append(reading.of_sentence() | {f"sentence: {name}": v for name, v in features.items()})
    spans, matched = spans_of(doc), list(matches(reading.question, patterns, sentence.text))
    for start, end, *_ in matched:
        if (
            start is not None
            and end is not None
            and (slot := doc.char_span(start, end, alignment_mode="expand"))
        ):
            spans.setdefault((slot.start, slot.end), {"chunk"})
    offers_options = "or" in reading.question.tree.words
    for (start, end), ways in spans.items():
        content = [token for token in range(start, end) if reading.is_content[token]]
        if not content or (not offers_options and all(reading.matches[token] for token in content)):
            continue
        written = doc[start:end]
        head = written.root.i
        span = Span(sentence.text[written.start_char : written.end_char], sentence)
        _apply_rules(span, reading.fillers.get(head, ""), written.start_char, matched)
        found.spans.append(span)
        parts = [own, place("-1", start), place("1", end - 1), place("head", head)]
        found.parts.append([*parts, len(found.features)])
        found.features.append(reading.of_span(start, end, ways))


def _apply_rules(span: Span, role: str, start: int, matched: Sequence[Match]) -> None:
    span.bonus, span.fills = _ROLE_BONUS.get(role, 0.0), role == "fills"
    span.reasons += ["role"] * span.fills
    fitting = [
        match
        for match in matched
        if (
            match.start is None
            or (match.start <= start and not answer_words(span.sentence.text[match.start : start]))
        )
        and match.end in (None, start + len(span.text))
    ]
    if best := max(fitting, key=lambda match: match.precision, default=None):
        span.bonus += _PATTERN_BONUS * best.precision
        span.reasons.append(f"pattern {best.pattern}")


def scored(found: Choices, network: Network) -> list[Span]:
    """All spans, each with its probability as `share`, the likeliest first."""
    if not found.spans:
        return []
    scores = network.finish(network.sums(found.features)[np.array(found.parts)].sum(axis=1))
    shares = np.exp(log_shares(scores + [span.bonus for span in found.spans]))
    for span, share in zip(found.spans, shares.tolist(), strict=True):
        span.share = share
    return sorted(found.spans, key=lambda span: -span.share)


def pooled(spans: Sequence[Span], limit: int) -> list[tuple[Span, float]]:
    """Different answers, by how much of the right one each is expected to hold. `spans` come likeliest first."""
    worded = [(span, answer_words(span.text)) for span in spans[:_POOLED]]
    expected = [sum(other.share * overlap(words, its) for other, its in worded) for _, words in worded]
    best: list[int] = []
    for row in sorted(range(len(worded)), key=lambda row: -expected[row]):
        if len(best) < limit and all(overlap(worded[row][1], worded[kept][1]) < 0.5 for kept in best):
            best.append(row)
    return [(worded[row][0], expected[row]) for row in best]


def by_evidence(spans: Sequence[Span], best: Sequence[tuple[Span, float]]) -> list[Sentence]:
    """Their sentences: by the chance that the answer is there, and by how much they repeat the `best` answers."""
    chances: dict[Sentence, float] = defaultdict(float)
    for span in spans:
        chances[span.sentence] += span.share

    def evidence(sentence: Sentence) -> float:
        repeated = sum(share for span, share in best if span.text in sentence.text)
        return math.log(chances[sentence] + 1e-12) + _REPEAT_BONUS * repeated

    return sorted(chances, key=evidence, reverse=True)
