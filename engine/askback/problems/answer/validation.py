"""Answer validation: does the corpus say it again, and does the graph know it?"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from askback.language.inflections import lemma
from askback.language.questions.lexicon import key
from askback.language.questions.need import Need
from askback.language.relations.relation import COOCCURRENCE
from askback.language.words import name_key, tokenize
from askback.problems.answer.trace import Trace

_MOST_HITS = 10
_MOST_KEYWORDS = 4


class Support(NamedTuple):
    """The documents that each query finds, and whether an edge joins the answer to the question's entities."""

    words: int
    phrases: int
    declarative: int
    related: bool


def supports(trace: Trace, need: Need, answers: Sequence[str]) -> list[Support]:
    question = need.question
    words = sorted(question.keywords, key=lambda word: -need.weights[key(word)])
    # The noun of "which country" is seldom said beside the country.
    words = [word for word in words if key(word) != need.focus][:_MOST_KEYWORDS]
    phrases = [phrase.text for phrase in question.phrases if set(tokenize(phrase.text)) & set(words)]
    queries = [
        _all_of(parts)
        for answer in answers
        for parts in ([*words, *tokenize(answer)], [*phrases, *words, answer], [question.declarative(answer)])
    ]
    [found] = trace.read(
        "answers.validate", index=trace.store.schema.word_index, queries=queries, most=_MOST_HITS
    )
    names = [name_key(span.text) for span in (*question.phrases, *question.doc.ents)]
    related = [False] * len(answers)
    if predicates(trace):
        keys = list(map(name_key, answers))
        related = trace.read("answers.related", answers=keys, names=names, cooccurrence=COOCCURRENCE)[0][
            "related"
        ]
    hits = found["hits"]
    result = [
        Support(hits[3 * i], hits[3 * i + 1], hits[3 * i + 2], known) for i, known in enumerate(related)
    ]
    trace.stage(
        "answer validation",
        (
            f"{answer}: bag of words {s.words}, phrases {s.phrases}, declarative {s.declarative}, "
            f"{'a' if s.related else 'no'} relation in the graph"
            for answer, s in zip(answers, result, strict=True)
        ),
    )
    return result


def predicates(trace: Trace) -> list[str]:
    return trace.store.cached(
        "predicates", lambda: trace.store.value("answers.predicates"), ignores_sets=True
    )


def _all_of(phrases: Iterable[str]) -> str:
    """A Lucene query. Tokens hold no quote or backslash, so within quotes they stay text."""
    quoted = (" ".join(map(lemma, tokenize(phrase))) for phrase in phrases)
    return " ".join(f'+_lemmas:"{phrase}"' for phrase in dict.fromkeys(quoted) if phrase) or '_lemmas:""'
