"""What a search has found so far. It is filled in step by step, so that Ctrl-C loses nothing."""

from dataclasses import dataclass, field

from askback.problems.describe.fit.formula import Formula
from askback.problems.measures import Fit


@dataclass
class Finding:
    """Formulas are of terms. `held_out` has each fold's fit, and is empty until all are done."""

    formula: Formula | None = None
    alternatives: list[Formula] = field(default_factory=list)
    held_out: list[Fit] = field(default_factory=list)
    interrupted: bool = False
