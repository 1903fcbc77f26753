"""`askback.Problem`: a text problem as five things, solved by the method that the command of its kind calls."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from askback.corpus import Corpus
from askback.errors import FileError, UsageError
from askback.paths import user_path
from askback.problems import notation
from askback.problems.notation import is_nothing, is_symbol
from askback.problems.wording import listed

if TYPE_CHECKING:
    from askback.problems.evaluate.results import Scores

_WHOLE = ("D", "S", "P(S)")
_GOLD_SYMBOLS = ("S×[0,1]", "Sx[0,1]", "S*[0,1]")
# Most measures of a ranking need all of it.
_TO_SCORE: dict[str, dict[str, Any]] = {"cluster": {"save": False}, "similar": {"limit": None}}


@dataclass(frozen=True)
class Call:
    """A method of `Corpus`, which is also a command, and what it is given."""

    command: str
    subset: Any
    options: dict[str, Any]


@dataclass(frozen=True)
class Problem:
    """`description` is one of the paper's symbols or a plain name, such as "X" or "keywords".

    A `reference` of "R" is the subset itself. `within` narrows the domain to a part of the corpus.
    """

    domain: Corpus
    subset: Any = None
    description: str = "X"
    error: str | None = None
    reference: Any = None
    within: Any = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        if not isinstance(self.domain, Corpus):
            raise UsageError(
                f"the domain is a {type(self.domain).__name__}, not a corpus",
                "pass what askback.open returns; within= narrows it to a subset",
            )
        if is_symbol(self.subset, "R", "T"):
            raise UsageError(
                f"{self.subset} stands for a subset, and names none",
                "put a query, a set or a file in its place",
            )
        notation.measures_of(self.error, self._row)
        for name in ("subset", "reference", "within"):
            if hasattr(given := getattr(self, name), "__next__"):  # each is read more than once
                object.__setattr__(self, name, list(given))

    @classmethod
    def parse(cls, corpus: Corpus, text: str, read: Callable[[str], Any] | None = None) -> Problem:
        """From `D | SUBSET | X | err | R`. `read` makes a subset of a place, which may name a file."""
        from askback.problems.subsets import subset_argument

        def place(written: str, *symbols: str) -> Any:
            if is_nothing(written) or is_symbol(written, *symbols):
                return written
            if ids := notation.listed_ids(written):
                return " OR ".join(f'id:"{id}"' for id in ids)
            if os.path.isfile(path := os.path.expanduser(written)) and "." in written:
                return Path(path)
            return read(written) if read else subset_argument(written, {})

        domain, subset, description, error, reference = notation.split(text)
        return cls(
            corpus,
            place(subset, "R", "T", *_WHOLE),
            description,
            error,
            place(reference, "R", *_GOLD_SYMBOLS),
            within=None if is_nothing(domain) or is_symbol(domain, *_WHOLE) else place(domain),
        )

    @property
    def has_standard(self) -> bool:
        """Whether the reference is more than the subset itself."""
        given = self.reference
        is_subset = given is self.subset or (
            type(given) is type(self.subset) and (given == self.subset) is True
        )
        return not (is_nothing(given) or is_symbol(given, "R", *_GOLD_SYMBOLS) or is_subset)

    def call(self) -> Call:
        row, options = notation.row_of(self.description)
        subset, within = self._subset, self.within
        if row.command in ("entities", "relations"):
            if _is_gold(subset):  # the paper's training set, T
                subset, options["learn"] = None, subset
            if subset is None and within is None and _is_gold(self.reference):
                options["evaluate"] = Path(self.reference)
        if row.command in ("describe", "similar"):
            if subset is None:
                raise UsageError(
                    f"{row.command} needs a subset", "put a query, a set or a file in the second place"
                )
            return Call(row.command, subset, options if within is None else {**options, "within": within})
        subset = self._narrowed(subset)
        return Call(row.command, "id:*" if subset is None and row.command == "parse" else subset, options)

    def solve(self, **options: Any) -> Any:
        """What that method of the corpus returns. It also gets the `options`."""
        call = self.call()
        method = getattr(self.domain, call.command)
        known = [name for name in inspect.signature(method).parameters if name != "subset"]
        if unknown := [name for name in options if name not in known]:
            raise UsageError(f"{call.command} has no option {unknown[0]!r}", f"use {listed(known, 20)}")
        return method(subset=call.subset, **{**call.options, **options})

    def evaluate(self, result: Any = None) -> Scores:
        """A `result` of `solve`, or else a new one, against the reference and by the measure of `error`.

        Nothing is written.
        """
        row = self._row
        if not self.has_standard and row.command == "similar" and not is_nothing(self.reference):
            raise UsageError(
                "the reference is the subset itself, whose documents are the examples and never hits",
                "give a part of it as the subset, and the whole in the fifth place",
            )
        if not self.has_standard and (row.command != "describe" or is_nothing(self.reference)):
            raise UsageError("the problem has no reference to score against", "give one in the fifth place")
        call = self.call()
        # Some results do not tell which documents they are of.
        within = call.subset if row.kind in ("keywords", "summary", "entities", "relations") else self.within
        if within is None and row.kind in ("keywords", "summary"):
            within = "id:*"
        scores: Scores = self.domain.evaluate(
            self.solve(**{**_TO_SCORE.get(row.command, {}), **call.options}) if result is None else result,
            self.reference if self.has_standard else self.subset,
            kind=row.kind,
            measures=notation.measures_of(self.error, row),
            within=within,
        )
        return scores

    @property
    def _row(self) -> notation.Row:
        return notation.row_of(self.description)[0]

    @property
    def _subset(self) -> Any:
        return None if is_nothing(self.subset) or is_symbol(self.subset, *_WHOLE) else self.subset

    def _narrowed(self, subset: Any) -> Any:
        if subset is None or self.within is None:
            return self.within if subset is None else subset
        from askback_grammar.tree import Query

        if not isinstance(subset, str | Query) or not isinstance(self.within, str | Query):
            raise UsageError(
                f"{self._row.command} can take a domain and a subset only where both are queries",
                "save the other as a set, or write D as the domain",
            )
        return f"({self.within}) AND ({subset})"


def _is_gold(given: object) -> bool:
    from askback.formats.gold import read_gold

    if isinstance(given, os.PathLike) or (isinstance(given, str) and os.path.isfile(given)):
        with suppress(FileError):
            return bool(read_gold(user_path(given)))
    return False
