"""Keywords, summaries, expansions and answers against what people wrote."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise
from typing import Any

import Stemmer
from rapidfuzz.distance import LCSseq

from askback.errors import UsageError
from askback.formats import canonical_id
from askback.problems.evaluate.results import Scores, figures, means
from askback.problems.evaluate.shapes import kind_of
from askback.problems.evaluate.task import Task, as_list, is_table, split
from askback.problems.measures import Fit
from askback.problems.search import in_order
from askback.problems.wording import counted

_WORD = re.compile(r"[^\W_]+")
_SHORTEST_STEMMED = 4  # as ROUGE has it
_PHRASE_COLUMNS = ("keyphrases", "keywords", "keyphrase", "keyword", "phrases", "phrase")
_SUMMARY_COLUMNS = ("summaries", "summary", "reference", "references", "abstract")


def score_keywords(task: Task) -> Scores:
    """Phrases match where their Porter stems do. Figures are means over the documents."""
    cases = [(found, split(true)) for found, true in _cases(task, _PHRASE_COLUMNS)]
    return _phrase_scores("keywords", cases, stem_key)


def score_summary(task: Task) -> Scores:
    cases = _cases(task, _SUMMARY_COLUMNS, whole_text=True)
    rows = [rouge(" ".join(found), list(map(str, true))) for found, true in cases]
    return Scores("summary", means(rows), len(rows))


def score_ellipses(task: Task) -> Scores:
    """Expansions match but for letter case and spaces. Coordinations that leave nothing out do not count."""

    def expansions(items: Any) -> list[str]:
        rows = [item if isinstance(item, dict) else {"expansions": item} for item in as_list(items)]
        return split(
            [each for row in rows if row.get("elliptical", True) for each in as_list(row["expansions"])]
        )

    given = task.given()
    case = expansions(task.result), expansions(given.splitlines() if isinstance(given, str) else given)
    return _phrase_scores("ellipses", [case], lambda phrase: " ".join(phrase.casefold().split()))


def score_answers(task: Task) -> Scores:
    """As SQuAD scores them. A question without a right answer is to be left unanswered."""
    from askback.language.questions.extraction import answer_words, overlap

    answers, given = as_list(task.result), task.given()
    if isinstance(given, dict) or is_table(given):
        by_question = task.keyed(given, "question", ("answers", "answer"))
        known = {question.strip().casefold(): values for question, values in by_question.items()}
        rights = [known.get(answer["question"].strip().casefold()) for answer in answers]
    elif len(answers) == 1:
        rights = [as_list(given.splitlines() if isinstance(given, str) else given)]
    elif isinstance(given, list) and len(given) == len(answers):
        rights = list(map(as_list, given))
    else:
        raise UsageError(
            f"the reference does not say which of the {len(answers):,} questions each answer is for",
            "give a dict from question to answers, or a table with the columns question and answer",
        )
    rows, missed = [], []
    for answer, right in zip(answers, rights, strict=True):
        if right is not None:
            words = answer_words(answer["answer"] or "")
            choices = [answer_words(str(each)) for each in right] or [[]]
            exact = float(words in choices)
            rows.append({"exact": exact, "f1": max(exact, *(overlap(words, each) for each in choices))})
            missed += [] if exact else [answer["question"]]
    if not rows:
        raise UsageError("the reference has none of these questions", "check that the two belong together")
    if len(rows) < len(answers):
        task.notes.append(
            f"left out {counted(len(answers) - len(rows), 'question')} that the reference lacks"
        )
    return Scores("answers", means(rows), len(rows), missed=missed)


def stem_key(phrase: str) -> tuple[str, ...]:
    return tuple(Stemmer.Stemmer("porter", 0).stemWords(_WORD.findall(phrase.casefold())))


def rouge(summary: str, references: Sequence[str]) -> dict[str, float]:
    """F1 over stems, against the reference with the best ROUGE-1."""
    stemmer = Stemmer.Stemmer("porter")

    def words(text: str) -> list[str]:
        found = _WORD.findall(text.casefold())
        return [stemmer.stemWord(word) if len(word) >= _SHORTEST_STEMMED else word for word in found]

    def f1(first: Iterable[Hashable], second: Iterable[Hashable]) -> float:
        ours, theirs = Counter(first), Counter(second)
        return Fit((ours & theirs).total(), ours.total(), theirs.total()).f1

    own = words(summary)
    best = max(map(words, references), key=lambda reference: f1(own, reference))
    return {
        "ROUGE-1": f1(own, best),
        "ROUGE-2": f1(pairwise(own), pairwise(best)),
        "ROUGE-L": Fit(LCSseq.similarity(own, best), len(own), len(best)).f1,
    }


def _phrase_scores(
    kind: str, cases: list[tuple[list[str], list[str]]], key: Callable[[str], Hashable]
) -> Scores:
    rows, missed, extra, size = [], [], [], 0
    for found, true in cases:
        given, right = ({key(phrase): phrase for phrase in side} for side in (found, true))
        fit = Fit(len(given.keys() & right.keys()), len(given), len(right))
        rows.append(figures(fit if given or right else Fit(1, 1, 1)))
        missed += [phrase for each, phrase in right.items() if each not in given]
        extra += [phrase for each, phrase in given.items() if each not in right]
        size += len(right)
    return Scores(kind, means(rows), size, missed=missed, extra=extra)


def _cases(task: Task, columns: Sequence[str], whole_text: bool = False) -> list[tuple[list[str], list[Any]]]:
    """The result's texts beside the reference's: for each document where both are by document, or else once."""
    result, given = task.result, None if task.field() else task.given()
    if isinstance(given, list) and kind_of(given):
        given = [" ".join(_texts(given))] if whole_text else _texts(given)
    by_id = _by_document(result)
    if not (given is None or isinstance(given, dict) or is_table(given) or _is_a_name(task, given)):
        true = as_list(given.splitlines() if isinstance(given, str) and not whole_text else given)
        if not true:
            raise UsageError("the reference is empty", "give a field, a file or the texts themselves")
        items = (
            [item for each in result.values() for item in as_list(each)]
            if isinstance(result, dict)
            else result
        )
        return [(_texts(items), true)]
    ids = list(by_id) if task.within is None else in_order(list(task.within))
    if not ids:
        raise UsageError("the result does not say which documents it is of", "name them with --within")
    references = task.by_document(ids, columns, given)
    # Where each document was treated on its own, each has a best item, with a score of 1.
    is_each = isinstance(result, dict) or all(
        any(item["score"] == 1 for item in own) for own in by_id.values()
    )
    if by_id and is_each and (len(by_id) > 1 or len(ids) == 1):
        return [(_texts(by_id.get(id)), true) for id, true in references.items()]
    if whole_text:  # one summary of several documents answers to all their summaries together
        return [(_texts(result), [" ".join(str(true[0]) for true in references.values())])]
    return [(_texts(result), [phrase for true in references.values() for phrase in true])]


def _by_document(result: Any) -> dict[str, list[Any]]:
    if isinstance(result, dict):
        return {canonical_id(id): as_list(items) for id, items in result.items()}
    by_id = defaultdict(list)
    for item in as_list(result):
        if isinstance(item, dict) and item.get("document") is not None:
            by_id[item["document"]].append(item)
    return by_id


def _is_a_name(task: Task, given: Any) -> bool:
    """One word is a field with a slip in its name, more likely than a whole reference."""
    return isinstance(given, str) and given.isidentifier() and not task.file()


def _texts(items: Any) -> list[str]:
    return [item["text"] if isinstance(item, dict) else str(item) for item in as_list(items)]
