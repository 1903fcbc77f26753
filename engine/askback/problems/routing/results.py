"""Routes, and what they find."""

from dataclasses import dataclass, field


@dataclass
class Route:
    """It has a `query`, or a `profile` with perhaps one class to look for. Matches join the set `into`.

    An `automatic` route stands for a saved set's query or for a saved profile, and only reports.
    """

    name: str
    query: str | None = None
    profile: str | None = None
    label: str | None = None
    confidence: float | None = None
    into: str | None = None
    automatic: bool = False


@dataclass
class Match:
    """`label` is the class that a profile gave. The `unsure` documents are among `ids`."""

    route: str
    label: str | None
    ids: list[str]
    unsure: list[str] = field(default_factory=list)
    into: str | None = None


@dataclass
class Routed:
    matches: list[Match] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
