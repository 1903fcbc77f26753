"""Results that draw themselves in a notebook. Jinja and the templates load at the first drawing."""

import dataclasses
from collections.abc import Callable, Collection
from functools import wraps
from typing import Any, TypeVar, cast

from askback.paths import user_path
from askback.problems.wording import counted
from askback_grammar.tree import Query

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
_LONGEST_VALUE = 70


def drawn(template: str) -> Callable[[type[T]], type[T]]:
    """Have a result drawn by `templates/NAME.html`. A dataclass gets a short repr too, unless it has repr=False."""

    def as_html(result: object) -> str:
        from askback.problems.drawing.rendering import fragment

        return fragment(template, result)

    def decorate(cls: Any) -> Any:
        cls._repr_html_ = as_html
        if dataclasses.is_dataclass(cls) and cls.__dataclass_params__.repr:  # type: ignore[union-attr]
            cls.__repr__ = _short_repr  # type: ignore[method-assign]
        return cls

    return decorate


def reported(method: F) -> F:
    """Serves a method's keywords `report` and `replace`. A bad path is refused before the long work."""

    @wraps(method)
    def call(*arguments: Any, **options: Any) -> Any:
        if options.get("report") is None:
            return method(*arguments, **options)
        from askback.problems.drawing.pages import checked_path, write_report

        replace = options.get("replace", False)
        path = checked_path(user_path(options["report"]), replace)
        result = method(*arguments, **options)
        write_report(path, result.to_html(), replace)
        return result

    return cast(F, call)


@dataclasses.dataclass(frozen=True)
class _Source:
    read: Callable[[Any], Any] | None = None

    def __reduce__(self) -> tuple[type, tuple[()]]:
        """A connection cannot be pickled, so a copy of the result is drawn without details."""
        return _Source, ()


def with_details(result: T, read: Callable[[T], Any]) -> T:
    """`read` gets from the store what only a drawing needs, such as titles. It is no field, so no JSON key."""
    vars(result)["_details"] = _Source(read)
    return result


def details_of(result: object) -> Any:
    source = getattr(result, "_details", _Source())
    return source.read(result) if source.read else None


def _short_repr(result: Any) -> str:
    fields = [field.name for field in dataclasses.fields(result) if field.repr]
    values = ", ".join(f"{name}={_brief(getattr(result, name))}" for name in fields)
    return f"{type(result).__name__}({values})"


def _brief(value: object) -> str:
    if isinstance(value, str | Query):
        text = str(value)
        return repr(text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 1] + "…")
    if isinstance(value, float):
        return str(round(value, 3))
    size = len(value) if isinstance(value, Collection) else 0
    if size <= 5 and len(text := repr(value)) <= _LONGEST_VALUE:
        return text
    return f"<{counted(size, 'item') if size else type(value).__name__}>"
