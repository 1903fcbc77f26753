"""The place in a document where a query matches, cut out and marked."""

from askback.problems.snippets.excerpts import Excerpt, Hit, Marker, hits

__all__ = ["Excerpt", "Hit", "Marker", "hits"]
