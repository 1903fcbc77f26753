"""`classify`, from the user's arguments: what to learn from, what to classify, and in which language."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from askback.errors import UsageError
from askback.language.languages import ENGLISH
from askback.language.neural import has_extra
from askback.problems import sets
from askback.problems.classify.applying import apply
from askback.problems.classify.examples import Examples
from askback.problems.classify.features import Reader, main_languages
from askback.problems.classify.labels import (
    TAG_FIELDS,
    Labels,
    are_sets,
    checked_source,
    read_labels,
    usual_source,
)
from askback.problems.classify.learning import Learned, learn
from askback.problems.classify.options import SURE, Outputs, Recipe, check_confidence
from askback.problems.classify.profile import Profile
from askback.problems.classify.results import Classification, Figures
from askback.problems.classify.scoring import figures
from askback.problems.classify.shelf import stored_profile
from askback.problems.classify.writing import check_names, write
from askback.problems.languages import foreign_languages
from askback.problems.search import in_order
from askback.problems.subsets import select
from askback.problems.wording import counted, listed
from askback.store import Store

_PARTS = 5
# A smaller share of documents in other languages is not worth embedding all the rest.
_FOREIGN_SHARE = 0.05
_LANGUAGE_SAMPLE = 2000


def classify(
    store: Store,
    subset: Any,
    teaching: Any,
    profile: str | None,
    recipe: Recipe,
    sure: float | None,
    evaluate: bool,
    outputs: Outputs,
) -> Classification:
    sure = SURE if sure is None else sure
    check_confidence(sure, "--sure")
    if profile is not None and (teaching is not None or outputs.save is not None or recipe != Recipe()):
        raise UsageError(
            "a saved profile has been learned already", "leave out --profile, or the options for learning"
        )
    store.state()
    check_names(store, outputs)
    request = _Request(store, sure)
    ids = None if subset is None else request.selected(subset)
    if profile is None:
        used = request.learn_and_apply(ids, teaching, recipe, only_learn=outputs.is_only_profile)
    else:
        used = request.apply_saved(ids, stored_profile(store, profile))
    result = request.result
    result.classes, result.many, result.method = used.classes, used.judge.many, used.method
    result.using, result.learned_from = used.space.using, len(used.examples)
    result.notes = list(dict.fromkeys(result.notes))
    if evaluate:
        result.score = _score(store, used, result)
    write(store, outputs, used, result)
    if outputs.tag in (*used.by, *TAG_FIELDS) and result.labels:
        result.notes.append(
            f"the classes written to {outputs.tag} cannot be told from given labels, and will teach like them; "
            "a field of their own, such as predicted, keeps them apart"
        )
    return result


class _Request:
    def __init__(self, store: Store, sure: float) -> None:
        self.store = store
        self.sure = sure
        self.result = Classification()
        self.notes = self.result.notes

    def selected(self, subset: Any) -> list[str]:
        chosen = select(self.store, subset)
        self.notes += chosen.notes
        return chosen.ids

    def all_but(self, ids: Sequence[str]) -> list[str]:
        return in_order(list(set(self.store.value("documents.ids")).difference(ids)))

    def apply_saved(self, ids: list[str] | None, profile: Profile) -> Profile:
        ids = self.all_but(list(profile.examples)) if ids is None else ids
        reader = Reader(self.store, len(ids))
        if "embeddings" not in profile.space.using and self._needs_embeddings(
            reader, ids, profile.languages, profile.method
        ):
            stored = set(self.store.value("documents.known_ids", ids=list(profile.examples)))
            if len(stored) * 2 > len(profile.examples):
                labels = {id: own for id, own in profile.examples.items() if id in stored}
                recipe = Recipe(tuple(profile.by), profile.method, ("embeddings",), profile.judge.many)
                self.notes.append(
                    "the languages differ, so the profile's examples were learned anew, as embeddings"
                )
                profile = self._learned(reader, labels, recipe, ids).profile
        if seen := sum(id in profile.examples for id in ids):
            self.notes.append(
                f"the profile has learned from {seen:,} of these documents, and is too sure of them"
            )
        apply(reader, profile, ids, self.sure, self.result)
        return profile

    def learn_and_apply(
        self, ids: list[str] | None, teaching: Any, recipe: Recipe, only_learn: bool
    ) -> Profile:
        by = checked_source(self.store, recipe.by)
        teachers = self._apart(self._teachers(ids, teaching, by), ids or [])
        by, labels = (by, read_labels(self.store, teachers, by)) if by else usual_source(self.store, teachers)
        if not recipe.by and by[0] not in TAG_FIELDS:
            self.notes.append(f"the classes are those of the field {by[0]}; --by names another")
        if teaching is None and not are_sets(by):
            labels = {id: own for id, own in labels.items() if own}
        if ids is None:
            ids = [] if only_learn else self.all_but(list(labels))
        reader, recipe = Reader(self.store, len(ids) + len(labels)), replace(recipe, by=by)
        profile, self.result.expected, self.result.suspects = self._learned(reader, labels, recipe, ids)
        apply(reader, profile, [id for id in ids if id not in profile.examples], self.sure, self.result)
        if both := [id for id in ids if id in profile.examples]:
            self._apply_in_parts(reader, profile, both, recipe)
            self.result.labels = {id: self.result.labels[id] for id in ids if id in self.result.labels}
        return profile

    def _teachers(self, ids: list[str] | None, teaching: Any, by: Sequence[str]) -> list[str]:
        if teaching is not None:
            return in_order(self.selected(teaching))
        if are_sets(by) and by[1:]:
            return in_order(list({id for name in by for id in sets.members(self.store, name[1:])}))
        return self.all_but(ids or []) or self.all_but([])

    def _apart(self, teachers: list[str], ids: list[str]) -> list[str]:
        """Without the documents to classify, unless that leaves too few."""
        if not teachers:
            raise UsageError(
                "there are no documents to learn from", "give --learn a subset with labelled documents"
            )
        asked = set(ids)
        apart = [id for id in teachers if id not in asked]
        if len(apart) * _PARTS < len(teachers):
            return teachers
        if shared := len(teachers) - len(apart):
            self.notes.append(f"left out {counted(shared, 'learning document')} that the subset has too")
        return apart

    def _learned(self, reader: Reader, labels: Labels, recipe: Recipe, ids: list[str]) -> Learned:
        examples = Examples.of(self.store, labels, recipe, self.notes)
        words = reader.words(list(examples.labels))
        if not words.counts.nnz:
            raise UsageError("the learning documents have no words", "load them with their titles or texts")
        if not recipe.using:
            crossing = self._needs_embeddings(reader, ids, main_languages(words.languages), recipe.method)
            recipe = replace(recipe, using=("embeddings" if crossing else "words",))
            if crossing:
                self.notes.append(
                    "the languages differ, so multilingual embeddings are used; --using words avoids them"
                )
        return learn(reader, words, examples, recipe, self.notes)

    def _needs_embeddings(self, reader: Reader, ids: list[str], languages: list[str], method: str) -> bool:
        others = {ENGLISH, *foreign_languages(self.store)}.difference(languages)
        if not ids or not others or method == "bayes" or not has_extra():
            return False
        spoken = reader.words(ids[:: len(ids) // _LANGUAGE_SAMPLE + 1]).languages
        return sum(language not in languages for language in spoken) >= _FOREIGN_SHARE * len(spoken)

    def _apply_in_parts(self, reader: Reader, whole: Profile, ids: list[str], recipe: Recipe) -> None:
        """No document is classified by a profile that has seen its label."""
        self.notes.append(
            f"{counted(len(ids), 'document')} both teach and are classified, "
            f"so each of {_PARTS} parts was classified by the others"
        )
        recipe = replace(recipe, using=tuple(whole.space.using), many=whole.judge.many)
        for part in filter(None, (ids[start::_PARTS] for start in range(_PARTS))):
            held = set(part)
            others = {id: own for id, own in whole.examples.items() if id not in held}
            if len(answers := set(map(tuple, others.values()))) < 2:
                self._guess(part, list(*answers))
                continue
            examples = Examples.of(self.store, others, recipe, [])
            profile = learn(reader, reader.words(list(examples.labels)), examples, recipe, []).profile
            apply(reader, profile, part, self.sure, self.result)

    def _guess(self, ids: list[str], classes: list[str]) -> None:
        """All the other examples have just these classes, so there is nothing to learn from them."""
        for id in ids:
            self.result.labels[id], self.result.confidences[id] = [*classes], dict.fromkeys(classes, 0.5)
        self.result.review += ids


def _score(store: Store, profile: Profile, result: Classification) -> Figures:
    """Documents without labels count only where learning documents had none."""
    spelled = {name.casefold(): name for name in profile.classes}
    truth = {
        id: [spelled.get(name.casefold(), name) for name in own]
        for id, own in read_labels(store, list(result.labels), profile.by).items()
        if own or not profile.judge.at_least_one
    }
    if not any(truth.values()):
        raise UsageError(
            f"the classified documents have no {listed(profile.by)} to score against", "leave out --evaluate"
        )
    if left := len(result.labels) - len(truth):
        result.notes.append(f"not scored, for lack of labels: {counted(left, 'document')}")
    given = [{name: result.confidences[id][name] for name in result.labels[id]} for id in truth]
    return figures(given, list(truth.values()))
