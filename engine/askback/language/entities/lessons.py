"""What gold annotations teach: plain data, which is stored as JSON."""

from dataclasses import dataclass, field


@dataclass
class TaggerWeights:
    """A linear-chain CRF. Label 0 is outside; kind k begins with label 2k + 1 and goes on with 2k + 2."""

    kinds: list[str]
    features: dict[str, list[float]]
    transitions: list[list[float]]
    threshold: float


@dataclass
class Lessons:
    # The vocabulary's kinds that the gold marks, each with the gold's name for it.
    kinds: dict[str, str] = field(default_factory=dict)
    # The gold's names, each as [spelling, kind, entity, confidence].
    synonyms: list[tuple[str, str, str, float]] = field(default_factory=list)
    # Names of the vocabulary that the gold mostly leaves unmarked: each `singular_key` with a spelling.
    blocked: dict[str, str] = field(default_factory=dict)
    # For each of the gold's kinds, the least confidence at which a match is more help than harm.
    thresholds: dict[str, float] = field(default_factory=dict)
    tagger: TaggerWeights | None = None
