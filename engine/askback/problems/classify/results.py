"""What `classify` and `profiles` return."""

from dataclasses import dataclass, field

from askback.problems.drawing import drawn


@dataclass
class ClassFigures:
    name: str
    documents: int
    precision: float
    recall: float
    f1: float


@dataclass
class Figures:
    """`accuracy` is the share of documents whose classes are all right.

    `calibration_error` is how far the confidences of given classes lie from how often those are right.
    """

    documents: int
    micro_f1: float
    macro_f1: float
    accuracy: float
    calibration_error: float
    classes: list[ClassFigures] = field(repr=False)


@dataclass
class Suspect:
    """A learning document whose `labels` the others speak against, and how sure the `suggested` ones are."""

    id: str
    labels: list[str]
    suggested: list[str]
    confidence: float


@drawn("classification")
@dataclass
class Classification:
    """`confidences` has the runners-up too. `review` lists the unsure documents, the least sure first.

    `broader` gives an unsure document the narrowest class of the hierarchy that is sure.
    `expected` comes from cross-validation, and `score` from the documents' own labels, where asked for.
    """

    labels: dict[str, list[str]] = field(default_factory=dict)
    confidences: dict[str, dict[str, float]] = field(default_factory=dict)
    review: list[str] = field(default_factory=list)
    broader: dict[str, str] = field(default_factory=dict)
    suspects: list[Suspect] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)
    many: bool = False
    method: str = ""
    using: list[str] = field(default_factory=list)
    learned_from: int = 0
    expected: Figures | None = None
    score: Figures | None = None
    written: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class ProfileInfo:
    name: str
    by: list[str]
    classes: int
    documents: int
    many: bool
    method: str
    using: list[str]
    languages: list[str]


@dataclass
class WeightedTerm:
    text: str
    weight: float


@dataclass
class ClassTerms:
    """`terms` speak for the class, and `against` against it: the strongest first."""

    name: str
    documents: int
    terms: list[WeightedTerm]
    against: list[WeightedTerm]
