"""What the user can tell a reader."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Columns:
    """The columns of the id, the title and the text, in any letter case. None takes the usual names."""

    id: str | None = None
    title: str | None = None
    text: str | None = None


USUAL_COLUMNS = Columns()
