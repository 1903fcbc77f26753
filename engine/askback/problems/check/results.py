from dataclasses import dataclass, field


@dataclass
class Finding:
    """`count` things have the `fault`. `remedy` is what was done if `repaired`, and else what would be."""

    kind: str
    fault: str
    remedy: str
    count: int = 0
    examples: list[str] = field(default_factory=list)
    repaired: bool = False


@dataclass
class Checked:
    """`ok` if nothing is wrong any more."""

    ok: bool
    documents: int
    findings: list[Finding]
    notes: list[str]
