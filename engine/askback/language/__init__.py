"""Words, their inflections, and the names of a vocabulary in running text."""
