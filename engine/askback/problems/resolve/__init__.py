"""The one pass that resolves a parsed query against a corpus."""

from askback.problems.resolve.resolver import ResolvedQuery, Unknown, resolve

__all__ = ["ResolvedQuery", "Unknown", "resolve"]
