"""Learning classes of questions and answer patterns from a file."""

from collections.abc import Sequence
from statistics import fmean

from askback.errors import UsageError
from askback.language.parsing import load_model
from askback.language.questions import patterns
from askback.language.questions.classes import coarse
from askback.language.questions.classifier import Classifier
from askback.language.questions.question import Question
from askback.language.questions.sentences import Source, sentences_of
from askback.problems.answer import lessons
from askback.problems.answer.asking import LONGEST_QUESTION
from askback.problems.answer.examples import Example, read_examples
from askback.problems.answer.results import Taught
from askback.problems.answer.retrieval import DOCUMENTS
from askback.problems.entities.gold import GoldFile
from askback.problems.rank import retrieve
from askback.problems.wording import counted
from askback.progress import progress
from askback.store import Store

Parsed = Sequence[tuple[Question, Example]]


def teach(
    store: Store, learn: GoldFile | None, evaluate: GoldFile | None, save: bool, replace: bool, forget: bool
) -> Taught:
    if (save and learn is None) or (forget and learn is not None) or not (learn or evaluate or forget):
        raise UsageError(
            "it is not clear what to do",
            "give --learn FILE, with or without --save; --evaluate FILE; or --forget",
        )
    result = Taught()
    store.state()
    examples, gold = ([] if file is None else read_examples(file, result.notes) for file in (learn, evaluate))
    if gold and not any(example.kind for example in gold):
        raise UsageError(f"{evaluate}: no question has a class", "give a file with classes to --evaluate")
    if forget:
        lessons.forget(store)
    parsed, learned = _parsed(examples), dict[str, object]()
    classifier = None
    if labelled := [(question, example.kind) for question, example in parsed if example.kind]:
        if len({kind for _, kind in labelled}) < 2:
            raise UsageError(f"{learn}: all questions have one class", "give examples of two or more")
        learned[lessons.CLASSES] = classifier = Classifier.trained(*zip(*labelled, strict=True))
        result.classes = classifier.classes
    if answered := [pair for pair in parsed if pair[1].answers]:
        learned[lessons.PATTERNS] = result.patterns = patterns.learn_patterns(
            _with_sentences(store, answered)
        )
    result.questions = len(parsed)
    if save:
        if not replace and (taken := [name for name in learned if lessons.saved(store, name) is not None]):
            raise UsageError(
                f"the corpus already keeps {' and '.join(taken)}", "overwrite them with --replace"
            )
        lessons.save(store, learned)
    elif learned and not gold:
        result.notes.append("nothing was kept; --save lets later questions use it")
    if gold:
        pairs = [
            (classifier.classify(question) if classifier else lessons.class_of(store, question), example.kind)
            for question, example in _parsed([example for example in gold if example.kind])
        ]
        result.accuracy = {
            "coarse": round(fmean(coarse(found) == coarse(right) for found, right in pairs), 4),
            "fine": round(fmean(found == right for found, right in pairs), 4),
        }
        if shared := {e.question for e in examples} & {e.question for e in gold}:
            result.notes.append(f"{counted(len(shared), 'question')} served both to learn and to score")
    return result


def _parsed(examples: Sequence[Example]) -> Parsed:
    texts = (" ".join(example.question[:LONGEST_QUESTION].split()) or "?" for example in examples)
    found = []
    with progress("Parsing", len(examples), "questions") as advance:
        for doc, example in zip(load_model().pipe(texts), examples, strict=True):
            found.append((Question(doc), example))
            advance(1)
    return found


def _with_sentences(store: Store, pairs: Parsed) -> list[patterns.Example]:
    """The corpus's sentences with the target, from the documents that best fit it and the answer."""
    found = []
    with progress("Finding patterns", len(pairs), "questions") as advance:
        for question, example in pairs:
            if question.target is not None:
                target = question.target.text.lower()
                hits = retrieve(store, dict.fromkeys([target, *example.answers], 1.0), DOCUMENTS)
                rows = store.read("documents.texts", ids=[id for id, _ in hits])
                texts = [
                    s.text
                    for row in rows
                    for s in sentences_of(Source(row["id"], row["title"], row["text"]))
                    if target in s.text.lower()
                ]
                found.append(patterns.Example(question, [a for a in example.answers if a.strip()], texts))
            advance(1)
    return found
