"""Learns a profile. Cross-validation gives its confidences, its expected figures and the suspect labels."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from askback.language.term_counts import TermCounts
from askback.problems.classify.arrays import Array, f1, indicator
from askback.problems.classify.calibration import Judge, Shortlist
from askback.problems.classify.examples import Examples
from askback.problems.classify.features import Reader, Space, main_languages
from askback.problems.classify.methods import METHODS, Lesson, Linear
from askback.problems.classify.options import Recipe
from askback.problems.classify.profile import Profile
from askback.problems.classify.results import Figures, Suspect
from askback.problems.classify.scoring import figures
from askback.problems.classify.suspects import find_suspects
from askback.problems.wording import counted
from askback.progress import progress

_USUAL_COST, _FORGIVING_COST = 2.0, 0.25
_NAME_LENGTH = 0.5  # of its vector, where a document has 1
_NOISY = 0.08
_PLENTY = 200  # of documents
_CLASSES_AT_ONCE = 128
_MOST_SCORES = 40_000_000
_MOST_WEIGHTS = 4_000_000
_LEAST_TO_CALIBRATE = 40


class Learned(NamedTuple):
    profile: Profile
    expected: Figures
    suspects: list[Suspect]


class _Trial(NamedTuple):
    merit: float
    cost: float
    scores: Array
    judge: Judge
    shortlist: Shortlist


def learn(reader: Reader, words: TermCounts, examples: Examples, recipe: Recipe, notes: list[str]) -> Learned:
    """`words` are those of the examples, in their order."""
    space = Space(list(recipe.using), recipe.encoder)
    vectors = space.vectors(reader, words)
    teacher = _Teacher.of(vectors, space, examples, recipe.method)
    truth, checked = teacher.truth[teacher.checked], [words.ids[row] for row in teacher.checked.tolist()]
    trial = teacher.trial(_USUAL_COST)
    is_noisy = _is_noisy(trial.shortlist, truth)
    if is_noisy and recipe.method == "svm":
        trial = max(trial, teacher.trial(_FORGIVING_COST), key=lambda each: each.merit)
    suspects = find_suspects(checked, examples, trial.shortlist, truth)
    given = trial.judge.given(trial.shortlist)
    trusted = np.ones(len(words.ids), bool)
    if is_noisy and suspects:
        trusted = ~np.isin(words.ids, [suspect.id for suspect in suspects])
        teacher.calibrate(trial.judge, trial.scores, trusted)
        notes.append(
            f"many labels look wrong, so {counted(len(suspects), 'suspect')} did not count in the profile"
        )
    if len(checked) < len(words.ids):
        notes.append(
            f"with so many classes, only {len(checked):,} learning documents were checked for suspects"
        )
    if len(checked) < _LEAST_TO_CALIBRATE:
        notes.append(
            f"with under {_LEAST_TO_CALIBRATE} learning documents, the confidences are rough guesses"
        )
    profile = Profile(
        examples.classes,
        list(recipe.by),
        recipe.method,
        main_languages(words.languages),
        space,
        examples.hierarchy,
        trial.judge,
        *teacher.weights(np.flatnonzero(trusted), trial.cost),
        examples.labels,
    )
    expected = figures(profile.named(trial.shortlist, given), [examples.labels[id] for id in checked])
    return Learned(profile, expected, suspects)


def _is_noisy(shortlist: Shortlist, truth: csr_array) -> bool:
    """In a task that is only hard, the surest answers agree with the labels. Wrong labels spare none."""
    if truth.shape[0] < _PLENTY:
        return False
    surest = np.argsort(-shortlist.confidences[:, 0], kind="stable")[: truth.shape[0] // 5]
    disagrees = ~shortlist.among(truth)[:, 0]
    is_sure = shortlist.confidences[surest, 0].min() > 0.5
    return bool(is_sure and disagrees[surest].mean() >= max(_NOISY, disagrees.mean() / 2))


@dataclass
class _Teacher:
    """`goals` has the columns of `truth`, and then the broader classes. `checked` rows are cross-validated.

    After the documents, `lesson` and `goals` have rows for the classes' names, which teach in every fold.
    """

    lesson: Lesson
    method: Callable[[Lesson], Linear]
    examples: Examples
    truth: csr_array
    goals: csr_array
    checked: Array
    folds: Array

    @classmethod
    def of(cls, vectors: csr_array, space: Space, examples: Examples, method: str) -> "_Teacher":
        numbers = {name: number for number, name in enumerate(examples.classes)}
        rows = [[numbers[name] for name in own] for own in examples.labels.values()]
        truth = goals = indicator(rows, len(numbers))
        if "words" in space.using and examples.wordings:
            named, names = zip(*examples.wordings, strict=True)
            extra = space.of_names(names, vectors.shape[1])
            known = np.diff(extra.indptr) > 0
            vectors = vstack([vectors, extra[known] * np.float32(_NAME_LENGTH)], format="csr")
            goals = vstack(
                [truth, indicator([[number] for number in named], len(numbers))[known]], format="csr"
            )
        if examples.hierarchy.names:
            goals = hstack([goals, goals @ examples.hierarchy.holding.T], format="csr")
        shuffled = np.random.default_rng(0).permutation(len(rows))
        # Dealt out by each document's smallest class, so that every fold gets its share of it.
        smallest = np.array([max(row, default=-1) for row in rows])
        folds = np.empty(len(rows), int)
        folds[shuffled[np.argsort(smallest[shuffled], kind="stable")]] = np.arange(len(rows))
        folds %= 3 if len(rows) > 1000 else 5
        lesson = Lesson(vectors, np.zeros(0), len(space.spellings), _USUAL_COST)
        return cls(
            lesson, METHODS[method], examples, truth, goals, shuffled[: _MOST_SCORES // goals.shape[1]], folds
        )

    def trial(self, cost: float) -> _Trial:
        examples, truth = self.examples, self.truth[self.checked]
        scores = np.empty((len(self.checked), self.goals.shape[1]), np.float32)
        with progress("Cross-validating", (self.folds.max() + 1) * self.goals.shape[1], "classes") as advance:
            for fold in np.unique(self.folds):
                held = np.flatnonzero(self.folds[self.checked] == fold)
                vectors = self.lesson.vectors[self.checked[held]]
                for columns, (weights, bias) in self._fits(np.flatnonzero(self.folds != fold), cost, advance):
                    scores[held, columns] = vectors @ weights + bias
        given = np.diff(self.truth.indptr)
        length = min(len(examples.classes), max(12, 3 * int(np.quantile(given, 0.99))))
        judge = Judge(examples.sizes, length, examples.many, at_least_one=bool(given.all()))
        shortlist = self.calibrate(judge, scores, np.ones(len(given), bool))
        chosen = judge.given(shortlist)
        merit = f1((chosen & shortlist.among(truth)).sum(), chosen.sum(), truth.nnz)
        return _Trial(merit, cost, scores, judge, shortlist)

    def calibrate(self, judge: Judge, scores: Array, trusted: Array) -> Shortlist:
        """A document that is alone in its classes was scored by a profile that did not know them.

        Among plenty, such documents stand for new ones of unknown classes. Among few, they only mislead.
        """
        truth = self.truth[self.checked]
        is_known = truth @ (np.array(judge.sizes) > 1) >= np.minimum(np.diff(truth.indptr), 1)
        fair = trusted[self.checked] & (is_known | (len(is_known) >= _PLENTY))
        return judge.fit(scores, self.examples.hierarchy, truth, fair)

    def weights(self, rows: Array, cost: float) -> tuple[csr_array, Array]:
        """With very many classes, each keeps only its strongest weights."""
        most = _MOST_WEIGHTS // self.goals.shape[1]
        parts, biases = [], []
        with progress("Learning", self.goals.shape[1], "classes") as advance:
            for _, (weights, bias) in self._fits(rows, cost, advance):
                by_class = np.ascontiguousarray(weights.T)
                if by_class.shape[1] > most:
                    effect = np.abs(by_class) * np.sqrt(self.lesson.totals(self.lesson.vectors.data**2).T)
                    by_class[effect < np.partition(effect, -most, axis=1)[:, [-most]]] = 0
                parts.append(csr_array(by_class))
                biases.append(bias)
        return vstack(parts, format="csr"), np.concatenate(biases)

    def _fits(
        self, rows: Array, cost: float, advance: Callable[[int], object]
    ) -> Iterator[tuple[slice, Linear]]:
        rows = np.concatenate([rows, np.arange(self.truth.shape[0], self.goals.shape[0])])
        vectors, goals = self.lesson.vectors[rows], self.goals[rows].tocsc()
        for start in range(0, goals.shape[1], _CLASSES_AT_ONCE):
            columns = slice(start, start + _CLASSES_AT_ONCE)
            truth = goals[:, columns].astype(bool).toarray("C")
            yield columns, self.method(replace(self.lesson, vectors=vectors, truth=truth, cost=cost))
            advance(truth.shape[1])
