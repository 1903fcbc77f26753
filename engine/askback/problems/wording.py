"""Pieces that messages share."""

from collections.abc import Iterable, Sequence
from numbers import Integral

from askback.errors import UsageError


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[object], most: int = 10) -> str:
    shown = ", ".join(map(str, names[:most]))
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"


def check_count(name: str, given: object, least: int, most: int | None = None) -> None:
    whole = int(given) if isinstance(given, Integral) and not isinstance(given, bool) else None
    if whole is None or whole < least or (most is not None and whole > most):
        limits = f"of {least} or more" if most is None else f"from {least} to {most:,}"
        raise UsageError(f"{name} cannot be {given!r}", f"give a whole number {limits}")


def nearest(name: str, known: Iterable[str], limit: int = 3, least: int = 60) -> list[str]:
    """The known names that `name` may be a slip for, the likeliest first."""
    from rapidfuzz import fuzz, process

    found = process.extract(
        name, sorted(known), scorer=fuzz.ratio, processor=str.casefold, limit=limit, score_cutoff=least
    )
    return [match for match, _, _ in found]


def suggestion(name: str, known: Iterable[str], kind: str) -> str:
    """The fix for an unknown name."""
    known = sorted(set(known))
    close = nearest(name, known) or [other for other in known if name.casefold() in other.casefold()][:3]
    if close:
        return "try " + " or ".join(map(repr, close))
    return f"the corpus has {listed(known)}" if known else f"the corpus has no {kind}"
