"""What the manual shows and its tests cannot run, each with the reason."""

# In the examples' shell, these do nothing.
PROGRAMS = {
    "make": "it runs these tests",
    "pip": "it would change the tests' own environment; tests/install installs the wheel",
    "docker": "the tests have no Docker engine",
    "curl": "it needs a running askback serve; tests/web calls the API",
    "cypher-shell": "it is not part of askback",
}

# Patterns for askback's arguments. The command and its options must exist, but it is not carried out.
COMMANDS = {
    r"\bdb (start|stop)\b": "all tests share one server; tests/server starts and stops its own",
    r"\bserve\b": "it never ends; tests/web drives the page",
    r"--scheduler\b": "it needs a Dask cluster, which its own tests start",
}

# Blocks marked `not-run`, by a text that they hold.
BLOCKS = {}
