"""The noun phrases of a text, and which of them say what it is about."""
