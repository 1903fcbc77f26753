"""The application: the API under /api, and the page's files under /."""

import mimetypes
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from starlette.responses import FileResponse
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from askback.web import problem_calls, view_calls
from askback.web.failures import explain_failures
from askback.web.guard import Guard
from askback.web.jobs import Jobs
from askback.web.limits import Limits
from askback.web.operation import Upload
from askback.web.routes import Routes

STATIC = Path(__file__).parent / "static"
OPERATIONS = [*problem_calls.OPERATIONS, *view_calls.OPERATIONS]

# Windows may have it as plain text, which no browser runs as a module.
mimetypes.add_type("text/javascript", ".js")


def application(jobs: Jobs, port: int, token: str) -> ASGIApp:
    app = FastAPI(
        title="askback",
        version=version("askback"),
        description="The Python API of askback. Results are the JSON that its commands print with --json.",
        openapi_url="/api/openapi.json",
        docs_url=None,  # those pages would load their scripts from the internet
        redoc_url=None,
        redirect_slashes=False,
    )
    routes = Routes(app, jobs)
    for operation in OPERATIONS:
        routes.add(operation)
    routes.add_jobs()
    app.add_route("/", lambda _: FileResponse(STATIC / "index.html"), include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    explain_failures(app)
    app.add_middleware(Limits, {each.path for each in OPERATIONS if issubclass(each.arguments, Upload)})
    described = app.openapi

    @cache
    def openapi() -> dict[str, Any]:
        description = described()
        description["components"]["schemas"] |= routes.schemas.named
        description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return description | {"security": [{"token": []}]}

    app.openapi = openapi  # type: ignore[method-assign]
    return Guard(app, port, token)
