"""Resolved query trees to Cypher, and the statements that keep the graph. Nothing here connects."""
