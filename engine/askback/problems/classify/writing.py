"""Writes what `classify` was asked to keep. Everything is checked before anything is written."""

from collections import defaultdict
from collections.abc import Mapping

from askback.errors import UsageError
from askback.problems import sets
from askback.problems.classify.catalogue import all_profiles
from askback.problems.classify.naming import set_name
from askback.problems.classify.options import Outputs
from askback.problems.classify.profile import Profile
from askback.problems.classify.results import Classification
from askback.problems.classify.shelf import saving
from askback.problems.classify.tagging import check_field, check_untagged, write_tags
from askback.problems.wording import counted
from askback.store import Store
from askback_grammar.tree import SavedSet


def check_names(store: Store, outputs: Outputs) -> None:
    for name in (outputs.sets, outputs.review):
        if name is not None:
            sets.check_name(name)
    if outputs.tag is not None:
        check_field(outputs.tag)
    if outputs.save is not None:
        sets.check_name(outputs.save, "profile")
        if not outputs.replace and any(profile.name == outputs.save for profile in all_profiles(store)):
            raise UsageError(
                f"the profile {outputs.save!r} exists already", "choose another name, or pass --replace"
            )


def write(store: Store, outputs: Outputs, profile: Profile, result: Classification) -> None:
    if outputs == Outputs(replace=outputs.replace):
        return
    with store.writing():
        check_names(store, outputs)
        members = {} if outputs.sets is None else _class_sets(store, outputs.sets, result)
        review = {} if outputs.review is None else {outputs.review: dict.fromkeys(result.review, 1.0)}
        for name, weights in {**members, **review}.items():
            sets.check_free(store, name, weights, outputs.replace)
        if outputs.tag is not None and not outputs.replace:
            check_untagged(store, outputs.tag, result.labels)
        writes = [] if outputs.save is None else saving(outputs.save, profile)
        writes += [
            write for name, weights in {**members, **review}.items() for write in sets.saving(name, weights)
        ]
        if writes:
            store.write(*writes)
        if outputs.tag is not None:
            write_tags(store, outputs.tag, result.labels)
    done = {
        f"the profile {outputs.save}": outputs.save,
        f"the tags of {counted(len(result.labels), 'document')} in the field {outputs.tag}": outputs.tag,
        f"{counted(len(members), 'set')} named {outputs.sets}-CLASS": outputs.sets,
        f"the review list as {SavedSet(outputs.review or '')}": outputs.review,
    }
    result.written = [what for what, asked in done.items() if asked is not None]


def _class_sets(store: Store, prefix: str, result: Classification) -> Mapping[str, dict[str, float]]:
    """A class without documents gets no set, but one that it had is emptied."""
    members: dict[str, dict[str, float]] = defaultdict(dict)
    for name in sorted(
        {set_name(prefix, name) for name in result.classes}.intersection(store.value("sets.names"))
    ):
        members[name] = {}
    for id, labels in result.labels.items():
        for label in labels:
            members[set_name(prefix, label)][id] = max(result.confidences[id][label], 0.0001)
    return members
