"""Named entities: from a vocabulary, from gold annotations, or from the parse alone."""
