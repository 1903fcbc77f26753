"""The tables that databases and reference managers export, and which of their columns to keep."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Export:
    signature: str = ""
    renamed: dict[str, str] = field(default_factory=dict)

    def drops(self, name: str) -> bool:
        return False


ANY_EXPORT = Export()


def recognise(names: list[str]) -> Export | None:
    return None
