"""Short answers to questions, from sentences and from the graph."""
