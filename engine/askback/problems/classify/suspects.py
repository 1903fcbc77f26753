"""Learning documents whose labels the other documents speak against."""

import numpy as np
from scipy.sparse import csr_array

from askback.problems.classify.calibration import Shortlist
from askback.problems.classify.examples import Examples
from askback.problems.classify.results import Suspect

_UNLIKELY, _LIKELY, _CERTAIN = 0.15, 0.6, 0.9
_LEAST_KNOWN = 5  # a smaller class is too little known to be doubted


def find_suspects(
    ids: list[str], examples: Examples, shortlist: Shortlist, truth: csr_array
) -> list[Suspect]:
    """One has an unlikely label and lacks a likely one, or lacks one that is all but certain. The surest first."""
    own, confidences = shortlist.among(truth), shortlist.confidences
    known = np.array(examples.sizes) >= _LEAST_KNOWN
    upheld = own & (confidences >= _UNLIKELY)
    has_unlikely = truth @ known.astype(int) > (upheld & known[shortlist.classes]).sum(1)
    lacking = np.where(own, 0, confidences)
    is_tiny = truth @ (~known).astype(int) > 0
    suspected = (has_unlikely & (lacking.max(1) >= _LIKELY)) | (~is_tiny & (lacking.max(1) >= _CERTAIN))
    suggested = (upheld & examples.many) | (own & ~known[shortlist.classes]) | (lacking >= _LIKELY)
    suspects = [
        Suspect(
            ids[row],
            examples.labels[ids[row]],
            [examples.classes[number] for number in shortlist.classes[row, suggested[row]]],
            round(float(lacking[row].max()), 4),
        )
        for row in np.flatnonzero(suspected)
    ]
    if len(examples.classes) == 1:  # a filter has no other class to suggest
        wrongly_in = np.flatnonzero(own[:, 0] & known[0] & (confidences[:, 0] <= 1 - _CERTAIN))
        suspects += [
            Suspect(ids[row], examples.classes, [], round(1 - float(confidences[row, 0]), 4))
            for row in wrongly_in
        ]
    return sorted(suspects, key=lambda suspect: (-suspect.confidence, suspect.id))
