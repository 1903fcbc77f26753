"""List, count and two-step answers, from the relations between entities."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial

from askback.language.questions.lexicon import synonyms
from askback.language.questions.shapes import Shape, Step, shapes
from askback.language.relations.relation import combined
from askback.problems.analyze.status import status
from askback.problems.answer import facts
from askback.problems.answer.facts import Fact
from askback.problems.answer.results import Answer, Item
from askback.problems.answer.trace import Trace
from askback.problems.wording import counted, listed

_MOST_READINGS = 6


def answered_from_graph(trace: Trace, within: Collection[str] | None, least: float, result: Answer) -> bool:
    readings = list(shapes(result.question, partial(facts.known_verb, trace)))[:_MOST_READINGS]
    for in_memory in (False, True):
        for shape in readings:
            if _suits(trace, shape, in_memory):
                walk = _Walk(trace, within, in_memory)
                if items := walk.items(shape.step):
                    _report(shape, [item for item in items if item.confidence >= least], result)
                    result.notes += [*dict.fromkeys(walk.notes), *_coverage(trace, in_memory)]
                    return True
    return False


def _suits(trace: Trace, shape: Shape, in_memory: bool) -> bool:
    """One fact about a plain name is better read from its sentence. Analysing in memory is for the rest."""
    if isinstance(shape.step.other, Step):
        return True
    if in_memory and not shape.wants_many:
        return False
    return (shape.wants_many and not in_memory) or bool(
        facts.vocabulary_entities(trace.store, shape.step.other)
    )


def _report(shape: Shape, items: list[Item], result: Answer) -> None:
    method = "count" if shape.counts else "two-step" if isinstance(shape.step.other, Step) else "list"
    if items:
        result.take_all(items, method)
        result.answer = str(len(items)) if shape.counts else result.answer


def _coverage(trace: Trace, in_memory: bool) -> list[str]:
    counts = status(trace.store)
    if not (due := counts.documents - counts.analysed):
        return []
    read = "only the best few were read for this" if in_memory else "what they say is missing here"
    return [f"not analysed: {counted(due, 'document')}; {read}; askback analyze reads them all"]


@dataclass
class _Walk:
    trace: Trace
    within: Collection[str] | None
    in_memory: bool
    notes: list[str] = field(default_factory=list)

    def items(self, step: Step) -> list[Item]:
        """The best attested first."""
        earlier: dict[str, Item] = {}
        if isinstance(step.other, Step):
            earlier = {item.entity or "": item for item in self.items(step.other)}
            names = {id: item.answer for id, item in earlier.items()}
        else:
            names = dict.fromkeys(facts.entities_named(self.trace.store, step.other), step.other)
        found = self._facts(step, names) if names else []
        if not found and not earlier and names and not self.in_memory:
            narrower = self.trace.store.value("answers.narrower", ids=list(names))
            if narrower and (found := self._facts(step, dict.fromkeys(narrower, ""))):
                self.notes.append(f"nothing is said of {step.other} itself, so narrower concepts were taken")
        groups = defaultdict(list)
        for fact in sorted(self._of_kind(found, step.kind), key=lambda fact: (-fact.confidence, str(fact))):
            groups[fact.id].append(fact)
        items = [_item(group, earlier) for group in groups.values()]
        items.sort(key=lambda item: (-item.confidence, -len(item.evidence), item.answer))
        known = listed(list(dict.fromkeys(names.values())))
        roles = f"?, {known}" if step.are_agents else f"{known}, ?"
        self.trace.stage(
            "relations in memory" if self.in_memory else "graph query",
            [f"{step.frame}({roles}), of the kind: {step.kind or 'any'}", counted(len(items), "answer")],
        )
        return items

    def _facts(self, step: Step, names: dict[str, str]) -> list[Fact]:
        found = facts.stored_facts(self.trace, names, step.frame, step.are_agents)
        if self.in_memory:
            words = dict.fromkeys([step.frame, *synonyms(step.frame)], 0.2) | dict.fromkeys(
                names.values(), 1.0
            )
            found += facts.read_facts(
                self.trace.store, names, words, step.frame, step.are_agents, self.within
            )
        return [fact for fact in found if self.within is None or fact.evidence[0].document in self.within]

    def _of_kind(self, found: list[Fact], kind: str) -> list[Fact]:
        if not found or not kind:
            return found
        fitting = facts.of_kind(self.trace, {fact.id for fact in found}, kind)
        if fitting is None:
            self.notes.append(f"no vocabulary says what {kind!r} covers, so things of any kind are given")
            return found
        # A name that no vocabulary lists has only spaCy's guess for a kind.
        return [fact for fact in found if fact.id in fitting or fact.id.startswith("name:")]


def _item(group: list[Fact], earlier: dict[str, Item]) -> Item:
    """A document counts once. A path is as sure as both of its steps."""
    by_document: dict[str | None, float] = {}
    for fact in group:
        confidence = fact.confidence * (earlier[fact.known].confidence if earlier else 1)
        by_document[fact.evidence[0].document] = max(
            confidence, by_document.get(fact.evidence[0].document, 0)
        )
    via = [earlier[known] for known in dict.fromkeys(fact.known for fact in group)] if earlier else []
    evidence = [*(each for fact in group for each in fact.evidence), *(item.evidence[0] for item in via)]
    confidence = combined(list(by_document.values()))
    return Item(
        group[0].name, confidence, list(dict.fromkeys(evidence)), group[0].id, [i.answer for i in via]
    )
