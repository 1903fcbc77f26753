"""How well given classes fit the true ones, and their confidences the share that is right."""

from collections.abc import Mapping, Sequence

import numpy as np

from askback.problems.classify.results import ClassFigures, Figures
from askback.problems.measures import ClassFits

_BINS = 10


def figures(given: Sequence[Mapping[str, float]], truth: Sequence[Sequence[str]]) -> Figures:
    """`given` has each document's classes with their confidences."""
    fits = ClassFits.of(given, truth)
    confidences = np.array([confidence for classes in given for confidence in classes.values()])
    right = [name in wanted for classes, wanted in zip(given, truth, strict=True) for name in classes]
    gaps = np.bincount(np.minimum(confidences * _BINS, _BINS - 1).astype(int), confidences - right)
    return Figures(
        documents=len(truth),
        micro_f1=fits.micro.f1,
        macro_f1=fits.macro_f1,
        accuracy=fits.accuracy,
        calibration_error=float(np.abs(gaps).sum() / max(len(right), 1)),
        classes=[
            ClassFigures(name, int(fit.size), fit.precision, fit.recall, fit.f1)
            for name, fit in fits.by_class.items()
        ],
    )
