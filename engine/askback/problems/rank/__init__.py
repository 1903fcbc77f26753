"""Documents and sentences in the order of their relevance to a text."""

from askback.problems.rank.retrieval import idf, retrieve

__all__ = ["idf", "retrieve"]
