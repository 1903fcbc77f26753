"""A module or folder for each problem: it takes a store and a subset, and returns a typed result."""
