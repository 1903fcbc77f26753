"""Results as responses: the JSON that `--json` prints."""

from collections.abc import Mapping
from dataclasses import dataclass

from starlette.responses import Response

from askback.serialise import to_json


@dataclass
class Page:
    """A result that is a file of HTML, to be saved and never shown from here."""

    html: str
    name: str


def reply(result: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    if isinstance(result, Page):
        saved = {"content-disposition": f'attachment; filename="{result.name}"'}
        return Response(result.html, headers=saved, media_type="text/html")
    return Response(to_json(result), status, headers, "application/json")
