"""Applies a profile to stored documents, of which only the titles and texts are read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from askback.language.neural import has_extra
from askback.language.term_counts import TermCounts
from askback.problems import bridge
from askback.problems.batches import batched
from askback.problems.classify.arrays import Array
from askback.problems.classify.calibration import Shortlist
from askback.problems.classify.features import Reader
from askback.problems.classify.profile import Profile
from askback.problems.classify.results import Classification
from askback.problems.wording import counted, listed
from askback.progress import progress

_BATCH = 20_000
_RUNNER_UP = 0.05


def apply(reader: Reader, profile: Profile, ids: Sequence[str], sure: float, result: Classification) -> None:
    """Add the documents to `result`."""
    doubts: dict[str, float] = {}
    foreign: Counter[str] = Counter()
    wordless = 0
    with progress("Classifying", len(ids)) as advance:
        for batch in batched(ids, _BATCH):
            if not (words := reader.words(batch)).ids:
                continue
            crossing = ~np.isin(words.languages, profile.languages) & (
                "embeddings" not in profile.space.using
            )
            foreign.update(np.array(words.languages)[crossing].tolist())
            vectors = profile.space.vectors(
                reader, _translated(reader, profile, words) if crossing.any() else words
            )
            shortlist = profile.shortlist(vectors)
            has_words = (np.diff(words.counts.indptr) > 0)[:, None]
            wordless += int((~has_words).sum())
            given = profile.judge.given(shortlist) & has_words
            shown = given | ((shortlist.confidences >= _RUNNER_UP) & has_words)
            result.labels.update(zip(words.ids, map(list, profile.named(shortlist, given)), strict=True))
            result.confidences.update(zip(words.ids, profile.named(shortlist, shown), strict=True))
            certainty = _certainty(profile, shortlist, given)
            # Confidences were calibrated in the profile's own language, and on documents with known terms.
            unsure = np.flatnonzero((certainty < sure) | (np.diff(vectors.indptr) == 0) | ~has_words[:, 0])
            if not all(bridge.translates(reader.store, each, profile.languages[0]) for each in foreign):
                unsure = np.union1d(unsure, np.flatnonzero(crossing))
            doubts.update((words.ids[row], certainty[row] * has_words[row, 0]) for row in unsure.tolist())
            if profile.hierarchy.names and not profile.judge.many:
                rows = np.flatnonzero((certainty < sure) & has_words[:, 0])
                result.broader.update(_broader(profile, shortlist, rows, words.ids, sure))
            advance(len(batch))
    result.review += sorted(doubts, key=doubts.__getitem__)
    result.notes += _language_notes(reader, profile, foreign)
    if wordless:
        result.notes.append(
            f"no words to go by, so no class: {counted(wordless, 'document')}, listed for review"
        )


def _translated(reader: Reader, profile: Profile, words: TermCounts) -> TermCounts:
    if not (weighting := profile.space.weightings.get("words")):
        return words
    into = profile.languages[0]
    languages = [into if language in profile.languages else language for language in words.languages]
    known = dict(zip(weighting.terms, weighting.spellings, strict=True))
    return bridge.bridged(reader.store, replace(words, languages=languages), into, known)


def _certainty(profile: Profile, shortlist: Shortlist, given: Array) -> Array:
    """The confidence of each document's least sure decision."""
    if not profile.judge.many:
        return shortlist.confidences[:, 0]
    return np.where(given, shortlist.confidences, 1 - shortlist.confidences).min(1)


def _broader(
    profile: Profile, shortlist: Shortlist, rows: Array, ids: list[str], sure: float
) -> dict[str, str]:
    classes, confidences = shortlist.classes[rows], shortlist.confidences[rows]
    ends = np.arange(len(rows) + 1) * classes.shape[1]
    by_class = csr_array((confidences.ravel(), classes.ravel(), ends), (len(rows), len(profile.classes)))
    places, groups = ((by_class @ profile.hierarchy.holding.T) > max(sure, 0.5)).nonzero()
    broadest_first = sorted(zip(groups.tolist(), rows[places].tolist(), strict=True), reverse=True)
    return {ids[row]: profile.hierarchy.names[group] for group, row in broadest_first}


def _language_notes(reader: Reader, profile: Profile, foreign: Counter[str]) -> list[str]:
    notes = []
    for language, count in sorted(foreign.items()):
        strangers = f"{counted(count, 'document')} in {language}, and the profile was learned in {listed(profile.languages)}"
        if bridge.translates(reader.store, language, profile.languages[0]):
            notes.append(f"{strangers}: translated word by word, so take their confidences as rough")
        else:
            notes.append(
                f"{strangers}: their classes are guesses from shared words, and listed for review; "
                "load a word list with askback vocabulary FILE, or learn --using embeddings"
                + ("" if has_extra() else ", which needs the neural extra: pip install sentence-transformers")
            )
    return notes
