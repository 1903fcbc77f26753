"""What an operation of the API is made of. No argument is ever a path: a str is a query, as in Python."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from askback.corpus import Corpus
from askback.web.replies import Page

LONGEST_TEXT = 1_000_000

# A constrained str must also be Unicode: half a surrogate pair would get as far as the driver.
Text = Annotated[str, StringConstraints(max_length=LONGEST_TEXT)]
Count = Annotated[int, Field(ge=0, le=1_000_000_000)]
Id = Text | int
Members = Text | list[Id] | dict[Text, float]


class Judged(BaseModel):
    """A subset, with documents that were marked in or out of it."""

    model_config = ConfigDict(extra="forbid")

    of: Members
    relevant: list[Id] = []
    irrelevant: list[Id] = []


# A query, ids, ids with their weights, or one of those with marks. In an address it can only be a query.
Subset = Members | Judged


def _plain_name(name: str) -> str:
    if not name.strip(". ") or not name.isprintable() or set(name) & set("/\\:") or len(name.encode()) > 200:
        raise ValueError("give a file's name of up to 200 bytes, without a folder, slash or colon")
    return name


class Call(BaseModel):
    """The arguments of a Python call. Those that are not given keep the defaults that it has in Python."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    # Arguments that make the call write. Only POST takes them.
    writing: ClassVar[tuple[str, ...]] = ("save", "replace")


class Upload(Call):
    name: Annotated[Text, AfterValidator(_plain_name), Field(description="The file's name tells its format.")]


Arguments = TypeVar("Arguments", bound=type[Call])


@dataclass(frozen=True)
class Operation:
    """`method` is that of a `Corpus`, and its address too. The docstring of `arguments` describes it."""

    method: str
    arguments: type[Call]
    result: Any
    writes: bool = False
    html_file: str | None = None  # the name under which a result that is a page is saved

    @property
    def path(self) -> str:
        return "/api/" + self.method.replace(".", "/")

    def call(self, corpus: Corpus, arguments: Call, **more: object) -> object:
        given = {name: getattr(arguments, name) for name in arguments.model_fields_set}
        if "save" in self.arguments.model_fields:  # nothing is written unasked, whatever Python's default
            given.setdefault("save", self.arguments.model_fields["save"].default)
        if isinstance(arguments, Upload):
            del given["name"]  # the file has it
        for name, value in given.items():
            if isinstance(value, Judged):
                given[name] = corpus.views.judged(value.of, value.relevant, value.irrelevant)
        result = attrgetter(self.method)(corpus)(**given, **more)
        return Page(result, self.html_file) if self.html_file else result


class Operations(list[Operation]):
    def add(self, method: str, result: Any, **more: Any) -> Callable[[Arguments], Arguments]:
        """Decorates the class that has the arguments of `method`."""

        def added(arguments: Arguments) -> Arguments:
            self.append(Operation(method, arguments, result, **more))
            return arguments

        return added
