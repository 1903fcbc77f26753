"""A regular package, or the `tests` that wittgenstein installs would be imported in its place."""
