"""`explain`: what each clause of a query finds, loses and adds."""

from askback.problems.explain.explanation import explain
from askback.problems.explain.results import Clause, Explanation, Known, Typo

__all__ = ["Clause", "Explanation", "Known", "Typo", "explain"]
