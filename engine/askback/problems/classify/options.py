"""What a user may ask of `classify`, checked before any work is done."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from askback.errors import UsageError
from askback.problems.wording import listed

METHODS = ("svm", "rocchio", "bayes", "winnow")
KINDS = ("words", "frames", "embeddings")
SURE = 0.7


@dataclass(frozen=True)
class Recipe:
    """How to learn. Where `using` is empty or `many` is None, the documents decide."""

    by: tuple[str, ...] = ()
    method: str = METHODS[0]
    using: tuple[str, ...] = ()
    many: bool | None = None
    flat: bool = False
    encoder: str | None = None

    @classmethod
    def of(
        cls,
        by: str | Iterable[str] | None,
        method: str | None,
        using: str | Iterable[str] | None,
        many: bool | None,
        flat: bool,
        encoder: str | None,
    ) -> "Recipe":
        method = re.sub(r"^(na[iï]ve[ _-]?bayes|nb)$", "bayes", (method or METHODS[0]).lower())
        if method not in METHODS:
            raise UsageError(f"no method is named {method!r}", f"use one of {listed(METHODS)}")
        if isinstance(by, Mapping) or hasattr(by, "ndim"):
            raise UsageError(
                "by names where the classes are, and does not hold them",
                'load them as a column of the documents, and pass its name: by="category"',
            )
        kinds = {kind.lower() for kind in _items(using)} or ({"embeddings"} if encoder else set())
        if unknown := sorted(kinds.difference(KINDS)):
            raise UsageError(f"classify cannot use {unknown[0]!r}", f"choose among {listed(KINDS)}")
        if method == "bayes" and "embeddings" in kinds:
            raise UsageError("naive Bayes needs counts, which embeddings are not", "choose another method")
        return cls(_items(by), method, tuple(kind for kind in KINDS if kind in kinds), many, flat, encoder)


@dataclass(frozen=True)
class Outputs:
    """The names under which a profile, tags, the classes' sets and the review list are written."""

    save: str | None = None
    tag: str | None = None
    sets: str | None = None
    review: str | None = None
    replace: bool = False

    @property
    def is_only_profile(self) -> bool:
        return self.save is not None and self.tag is None and self.sets is None and self.review is None


def check_confidence(value: float, option: str) -> None:
    if not 0 <= value <= 1:
        raise UsageError(f"{option} cannot be {value}", "give a confidence from 0 to 1")


def _items(given: str | Iterable[str] | None) -> tuple[str, ...]:
    items = given.split(",") if isinstance(given, str) else given or ()
    return tuple(dict.fromkeys(filter(None, (str(item).strip() for item in items))))
