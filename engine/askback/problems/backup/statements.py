"""The statements of `backup.cypher`. They name no label but through `LABELS`, so a new one is covered."""

from askback_cypher.escape import Statement
from askback_cypher.schema import LABELS, MARKER, Schema

LOCK = "AskbackLock"


def statement(
    schema: Schema, name: str, parameters: dict[str, object] | None = None, **parts: str
) -> Statement:
    parts |= {
        "ours": "|".join(schema.label(label) for label in LABELS if label != LOCK),
        "content": "|".join(schema.label(label) for label in LABELS if label not in (LOCK, MARKER)),
        "lock": schema.label(LOCK),
        "utc": schema.statement("backup.utc"),
    }
    return Statement(schema.statement(f"backup.{name}", **parts), parameters or {})


def split_labels(schema: Schema, labels: list[str]) -> tuple[list[str], list[str]]:
    """The corpus's own labels without their prefix, and the others."""
    ours = schema.labels
    own = [label.removeprefix(schema.prefix) for label in labels if label in ours]
    return own, [label for label in labels if label not in ours]
