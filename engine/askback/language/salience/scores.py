"""News and most other prose put the point first. A paper leads up to it, and marks it by its wording."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import exp

from askback.language.languages import ENGLISH
from askback.language.salience.sentences import Sentence
from askback.language.weight_tables import read_weights

_QUOTATION = re.compile(r'["“][^"”\n]*["”]?')
_OF_A_PAPER = re.compile(
    r"""\b(?: (?i: we \s (?:\w+\s){0,2}? (?: propos | present | introduc | show | stud | investigat | describ
                    | report | demonstrat | develop | examin | evaluat | analy[sz] | conclud | consider | explor
                    | identif | compar | assess | provid | deriv | appl | train | observ | f[io]u?nd \s that )
             | (?: this | the \s present ) \s (?: paper | work | study | article | review | case )\b
             | (?: our | these | the ) \s (?: results | findings | data | experiments ) \s
               (?: show | suggest | indicate | demonstrate | support | provide | confirm | reveal )
             | our \s (?: proposed | method | approach | model | algorithm | framework )
             | (?: was | were ) \s (?: investigated | studied | evaluated | examined | determined | assessed ) )
        | (?: CONCLUSIONS? | Conclusions? | RESULTS | Results | METHODS ) : )""",
    re.VERBOSE,
)
_OWN_WORK = frozenset(["we", "our", "paper", "propose", "here"])
_OPENING = 30  # sentences; a long text has any wording somewhere
_SHARPNESS = 5  # the model predicts differences of ROUGE-1, which are small


def salience(sentences: Sequence[Sentence], language: str) -> list[float]:
    """From 0 to 1, which the best sentence has."""
    if language == ENGLISH and is_paper(sentences):
        weights = read_weights(__package__, "papers")
        scores = [exp(_SHARPNESS * weighed(found, weights)) for found in features(sentences)]
    else:
        scores = [
            (1 / (1 + place) ** 0.7 + 0.6 * sentence.title_share + 0.6 * sentence.centrality)
            for place, sentence in enumerate(sentences)
        ]
    scores = [score * _readability(sentence) for score, sentence in zip(scores, sentences, strict=True)]
    best = max(scores, default=1)
    return [score / best for score in scores]


def weighed(found: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0) * value for name, value in found.items())


def is_paper(sentences: Sequence[Sentence]) -> bool:
    text = "\n".join(sentence.text for sentence in sentences[:_OPENING])
    return bool(_OF_A_PAPER.search(_QUOTATION.sub("", text)))


def _readability(sentence: Sentence) -> float:
    """Headings and bylines are too short to say anything, and a run-on list is too long."""
    length = len(sentence.tokens)
    return min(1.0, length / 7) ** 2 * min(1.0, 70 / length)


def features(sentences: Sequence[Sentence]) -> list[dict[str, float]]:
    """scripts/train_summaries.py learns a weight for each."""
    most_shared = max(sentence.title_share for sentence in sentences)
    most_central = max(sentence.centrality for sentence in sentences) or 1
    titled = "titled" if most_shared else "untitled"
    rows, own_so_far = [], 0
    for place, sentence in enumerate(sentences):
        tokens, is_own = sentence.tokens, not _OWN_WORK.isdisjoint(sentence.tokens)
        own_so_far += is_own
        marks = [
            f"place {min(place, 6)}",
            f"from end {min(len(sentences) - 1 - place, 3)}",
            f"length {min(len(tokens) // 5, 11)}",
            f"own work {is_own} {min(own_so_far, 3)}",
            f"opens {tokens[0]}",
            f"opens {' '.join(tokens[:2])} …",
            *(f"has {token}" for token in tokens),
            *(f"has {one} {other}" for one, other in pairwise(tokens)),
        ]
        # Larger values are held back less in training, and these matter more than any one word.
        rows.append(
            dict.fromkeys(marks, 1.0)
            | {
                "title": 5 * sentence.title_share,
                "title, of the best": 3 * sentence.title_share / (most_shared or 1),
                "title, for its length": 50 * sentence.title_share / (10 + len(tokens)),
                f"central, {titled}": 5 * sentence.centrality,
                f"central, of the best, {titled}": 3 * sentence.centrality / most_central,
                "progress": 3 * place / len(sentences),
            }
        )
    return rows
