"""The classes that people gave to documents: the values of a field, or the sets that hold them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from askback.errors import UsageError
from askback.formats.values import as_text
from askback.problems import sets
from askback.problems.batches import batched
from askback.problems.wording import listed, suggestion
from askback.store import Store
from askback_grammar.resolved import Scalar

Labels = dict[str, list[str]]
TAG_FIELDS = ("labels", "label", "tags", "tag", "mesh")
_CLASS_FIELDS = ("class", "classes", "category", "categories", "topic", "topics")
_BATCH = 20_000


def are_sets(by: Sequence[str]) -> bool:
    return bool(by) and all(name.startswith("@") for name in by)


def checked_source(store: Store, by: Sequence[str]) -> tuple[str, ...]:
    """`by` as the corpus spells it."""
    if are_sets(by):
        known = store.value("sets.names")
        for name in by:
            if name[1:] not in known:
                raise UsageError(f"no set is named {name[1:]!r}", suggestion(name[1:], known, "sets"))
        return tuple(by)
    if len(by) > 1:
        raise UsageError(f"the classes cannot come from {listed(by)}", "name one field, or sets: @a,@b")
    fields = store.state()["fields"]
    names = tuple(name.lower().replace(" ", "_") for name in by)
    if names and names[0] not in fields:
        raise UsageError(f"no field is named {by[0]!r}", suggestion(by[0], fields, "fields"))
    return names


def usual_source(store: Store, ids: Sequence[str]) -> tuple[tuple[str, ...], Labels]:
    """The first field of tags or classes that any of these documents has, and its values."""
    fields = store.state()["fields"]
    for name in (*TAG_FIELDS, *_CLASS_FIELDS):
        if name in fields and any((labels := read_labels(store, ids, (name,))).values()):
            return (name,), labels
    raise UsageError(
        "the learning documents have no labels",
        f"name the field that holds their classes with --by ({listed(fields)}), or sets: --by @a,@b"
        if fields
        else "load them with a column named labels, or name sets as the classes: --by @a,@b",
    )


def read_labels(store: Store, ids: Sequence[str], by: Sequence[str]) -> Labels:
    if are_sets(by):
        members = {name[1:]: sets.members(store, name[1:]) for name in by}
        return {id: [name for name, held in members.items() if id in held] for id in ids}
    batches = (store.value("classify.values", ids=batch, field=by[0]) for batch in batched(ids, _BATCH))
    held = {id: tuple(values) for batch in batches for id, values in batch}
    return _as_classes(held)


def _as_classes(held: Mapping[str, tuple[Scalar, ...]]) -> Labels:
    """Names that differ only in letter case are one class, spelled as most documents have it."""
    uses = Counter(chain.from_iterable(held.values()))
    names = {
        value: as_text(value).strip() for value in sorted(uses, key=lambda each: (uses[each], str(each)))
    }
    usual = {name.casefold(): name for name in names.values()}
    classes = {
        values: tuple(dict.fromkeys(usual[names[value].casefold()] for value in values if names[value]))
        for values in set(held.values())
    }
    return {id: list(classes[values]) for id, values in held.items()}
