"""Which documents teach which classes."""

from collections import Counter
from dataclasses import dataclass

from askback.errors import UsageError
from askback.problems.classify.hierarchy import Ancestry, Hierarchy
from askback.problems.classify.labels import Labels, are_sets
from askback.problems.classify.options import Recipe
from askback.problems.wording import counted, listed
from askback.store import Store

MOST_CLASSES = 30_000
# Up to this share of documents may have several classes by accident.
_STRAY_SHARE = 0.02
_FEW = 3


@dataclass
class Examples:
    """`classes` are ordered by their `sizes`, the largest first. `wordings` name them, by number."""

    labels: Labels
    classes: list[str]
    sizes: list[int]
    many: bool
    hierarchy: Hierarchy
    wordings: list[tuple[int, str]]

    @classmethod
    def of(cls, store: Store, labels: Labels, recipe: Recipe, notes: list[str]) -> "Examples":
        names = sorted({name for own in labels.values() for name in own})
        _check(names, labels, recipe)
        is_filter = len(names) == 1 or are_sets(recipe.by)
        if not (recipe.many or (is_filter and recipe.many is None) or len(names) == 1):
            labelled = {id: own for id, own in labels.items() if own}
            if left := len(labels) - len(labelled):
                notes.append(
                    f"left out {counted(left, 'learning document')} without {listed(recipe.by)}; "
                    "with --many they count as having no class"
                )
            labels = labelled
        ancestry = None if recipe.flat or are_sets(recipe.by) else Ancestry(store, names)
        many = _are_many(labels) if recipe.many is None else recipe.many or len(names) == 1
        if ancestry and not recipe.many and any(own[1:] for own in labels.values()):
            narrowed = {id: ancestry.narrowest(own) for id, own in labels.items()}
            if not many or not _are_many(narrowed):
                labels, many = narrowed, False
        uses = Counter(name for own in labels.values() for name in own)
        classes = sorted(uses, key=lambda name: (-uses[name], name))
        _check(classes, labels, recipe)
        if tiny := [name for name in classes if uses[name] < _FEW]:
            notes.append(f"under {_FEW} documents to learn from, so seldom given: {listed(tiny, 5)}")
        hierarchy = ancestry.over(classes) if ancestry else Hierarchy(len(classes))
        wordings = [*enumerate(classes), *(ancestry.wordings(classes) if ancestry else ())]
        return cls(labels, classes, [uses[name] for name in classes], many, hierarchy, wordings)


def _are_many(labels: Labels) -> bool:
    several = sum(len(own) > 1 for own in labels.values())
    return several > _STRAY_SHARE * len(labels) or not all(labels.values())


def _check(classes: list[str], labels: Labels, recipe: Recipe) -> None:
    if not classes:
        raise UsageError(
            f"no learning document has {'a place in' if are_sets(recipe.by) else 'a value for'} {listed(recipe.by)}",
            "choose other documents with --learn, or other classes with --by",
        )
    if len(classes) == 1 and all(labels.values()):
        raise UsageError(
            f"all learning documents have the one class {classes[0]!r}, so there is nothing to tell apart",
            "let --learn take in documents without it too, or rank by likeness with askback similar",
        )
    if len(classes) > MOST_CLASSES:
        raise UsageError(
            f"{listed(recipe.by)} has {len(classes):,} values, and the limit is {MOST_CLASSES:,} classes",
            "choose a field of categories with --by",
        )
