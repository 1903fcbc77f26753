"""`analyze`: sentences, mentions, frames, ellipses and relations, in the graph or in memory."""
