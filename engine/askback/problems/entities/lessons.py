"""What was learned, as JSON on a `Lesson` node. The corpus's state holds a digest of each."""

from hashlib import sha256
from typing import Any

import orjson

from askback.errors import UsageError
from askback.store import Store

ENTITIES, RELATIONS = "entities", "relations"


def _state_key(name: str) -> str:
    return f"{name}_lesson"


def is_saved(store: Store, name: str) -> bool:
    return store.exists() and _state_key(name) in store.state()


def saved(store: Store, name: str) -> Any:
    data = store.value("recognition.lesson", name=name) if is_saved(store, name) else None
    return orjson.loads(data) if data else None


def check_room(store: Store, name: str, replace: bool) -> None:
    if not replace and is_saved(store, name):
        raise UsageError(
            f"the corpus already keeps what it has learned of {name}", "overwrite that with --replace"
        )


def save(store: Store, lessons: dict[str, object]) -> None:
    data = {name: orjson.dumps(lesson) for name, lesson in lessons.items()}
    with store.writing():
        store.write(
            *(
                ("recognition.save_lesson", {"name": name, "data": json.decode()})
                for name, json in data.items()
            ),
            **{_state_key(name): sha256(json).hexdigest()[:16] for name, json in data.items()},
        )


def forget(store: Store, name: str) -> bool:
    """Whether there was anything to forget."""
    if not is_saved(store, name):
        return False
    with store.writing():
        store.write(("recognition.forget_lesson", {"name": name}), **{_state_key(name): None})
    return True
