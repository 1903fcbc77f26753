"""Operations as routes: GET and POST for one that reads, POST for one that writes or takes a file."""

import inspect
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import Body, FastAPI, Header, Query, Request
from pydantic import create_model
from starlette.responses import Response

from askback.web.jobs import Job, Jobs
from askback.web.operation import Call, Id, Operation, Subset, Text, Upload
from askback.web.replies import Page, reply
from askback.web.schemas import Schemas, reference

JobName = Annotated[
    str | None,
    Header(alias="X-Job", max_length=100, description="Any name, to follow or cancel the call at /api/jobs."),
]
_IN_AN_ADDRESS: dict[object, object] = {
    Subset: Text,
    Subset | None: Text | None,
    Id: Text,
    Id | None: Text | None,
}
_FILE = {"required": True, "content": {"application/octet-stream": {}}}


class Routes:
    def __init__(self, app: FastAPI, jobs: Jobs) -> None:
        self.app, self.jobs = app, jobs
        self.schemas = Schemas()

    def add(self, operation: Operation) -> None:
        text = inspect.cleandoc(operation.arguments.__doc__ or "")
        route = partial(self._route, operation.path, operation.method, text, operation.result)
        if issubclass(operation.arguments, Upload):
            route("POST", self._uploading(operation), requestBody=_FILE)
            return
        route("POST", self._calling(operation, _for_a_body(operation)))
        if not operation.writes:
            route("GET", self._calling(operation, _for_an_address(operation.arguments)))

    def add_jobs(self) -> None:
        async def status(name: str) -> Response:
            return reply(self.jobs.status(name))

        async def cancel(name: str) -> Response:
            await self.jobs.cancel(name)
            return reply(None)

        route = partial(self._route, "/api/jobs/{name}", "job")
        route("What the call with this X-Job is doing.", Job, "GET", status)
        route("Cancel the call with this X-Job, as Ctrl-C would.", type(None), "DELETE", cancel)

    def _calling(self, operation: Operation, arguments_type: Any) -> Callable[..., Any]:
        async def call(request: Request, arguments: arguments_type, job: JobName = None) -> Response:
            return await self.jobs.run(request, job, lambda: operation.call(self.jobs.corpus, arguments))

        return call

    def _uploading(self, operation: Operation) -> Callable[..., Any]:
        arguments_type: Any = Annotated[operation.arguments, Query()]

        async def upload(request: Request, arguments: arguments_type, job: JobName = None) -> Response:
            with TemporaryDirectory(prefix="askback-upload-") as folder:
                file = Path(folder, arguments.name)
                with file.open("wb") as copy:
                    async for chunk in request.stream():
                        copy.write(chunk)
                work = partial(operation.call, self.jobs.corpus, arguments, file=file)
                return await self.jobs.run(request, job, work)

        return upload

    def _route(
        self,
        path: str,
        name: str,
        text: str,
        result: Any,
        verb: str,
        endpoint: Callable[..., Any],
        **more: object,
    ) -> None:
        content = {"text/html": {}} if result is Page else _json(self.schemas.of(result))
        self.app.add_api_route(
            path,
            endpoint,
            methods=[verb],
            operation_id=f"{verb.lower()}_{name.replace('.', '_')}",
            summary=name,
            description=text,
            response_class=Response,
            responses={
                200: {"description": "The result.", "content": content},
                "default": {"description": "The cause, and the fix.", "content": _json(reference("Failure"))},
            },
            openapi_extra=more,
        )


def _json(schema: object) -> dict[str, object]:
    return {"application/json": {"schema": schema}}


def _for_a_body(operation: Operation) -> Any:
    """Its name is none that a result has. A call that needs no argument needs no body."""
    name = re.sub("[._]", "", operation.method.title()) + "Arguments"
    model = create_model(name, __base__=operation.arguments, __doc__=operation.arguments.__doc__)
    is_needed = any(field.is_required() for field in model.model_fields.values())
    return Annotated[model, Body() if is_needed else Body(default_factory=model)]


def _for_an_address(arguments: type[Call]) -> Any:
    fields: dict[str, Any] = {
        name: (_IN_AN_ADDRESS.get(field.annotation, field.annotation), field)
        for name, field in arguments.model_fields.items()
        if name not in arguments.writing
    }
    return Annotated[create_model(arguments.__name__, __base__=Call, **fields), Query()]
