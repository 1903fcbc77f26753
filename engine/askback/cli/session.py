"""What commands share: the corpus, how to print, and in the shell the earlier searches."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

import click

from askback.cli.output import echo, print_json, print_notes

if TYPE_CHECKING:
    from askback.corpus import Corpus
    from askback_grammar.tree import Query

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


@dataclass
class Session:
    db: str | None = field(default=None, repr=False)  # it may hold a password
    namespace: str | None = None
    json: bool = False
    earlier: dict[int, Query] = field(default_factory=dict)
    _corpora: dict[tuple[str | None, str | None], Corpus] = field(default_factory=dict, repr=False)

    @property
    def corpus(self) -> Corpus:
        key = (self.db, self.namespace)
        if key not in self._corpora:
            _import_driver_alone()
            from askback.corpus import open

            self._corpora[key] = open(self.db, namespace=self.namespace)
        return self._corpora[key]

    def at(self, namespace: str) -> Session:
        """This session on another corpus of the same database."""
        return replace(self, namespace=namespace)

    def subset(self, argument: str | None) -> Any:
        """A SUBSET argument as the corpus takes it."""
        if argument is None:
            return None
        self.corpus  # noqa: B018 - imports the driver the quick way
        from askback.problems.subsets import subset_argument

        return subset_argument(argument, self.earlier)

    def query(self, text: str | None) -> str | Query | None:
        """For a call that takes no `earlier`: a query with `#1` in it is parsed here."""
        if text is None or "#" not in text:
            return text
        from askback_grammar.parser import parse

        return parse(text, self.earlier)

    def show(self, result: T, render: Callable[[T], str]) -> None:
        """Print `result` as JSON, or as `render` words it. Its `notes` go to standard error."""
        print_notes(getattr(result, "notes", ()))
        if self.json:
            print_json(result)
        elif text := render(result):
            echo(text)

    def close(self) -> None:
        for corpus in self._corpora.values():
            corpus.close()


def _import_driver_alone() -> None:
    """The driver imports these where it finds them, for conversions that we never ask of it."""
    hidden = [name for name in ("pandas", "numpy", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        __import__("askback.store")
    finally:
        for name in hidden:
            del sys.modules[name]


def _remember(context: click.Context, option: click.Parameter, value: object) -> None:
    if value:
        setattr(context.ensure_object(Session), str(option.name), value)


def common_options(function: F) -> F:
    """--db, --namespace and --json, which may stand before or after a command's name."""
    shared: dict[str, Any] = {"expose_value": False, "callback": _remember, "is_eager": True}
    for option in (
        click.option("--json", is_flag=True, help="Print the result as JSON, and nothing else.", **shared),
        click.option(
            "--namespace", metavar="NAME", help="The corpus, where several share a database.", **shared
        ),
        click.option(
            "--db", metavar="PATH|URI", help="A folder or neo4j:// address. [default: ./askback.db]", **shared
        ),
    ):
        function = option(function)
    return function


def with_session(function: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command the common options, and the session as its first argument."""
    return common_options(click.pass_obj(function))


scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Share the work with a Dask cluster.")
replace_option = click.option("--replace", is_flag=True, help="Overwrite what is there.")
report_option = click.option(
    "--report", type=click.Path(), metavar="FILE.html", help="Also write a page to attach to a protocol."
)
