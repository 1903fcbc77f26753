"""Boolean algebra on queries. Each leaf, and each proximity as a whole, is one atom."""

from askback_grammar.algebra.entailment import counterexample, equivalent, implies
from askback_grammar.algebra.normal_forms import cnf, dnf
from askback_grammar.algebra.simplification import simplify

__all__ = ["cnf", "counterexample", "dnf", "equivalent", "implies", "simplify"]
