"""What was learned of questions, as JSON on `Lesson` nodes.

Unlike other lessons, these leave no digest in the corpus's state: that would make its analysis due again.
"""

from typing import Any

import orjson

from askback.language.questions.classes import class_by_rules
from askback.language.questions.classifier import Classifier
from askback.language.questions.question import Question
from askback.store import Store

CLASSES, PATTERNS = "question classes", "answer patterns"


def saved(store: Store, name: str) -> Any:
    def read() -> Any:
        return orjson.loads(store.value("recognition.lesson", name=name) or "null")

    return store.cached(("lesson", name), read, ignores_sets=True)


def save(store: Store, lessons: dict[str, object]) -> None:
    rows = [{"name": name, "data": orjson.dumps(lesson).decode()} for name, lesson in lessons.items()]
    with store.writing():
        store.write(*(("recognition.save_lesson", row) for row in rows))


def forget(store: Store) -> None:
    with store.writing():
        store.write(*(("recognition.forget_lesson", {"name": name}) for name in (CLASSES, PATTERNS)))


def class_of(store: Store, question: Question) -> str:
    learned = saved(store, CLASSES)
    return Classifier(**learned).classify(question) if learned else class_by_rules(question)
