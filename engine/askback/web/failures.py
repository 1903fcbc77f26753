"""Whatever goes wrong, as a status with a cause and a fix."""

import re
from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from askback.errors import Error, LoadConflict, ServerError, StoreError
from askback.serialise import failure
from askback.web.replies import reply


class TooLarge(Error):
    """A request past a stated limit."""


class Stopped(Error):
    """Work that was cancelled before it had a result."""


_STATUS = {TooLarge: 413, LoadConflict: 409, Stopped: 499, StoreError: 503, ServerError: 503}


def refusal(status: int, cause: str, fix: str = "", headers: Mapping[str, str] | None = None) -> Response:
    return reply(failure(Error(cause, fix)), status, headers)


def explain_failures(app: FastAPI) -> None:
    @app.exception_handler(Error)
    async def ours(_: Request, error: Error) -> Response:
        return reply(
            failure(error), next((_STATUS[kind] for kind in _STATUS if isinstance(error, kind)), 400)
        )

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        where, *names = first["loc"]
        name = names[0] if names and isinstance(names[0], str) else f"the {where}"
        message = re.sub(r"^(Value error, )?(.)", lambda match: match[2].lower(), first["msg"])
        fix = f"see {request.url.path} in /api/openapi.json"
        if where == "body" and "json" not in request.headers.get("content-type", ""):
            fix = "send JSON, with Content-Type: application/json"
        return refusal(400, f"{name}: {message}"[:300].encode(errors="replace").decode(), fix)

    @app.exception_handler(HTTPException)
    async def unknown(request: Request, error: HTTPException) -> Response:
        if isinstance(error.__cause__, Error):  # raised while the framework read the body
            return await ours(request, error.__cause__)
        cause = f"{request.method} {request.url.path}: {error.detail.lower()}"
        return refusal(error.status_code, cause, "/api/openapi.json lists the calls", error.headers)

    @app.exception_handler(ClientDisconnect)
    async def gone(_: Request, error: ClientDisconnect) -> Response:
        return refusal(499, "the upload was broken off; nothing was loaded")

    @app.exception_handler(Exception)
    async def unexpected(_: Request, error: Exception) -> Response:
        cause = f"askback failed with {type(error).__name__}"
        return refusal(500, cause, "its terminal has the details", {"connection": "close"})
