"""How well given classes fit the true ones."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from askback.problems.classify.results import ClassFigures, Figures
from askback.problems.measures import Fit

_BINS = 10


def figures(given: Sequence[Mapping[str, float]], truth: Sequence[Sequence[str]]) -> Figures:
    """`given` has each document's classes with their confidences. Macro F1 is over the classes on either side."""
    judged = [
        (name, confidence, name in wanted)
        for classes, wanted in zip(given, truth, strict=True)
        for name, confidence in classes.items()
    ]
    sizes = Counter(name for wanted in truth for name in wanted)
    hits = Counter(name for name, _, _ in judged)
    found = Counter(name for name, _, right in judged if right)
    names = sorted(sizes | hits, key=lambda name: (-sizes[name], name))
    fits = {name: Fit(found[name], hits[name], sizes[name]) for name in names}
    confidences = np.array([confidence for _, confidence, _ in judged])
    bins = np.minimum(confidences * _BINS, _BINS - 1).astype(int)
    gaps = np.bincount(bins, confidences - [right for _, _, right in judged])
    exact = sum(classes.keys() == set(wanted) for classes, wanted in zip(given, truth, strict=True))
    return Figures(
        documents=len(truth),
        micro_f1=Fit(found.total(), hits.total(), sizes.total()).f1,
        macro_f1=sum(fit.f1 for fit in fits.values()) / max(len(fits), 1),
        accuracy=exact / max(len(truth), 1),
        calibration_error=float(np.abs(gaps).sum() / max(len(judged), 1)),
        classes=[
            ClassFigures(name, sizes[name], fit.precision, fit.recall, fit.f1) for name, fit in fits.items()
        ],
    )
