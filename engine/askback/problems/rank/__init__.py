"""Documents and sentences in the order of their relevance to a text."""

from askback.problems.rank.ranking import rank
from askback.problems.rank.results import Ranking
from askback.problems.rank.retrieval import idf, retrieve

__all__ = ["Ranking", "idf", "rank", "retrieve"]
