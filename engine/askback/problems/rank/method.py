"""A way to rank, as users name it: a model, its parameters, and further steps. `bm25:k1=1.2+feedback`."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from askback.errors import UsageError
from askback.problems.rank.indicator import Significance
from askback.problems.rank.models import AbsoluteDiscounting, Bm25, Dirichlet, JelinekMercer, Model, Tf, TfIdf
from askback.problems.wording import listed

MODELS: dict[str, type[Model] | type[Significance]] = {
    "tf": Tf,
    "tfidf": TfIdf,
    "bm25": Bm25,
    "jm": JelinekMercer,
    "dirichlet": Dirichlet,
    "absolute": AbsoluteDiscounting,
    "si": Significance,
}
EXPANSIONS = ("feedback", "vocabulary")
STEPS = (*EXPANSIONS, "titles", "proximity", "neighbours", "neural")
PRESETS = {"default": "bm25+titles+feedback+neighbours", "neural": "bm25+titles+feedback+neighbours+neural"}
_SPELLINGS = {"tf-idf": "tfidf", "jelinek-mercer": "jm", "absolute-discounting": "absolute"}


@dataclass(frozen=True)
class Method:
    name: str
    model: Model | Significance
    steps: frozenset[str]


def method_named(name: str | None, expand: str | Iterable[str] | None = None) -> Method:
    name = "".join((name or "default").lower().split())
    for expansion in expand.split(",") if isinstance(expand, str) else expand or ():
        name += "+" + _known(expansion.strip(), EXPANSIONS, "expansion")
    first, *steps = name.split("+")
    head, *preset = PRESETS.get(first, first).split("+")
    model, _, settings = head.partition(":")
    if model in PRESETS:
        raise UsageError(f"{model} takes no parameters", f"write its steps out: {PRESETS[model]}")
    model = _known(_SPELLINGS.get(model, model), [*PRESETS, *MODELS], "model")
    chosen = frozenset(_known(step, STEPS, "step") for step in [*preset, *steps])
    if model != "bm25" and chosen & {"titles", "proximity"}:
        raise UsageError(f"{model} cannot take the steps titles and proximity", "use them with bm25")
    return Method(name, MODELS[model](**_parameters(model, settings)), chosen)


def _parameters(model: str, settings: str) -> dict[str, Any]:
    known = {field.name.rstrip("_"): field for field in fields(MODELS[model])}
    values = {}
    for setting in filter(None, settings.split(",")):
        key, _, written = setting.partition("=")
        field = known[_known(key, known, f"parameter of {model} named")]
        least, most = field.metadata["range"]
        try:
            values[field.name] = float(written)
        except ValueError:
            values[field.name] = float("nan")
        if not least <= values[field.name] <= most:
            raise UsageError(
                f"{key} cannot be {written!r}",
                f"give a number from {least:g} to {most:g}, as in {model}:{key}={field.default}",
            )
    return values


def _known(name: str, known: Iterable[str], kind: str) -> str:
    if name not in (names := list(known)):
        raise UsageError(
            f"there is no {kind} {name!r}", f"use one of {listed(names)}" if names else "leave it out"
        )
    return name
