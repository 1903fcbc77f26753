"""Surface patterns, after Ravichandran and Hovy. X is the question's target and Y the answer.

"when was X born" has the answer pattern "X ( Y –". Some are given, and more are learned from pairs.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from askback.language.questions.question import Question

# For each question pattern, its answer patterns with their precision.
Patterns = Mapping[str, Mapping[str, float]]

_GIVEN = {
    r"(when|(in )?(what|which) year) (was|were) X born": [
        "X was born in Y",
        "X was born on Y",
        "X ( Y –",
        "X ( born Y )",
    ],
    r"(where|(in )?(what|which) \w+) (was|were) X born( in)?": [
        "X was born in Y",
        "X , born in Y",
        "X , a native of Y",
    ],
    r"(when|where|(in )?(what|which) \w+) did X die": ["X died in Y", "X died on Y", "X died at Y"],
    r"where (is|are) X( located)?": ["X is located in Y", "X lies in Y", "X is in Y"],
    r"what (does|do) X (stand for|mean)": ["Y ( X )", "X ( Y )", "X stands for Y", "X means Y"],
    r"(what|who) (is|are|was|were) (an? |the )?X": [
        "X is a Y",
        "X is an Y",
        "X is the Y",
        "X are Y",
        "X was a Y",
        "X , a Y ,",
    ],
}
_GIVEN_PRECISION = 0.6
_TOKEN = re.compile(r"\w+|[^\w\s]")
_LONGEST_LINK = 6
_LEAST_PRECISION = 0.5


class Match(NamedTuple):
    """Where in a sentence Y starts, or ends, or both."""

    start: int | None
    end: int | None
    pattern: str
    precision: float


class Example(NamedTuple):
    question: Question
    answers: Sequence[str]
    sentences: Sequence[str]


def question_pattern(question: Question) -> str:
    if (target := question.target) is None:
        return ""
    words = [
        "X" if token.i == target.start else token.lower_
        for token in question.doc
        if token.i == target.start or not (token.is_punct or target.start < token.i < target.end)
    ]
    return " ".join(words)


def answer_patterns(question: Question, learned: Patterns) -> dict[str, float]:
    asked = question_pattern(question)
    given = [
        pattern for form, patterns in _GIVEN.items() if re.fullmatch(form, asked) for pattern in patterns
    ]
    return dict.fromkeys(given, _GIVEN_PRECISION) | dict(learned.get(asked, {}))


def matches(question: Question, patterns: Mapping[str, float], sentence: str) -> Iterator[Match]:
    target = question.target.text if question.target else ""
    if not target or target.lower() not in sentence.lower():
        return
    for pattern, precision in patterns.items():
        parts = pattern.split()
        opens, closes = parts[0] != "Y", parts[-1] != "Y"
        slot = r"(?P<Y>\S.{0,80}?)" if opens and closes else r"(?P<Y>)(?=\S)" if opens else r"(?<=\S)(?P<Y>)"
        regex = r"\s*".join(
            slot if part == "Y" else _literal(target if part == "X" else part) for part in parts
        )
        for found in re.finditer(regex, sentence, re.IGNORECASE):
            yield Match(
                found.start("Y") if opens else None, found.end("Y") if closes else None, pattern, precision
            )


def _literal(text: str) -> str:
    return r"\b" * text[0].isalnum() + re.escape(text) + r"\b" * text[-1].isalnum()


def learn_patterns(examples: Iterable[Example]) -> dict[str, dict[str, float]]:
    """Keeps what links target and answer for two targets or more, and mostly leads to the answer."""
    groups = defaultdict(list)
    for example in examples:
        groups[question_pattern(example.question)].append(example)
    learned = {}
    for asked, group in groups.items():
        seen = {(pattern, str(example.question.target)) for example in group for pattern in _links(example)}
        support = Counter(pattern for pattern, _ in seen)
        precisions = {
            pattern: _precision(pattern, group) for pattern in sorted(support) if support[pattern] > 1
        }
        if kept := {pattern: share for pattern, share in precisions.items() if share >= _LEAST_PRECISION}:
            learned[asked] = kept
    return learned


def _links(example: Example) -> Iterator[str]:
    if example.question.target is None:
        return
    for sentence in example.sentences:
        for answer in example.answers:
            marked = re.sub(_literal(example.question.target.text.lower()), " X ", sentence.lower())
            tokens = _TOKEN.findall(re.sub(_literal(answer.lower()), " Y ", marked))
            slots = [place for place, token in enumerate(tokens) if token in ("X", "Y")]
            for first, last in pairwise(slots):
                if tokens[first] != tokens[last] and 1 < last - first <= _LONGEST_LINK + 1:
                    yield " ".join(tokens[first : last + 1])
                    # A mark on Y's far side tells where the answer stops.
                    start, end = (first, last + 1) if tokens[last] == "Y" else (first - 1, last)
                    if start >= 0 and end < len(tokens) and not (tokens[start] + tokens[end]).isalnum():
                        yield " ".join(tokens[start : end + 1])


def _precision(pattern: str, examples: Sequence[Example]) -> float:
    verdicts = [
        any(_is_at(answer.lower(), sentence, match) for answer in example.answers)
        for example in examples
        for sentence in example.sentences
        for match in matches(example.question, {pattern: 1}, sentence)
    ]
    return round(sum(verdicts) / (len(verdicts) + 1), 2)


def _is_at(answer: str, sentence: str, match: Match) -> bool:
    text = sentence[match.start : match.end].lower()
    return (match.start is None or text.startswith(answer)) and (match.end is None or text.endswith(answer))
