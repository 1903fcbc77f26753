"""Documents in a language for which no parser is at hand. They are left unanalysed, and the user is told."""

from collections.abc import Collection

from askback.errors import UsageError
from askback.language.parsing import lacking_model, model_name_for
from askback.problems.analyze.status import model_of
from askback.problems.languages import foreign_languages
from askback.problems.wording import counted
from askback.store import Store


class Unparsable:
    def __init__(self, store: Store, among: Collection[str], model: str | None = None) -> None:
        model = model or model_of(store.state())
        lacking = [code for code in foreign_languages(store) if among and not model_name_for(code, model)]
        rows = store.read("analysis.in_languages", ids=list(among), languages=lacking) if lacking else []
        self.by_language: dict[str, list[str]] = {row["language"]: row["ids"] for row in rows}
        self.ids = {id for ids in self.by_language.values() for id in ids}

    def left_out_of(self, ids: Collection[str], notes: list[str]) -> list[str]:
        """The others. Where there are none, the note is an error."""
        if self.ids and self.ids.issuperset(ids):
            raise UsageError(*self._problems[0])
        notes += self.notes
        return [id for id in ids if id not in self.ids]

    @property
    def _problems(self) -> list[tuple[str, str]]:
        """A cause and a fix for each language."""
        return [
            (f"{cause}, so {counted(len(ids), 'document')} cannot be analysed", fix)
            for language, ids in self.by_language.items()
            for cause, fix in [lacking_model(language)]
        ]

    @property
    def notes(self) -> list[str]:
        return ["; ".join(problem) for problem in self._problems]
