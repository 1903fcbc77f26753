"""What sentences say: parses, frames, ellipses, entities, relations and answers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from askback.corpus.calls import Calls, SubsetLike
from askback.problems.steady import steady

if TYPE_CHECKING:
    from askback.language.ellipses import Coordination
    from askback.problems.analyze.run import AnalyzeResult
    from askback.problems.answer.results import Answer, Taught
    from askback.problems.entities import Entities
    from askback.problems.entities.gold import GoldFile
    from askback.problems.frames import Frames
    from askback.problems.parse import Parse
    from askback.problems.relations.results import Relations


class AnalysisCalls(Calls):
    def analyze(
        self,
        subset: SubsetLike = None,
        *,
        model: str | None = None,
        workers: int | None = None,
        scheduler: Any = None,
    ) -> AnalyzeResult:
        """Add sentences, mentions, frames, ellipses and relations to the documents that lack them."""
        from askback.problems.analyze.run import analyze

        return analyze(self.store, subset, model, workers, scheduler=scheduler)

    @steady
    def parse(
        self,
        text: str | None = None,
        *,
        subset: SubsetLike = None,
        save: bool = False,
        model: str | None = None,
    ) -> Parse:
        """The dependency trees of a text or of a subset. `save` keeps a subset's on its sentences."""
        from askback.problems.parse import parse

        return parse(self.store, text, subset, save, model)

    @steady
    def frames(
        self,
        text: str | None = None,
        *,
        subset: SubsetLike = None,
        limit: int | None = None,
        model: str | None = None,
    ) -> Frames:
        """The frames of a text or else the commonest of the documents, all or those like `[pollution, ?]`."""
        from askback.problems.frames import frames

        return frames(self.store, text, subset, limit, model)

    def ellipses(
        self, text: str, span: tuple[int, int] | None = None, *, model: str | None = None
    ) -> list[Coordination]:
        """The coordinations in `text` that leave words out; with `span`, the one between those offsets."""
        from askback.problems.ellipses import ellipses

        return ellipses(self.store, text, span, model)

    @steady
    def entities(
        self,
        subset: SubsetLike = None,
        learn: GoldFile | None = None,
        *,
        evaluate: GoldFile | None = None,
        save: bool = False,
        replace: bool = False,
        forget: bool = False,
        match: str | None = None,
        kind: str | None = None,
        all_kinds: bool = False,
        ellipses: bool = False,
        model: str | None = None,
    ) -> Entities:
        """The `mentions` of entities. Offsets count over the title, one space and the text.

        `learn` and `evaluate` are gold files, PubTator or BioC. Only `save` and `forget` write.
        """
        from askback.problems.entities import Phases, entities

        phases = Phases(learn, evaluate, save, replace, forget, model)
        return entities(self.store, subset, phases, match, kind, all_kinds, ellipses)

    @steady
    def relations(
        self,
        subset: SubsetLike = None,
        learn: GoldFile | None = None,
        *,
        evaluate: GoldFile | None = None,
        save: bool = False,
        replace: bool = False,
        forget: bool = False,
        predicate: str | None = None,
        entity: str | None = None,
        confidence: float = 0.0,
        model: str | None = None,
    ) -> Relations:
        """How entities are related, with the sentences as evidence. Learns and scores as `entities` does."""
        from askback.problems.entities import Phases
        from askback.problems.relations.phases import Wanted, relations

        phases = Phases(learn, evaluate, save, replace, forget, model)
        return relations(self.store, subset, phases, Wanted(predicate, entity, confidence))

    @steady
    def ask(
        self,
        question: str,
        *,
        within: SubsetLike = None,
        confidence: float | None = None,
        neural: bool | None = None,
        reader: str | None = None,
        reranker: str | None = None,
        checker: str | None = None,
        explain: bool = False,
    ) -> Answer:
        """A short `answer` with its `sentence` and `document`, or None where none is as sure as `confidence`.

        The neural extra is used where it is installed, unless `neural` is False.
        """
        from askback.problems.answer.asking import Options, ask
        from askback.problems.answer.from_reader import Models

        options = Options(confidence, neural, Models(reader, reranker, checker), explain)
        return ask(self.store, question, within, options)

    def learn_questions(
        self,
        learn: GoldFile | None = None,
        *,
        evaluate: GoldFile | None = None,
        save: bool = False,
        replace: bool = False,
        forget: bool = False,
    ) -> Taught:
        """Learn classes and answer patterns from a file of questions. With `save`, `ask` uses them."""
        from askback.problems.answer.teaching import teach

        return teach(self.store, learn, evaluate, save, replace, forget)
