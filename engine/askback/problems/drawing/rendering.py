"""Fills the templates. Every value is escaped, so a document's text stays text."""

from collections.abc import Iterable
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from askback.errors import Error
from askback.problems.drawing import details_of
from askback.problems.wording import counted, listed

ROWS = 20  # of a table in a notebook


def fragment(template: str, result: object) -> str:
    """For a notebook, where a result is still worth showing when its database has gone."""
    try:
        details = details_of(result)
    except Error:
        details = None
    return render("notebook", body=f"{template}.html", result=result, details=details)


def render(template: str, **values: object) -> str:
    html = _environment().get_template(f"{template}.html").render(values)
    return html.encode(errors="replace").decode()  # a file's name may hold bytes that are no UTF-8


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["ROWS"] = ROWS
    environment.filters |= {
        "counted": counted,
        "listed": listed,
        "marked": _marked,
        "number": "{:,.0f}".format,
        "signed": "{:+,.0f}".format,
        "share": "{:.2f}".format,
        "percent": "{:.0%}".format,
    }
    return environment


def _marked(text: str, marks: Iterable[tuple[int, int]]) -> Markup:
    html, position = Markup(), 0
    for start, end in marks:
        html += Markup("{}<mark>{}</mark>").format(text[position:start], text[start:end])
        position = end
    return html + text[position:]
