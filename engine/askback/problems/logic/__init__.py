"""`simplify` and `compare`: what follows from a query's form."""

from askback.problems.logic.comparison import Comparison, Relation, compare
from askback.problems.logic.simplification import Simplified, simplify

__all__ = ["Comparison", "Relation", "Simplified", "compare", "simplify"]
