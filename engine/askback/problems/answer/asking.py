"""`ask`: a question goes to the graph where it has the shape for that, and else to the sentences."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from askback.errors import UsageError
from askback.language.neural import has_extra, require_extra
from askback.language.parsing import load_model
from askback.language.questions.need import Need
from askback.language.questions.patterns import answer_patterns, question_pattern
from askback.language.questions.question import Question
from askback.language.questions.shapes import mentioning
from askback.language.words import tokenize
from askback.problems.answer import lessons
from askback.problems.answer.from_graph import answered_from_graph
from askback.problems.answer.from_reader import Models, read_answers
from askback.problems.answer.from_text import best_sentences, extracted
from askback.problems.answer.mentions import answer_with_documents
from askback.problems.answer.results import Answer, Item
from askback.problems.answer.retrieval import best_documents, pool_of
from askback.problems.answer.trace import Trace
from askback.problems.rank import idf
from askback.problems.subsets import select
from askback.store import Store

LONGEST_QUESTION = 1000
LEAST_CONFIDENCE = 0.05
LEAST_NEURAL_CONFIDENCE = 0.1


@dataclass(frozen=True)
class Options:
    """Where `neural` is None, the extra is used if it is installed."""

    confidence: float | None = None
    neural: bool | None = None
    models: Models = field(default_factory=Models)
    explain: bool = False

    def __post_init__(self) -> None:
        if self.confidence is not None and not 0 <= self.confidence <= 1:
            raise UsageError(f"there is no confidence of {self.confidence}", "give a number from 0 to 1")
        if self.models != Models():
            if self.neural is False:
                raise UsageError(
                    "a reader, reranker or checker is a neural model", "leave it out, or drop --no-neural"
                )
            require_extra()
        elif self.neural:
            require_extra()

    @property
    def is_neural(self) -> bool:
        return has_extra() if self.neural is None else self.neural


def checked(text: object) -> str:
    if not isinstance(text, str) or not tokenize(text[: 2 * LONGEST_QUESTION]):
        raise UsageError("the question has no words", "ask one, such as 'Who bought YouTube?'")
    if len(text) > LONGEST_QUESTION:
        raise UsageError(
            f"the question has more than {LONGEST_QUESTION:,} characters", "shorten it, or use askback rank"
        )
    # Bytes of a command line that are not UTF-8 come as surrogates, which spaCy cannot take.
    return " ".join(text.encode(errors="replace").decode().split())


def need_of(store: Store, question: Question) -> Need:
    return Need.of(question, lessons.class_of(store, question), partial(idf, store))


def ask(store: Store, text: str, within: Any, options: Options) -> Answer:
    text = checked(text)
    store.state()
    ids = None if within is None else set(select(store, within).ids)
    need, trace = need_of(store, Question(load_model()(text))), Trace(store, options.explain)
    patterns = answer_patterns(need.question, lessons.saved(store, lessons.PATTERNS) or {})
    result = Answer(text, kind=need.kind, stages=trace.stages)
    trace.stage("question analysis", _analysis(need.question, patterns))
    how = "the trained classifier" if lessons.saved(store, lessons.CLASSES) else "rules"
    trace.stage("question classification", [f"{need.kind}, by {how}"])
    if asked := mentioning(text):
        answer_with_documents(trace, asked, ids, result)
    elif not answered_from_graph(trace, ids, options.confidence or 0.0, result):
        _answer_from_documents(trace, need, patterns, ids, options, result)
    return result


def _answer_from_documents(
    trace: Trace,
    need: Need,
    patterns: Mapping[str, float],
    ids: Collection[str] | None,
    options: Options,
    result: Answer,
) -> None:
    trace.stage("query construction", [" ".join(f"{word}^{weight:g}" for word, weight in need.query.items())])
    sources = best_documents(trace, need, ids)
    rivals, listed = list[Item](), list[Item]()
    wants_list = need.question.is_plural and need.question.wh != "how many"
    if wants_list or not options.is_neural:
        sentences = best_sentences(trace, need, pool_of(need, sources), patterns)
        rivals, listed, result.sentences = extracted(trace, need, sentences, patterns)
    least = LEAST_CONFIDENCE
    if options.is_neural:
        result.method, least = "neural", LEAST_NEURAL_CONFIDENCE
        rivals = read_answers(trace, need, sources, options.models, result.notes)
        result.sentences = list(dict.fromkeys(item.evidence[0] for item in rivals))
    least = least if options.confidence is None else options.confidence
    result.alternatives = rivals
    if not rivals or rivals[0].confidence < least:
        return
    result.take(rivals[0])
    result.alternatives = rivals[1:]
    if need.question.is_yes_or_no:
        result.answer, result.alternatives = result.sentence, []
        result.notes.append("askback does not decide between yes and no; this is the nearest sentence")
    best = rivals[0].answer
    is_scattered = len({item.evidence[0].document for item in listed}) > 1
    agrees = any(item.answer in best or best in item.answer for item in listed)
    if wants_list and is_scattered and agrees and listed[0].confidence >= least:
        result.take_all(listed, "list")
        result.alternatives = []
        result.notes.append("this list is from the best few sentences, and may lack items")


def _analysis(question: Question, patterns: Mapping[str, float]) -> Iterator[str]:
    yield f"question word: {question.wh or 'none'}; its noun: {question.focus or 'none'}"
    yield f"target: {question.target or 'none'}"
    yield "entities: " + (", ".join(f"{e.text} ({e.label_})" for e in question.doc.ents) or "none")
    yield f"pattern: {question_pattern(question) or 'none'}" + "".join(
        f" | {pattern}" for pattern in patterns
    )
    yield "paths: " + (
        ", ".join(f"{''.join(path)} {key}" for key, path in question.paths.items() if path) or "none"
    )
    if question.asked:
        event, wanted = question.asked
        given = (f"{role} {question.doc[ts[-1]]}" for role, ts in event.roles.items() if role != wanted)
        yield f"roles: {event.frame}({', '.join([f'{wanted} ?', *given])})"
