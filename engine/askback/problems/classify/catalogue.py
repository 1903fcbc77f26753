"""Saved profiles by name: listed, read and deleted."""

from askback.errors import UsageError
from askback.problems.classify.results import ClassTerms, ProfileInfo
from askback.problems.wording import suggestion
from askback.store import Store


def all_profiles(store: Store) -> list[ProfileInfo]:
    return [ProfileInfo(**row) for row in store.read("classify.all")] if store.exists() else []


def check_known(store: Store, name: str) -> None:
    if name not in (names := [profile.name for profile in all_profiles(store)]):
        raise UsageError(f"no profile is named {name!r}", suggestion(name, names, "profiles"))


def profile_terms(store: Store, name: str, limit: int) -> list[ClassTerms]:
    from askback.problems.classify.shelf import stored_profile

    if limit < 1:
        raise UsageError(f"the limit cannot be {limit}", "give 1 or more")
    return stored_profile(store, name, with_examples=False).terms(limit)


def delete_profile(store: Store, name: str) -> None:
    """The routes that apply it go with it."""
    check_known(store, name)
    with store.writing():
        store.write(("classify.delete", {"name": name}), ("routes.delete_of_profile", {"profile": name}))
