"""The name of the set that holds a class's documents."""

from askback.problems.sets import LONGEST_NAME


def set_name(prefix: str, label: str) -> str:
    return f"{prefix}-{' '.join(label.split())}"[:LONGEST_NAME]
