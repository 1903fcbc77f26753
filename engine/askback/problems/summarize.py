"""`summarize`: the sentences that best stand for a document, or for many."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import log, sqrt
from typing import Any, NamedTuple

from askback.language.courtesies import without_courtesies
from askback.language.salience.scores import salience
from askback.language.salience.sentences import Sentence, sentences_of
from askback.language.stems import stems
from askback.problems.noted import Noted
from askback.problems.samples import OPENING, drawn_from, select_to_sample, texts
from askback.problems.search import in_order
from askback.problems.spelling import lexicon
from askback.problems.wording import check_count
from askback.store import Row, Store

SAMPLE = 1000
MOST_SENTENCES = 200
_OFFERED = 3  # by each of many documents
_REPEATS = 0.6  # a sentence is left out where a chosen one has more than this share of its terms
_SAME_SOURCE = 0.6
_SAID = 0.5  # what is left of a term's weight once it has been said
# It leans on the sentence before, or only announces.
_SAYS_LITTLE_ALONE = re.compile(
    r"""\W*(?:He|She|It|They|His|Her|Its|Their|But|And|However|Also|Moreover|Furthermore|Thus|Therefore|Such|That
    |Those|Both|(?:This|These)(?!\ (?:paper|work|study|review|article))
    |(?i:(?:\w+:\ )?(?:the\ )?(?:aims?|purpose|objectives?|goal|methods)))\b""",
    re.VERBOSE,
)
_CONCLUDES = re.compile(
    r"(?i)conclusions?:|in (?:conclusion|summary)|we conclude|(?:these|our) (?:results|findings|data) \w+ that"
)
_CONCLUSION = 0.9


@dataclass(frozen=True)
class Extract:
    """`text` is `start` to `end` of the `field`, title or text, of `document`. The best has a `score` of 1."""

    text: str
    score: float
    document: str
    field: str
    start: int
    end: int


class _Offer(NamedTuple):
    merit: float
    document: str
    field: str
    sentence: Sentence


def summarize(store: Store, subset: Any, sentences: int, each: bool) -> Noted[Extract]:
    check_count("sentences", sentences, 1, MOST_SENTENCES)
    chosen = select_to_sample(store, subset, "summarize", None if each else SAMPLE)
    result: Noted[Extract] = Noted(notes=chosen.notes)
    if each or len(chosen.weights) == 1:
        for row in texts(store, in_order(chosen.ids), "Summarizing"):
            picked = _picked(_offers(row), sentences, lambda term: 1.0, of_many=False)
            result += sorted(picked, key=lambda extract: extract.start)
        return result
    if len(chosen.weights) > SAMPLE:
        result.notes.append(f"the summary is that of a sample of {SAMPLE:,} documents")
    result += _of_many(store, chosen.weights, sentences)
    return result


def _offers(row: Row, most_characters: int | None = None) -> list[_Offer]:
    """A document without a text, or with only greetings and thanks, offers its title."""
    field, sentences = "text", sentences_of(row["title"], row["text"][:most_characters], row["language"])
    if most_characters and len(row["text"]) > most_characters and len(sentences) > 1:
        sentences.pop()  # it was cut off
    sentences = [each for each in sentences if any(map(str.isalnum, without_courtesies(each.text)))]
    if not sentences:
        field, sentences = "title", sentences_of("", row["title"], row["language"])
    merits = salience(sentences, row["language"])
    # The best sentence says what a paper is about. What it found comes next.
    merits = [
        max(merit, _CONCLUSION) if _CONCLUDES.match(each.text) else merit
        for merit, each in zip(merits, sentences, strict=True)
    ]
    return [_Offer(merit, row["id"], field, each) for merit, each in zip(merits, sentences, strict=True)]


def _of_many(store: Store, members: Mapping[str, float], count: int) -> list[Extract]:
    """Each document offers its best sentences. Those win that have the terms most typical of the offers."""
    offers: list[_Offer] = []
    leading: Counter[str] = Counter()
    tokens: dict[str, Counter[str]] = defaultdict(Counter)
    drawn = drawn_from(members, SAMPLE)
    for row in texts(store, drawn, "Summarizing"):
        own = _offers(row, OPENING)
        tokens[row["language"]].update(token for offer in own for token in offer.sentence.tokens)
        own = heapq.nlargest(max(_OFFERED, 2 * count // len(drawn) + 1), own, key=lambda offer: offer.merit)
        leading.update({term for offer in own[:_OFFERED] for term in offer.sentence.terms})
        for offer in own:
            alone = 0.5 if _SAYS_LITTLE_ALONE.match(offer.sentence.text) else 1
            offers.append(offer._replace(merit=offer.merit * alone * members[row["id"]]))
    lift = _lift(tokens, lexicon(store).frequencies)
    weights = {term: sqrt(uses - 0.9) * (0.3 + log(max(1, lift[term]))) for term, uses in leading.items()}
    return _picked(offers, count, lambda term: weights.get(term, 0), of_many=True)


def _lift(tokens: Mapping[str, Counter[str]], corpus: Counter[str]) -> dict[str, float]:
    """For each term, how many times as frequent it is among `tokens`, by language, as in the corpus."""
    here: Counter[str] = Counter()
    anywhere: Counter[str] = Counter()
    for language, own in tokens.items():
        for (token, uses), term in zip(own.items(), stems(list(own), language), strict=True):
            here[term] += uses
            anywhere[term] += max(uses, corpus[token])
    scale = corpus.total() / (here.total() or 1)
    return {term: scale * uses / (anywhere[term] + scale) for term, uses in here.items()}


def _picked(offers: list[_Offer], count: int, weight: Callable[[str], float], of_many: bool) -> list[Extract]:
    """Greedily. A sentence loses worth as its terms are said, so only the leader is ever weighed again."""
    picked: list[tuple[float, _Offer]] = []
    said: Counter[str] = Counter()
    sources: Counter[str] = Counter()

    def worth(offer: _Offer) -> float:
        terms = sorted(offer.sentence.terms)
        new = 0.01 + sum(weight(term) * _SAID ** said[term] for term in terms)
        if of_many:
            return offer.merit * new / (len(terms) + 6) * _SAME_SOURCE ** sources[offer.document]
        return offer.merit * sqrt(new / (0.01 + len(terms)))

    waiting = [(-worth(offer), place) for place, offer in enumerate(offers)]
    heapq.heapify(waiting)
    while waiting and len(picked) < count:
        before, place = heapq.heappop(waiting)
        offer = offers[place]
        if any(_repeats(offer.sentence, other.sentence) for _, other in picked):
            continue
        if (now := worth(offer)) < -before:
            heapq.heappush(waiting, (-now, place))
            continue
        picked.append((now, offer))
        said.update(offer.sentence.terms)
        sources[offer.document] += 1
    return [
        Extract(each.text, round(score / picked[0][0], 4), document, field, each.start, each.end)
        for score, (_, document, field, each) in picked
    ]


def _repeats(one: Sentence, other: Sentence) -> bool:
    shared = len(one.terms & other.terms)
    return one.tokens == other.tokens or shared > _REPEATS * len(one.terms)
