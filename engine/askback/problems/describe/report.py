"""A search's formulas as queries that people can read, with what each term adds."""

from collections.abc import Callable, Mapping

from askback.problems.describe.fit.formula import (
    AND,
    Formula,
    Outline,
    length_of,
    literals,
    matches_blank,
    negated,
)
from askback.problems.describe.fit.task import Task
from askback.problems.describe.index.corpus_index import CorpusIndex
from askback.problems.describe.result import Alternative, Contribution
from askback.problems.describe.spelling import Texts, spell
from askback.problems.measures import Fit
from askback_grammar.tree import Not, Query, all_of, any_of

MOST_CONTRIBUTIONS = 100


class Report:
    def __init__(
        self,
        task: Task,
        index: CorpusIndex,
        formulas: list[Formula],
        texts: Texts,
        measure: Callable[[Query], Fit] | None = None,
    ) -> None:
        """Figures come from `measure` where the index has only a sample."""
        self.task, self._measure = task, measure
        used = sorted({literal >> 1 for formula in formulas for literal in literals(formula)})
        self.written: Mapping[int, Query] = spell(task, index, used, texts)

    def query(self, formula: Formula) -> Query:
        if isinstance(formula, int):
            return Not(self.written[formula >> 1]) if formula & 1 else self.written[formula >> 1]
        if matches_blank(formula):
            return Not(self.query(negated(formula)))
        return (all_of if formula[0] == AND else any_of)(map(self.query, self._ordered(formula)))

    def terms(self, formula: Formula) -> list[str]:
        return [str(self.written[literal >> 1]) for literal in self._literals(formula)]

    def alternative(self, formula: Formula) -> Alternative:
        fit = self.fit(formula)
        return Alternative(
            self.query(formula), self.terms(formula), fit.hits, fit.precision, fit.recall, fit.f1
        )

    def contributions(self, formula: Formula) -> list[Contribution]:
        if length_of(formula) > MOST_CONTRIBUTIONS:
            return []
        outline, whole = Outline(formula), self.fit(formula)
        added = []
        for literal in dict.fromkeys(self._literals(formula)):
            node = outline.codes.index(literal)
            without = self.fit(outline.replacing(node, None)) if node else Fit(0, 0, whole.size)
            found = round(whole.found - without.found, 3)
            extra = round(whole.hits - without.hits - found, 3)
            added.append(Contribution(str(self.written[literal >> 1]), found, extra, whole.f1 - without.f1))
        return added

    def fit(self, formula: Formula) -> Fit:
        return self.task.fit(formula) if self._measure is None else self._measure(self.query(formula))

    def _literals(self, formula: Formula) -> list[int]:
        if isinstance(formula, int):
            return [formula]
        parts = self._ordered(negated(formula) if matches_blank(formula) else formula)
        return [literal ^ matches_blank(formula) for part in parts for literal in self._literals(part)]

    def _ordered(self, formula: Formula) -> list[Formula]:
        """The user's own terms in their order, then the most telling part first, and NOT last."""
        assert isinstance(formula, tuple)

        def rank(part: Formula) -> tuple[bool, int, float, str]:
            terms = [literal >> 1 for literal in literals(part)]
            given = min(
                (term for term in terms if term >= self.task.terms.indexed), default=len(self.task.terms)
            )
            return (
                matches_blank(part),
                given,
                -self.task.fit(part).f1,
                min(str(self.written[term]) for term in terms),
            )

        return sorted(formula[1], key=rank)
