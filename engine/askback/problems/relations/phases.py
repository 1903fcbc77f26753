"""The three phases of relation extraction: learn, apply and evaluate."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from askback.errors import UsageError
from askback.language.entities.recogniser import Recogniser
from askback.language.frames.keys import head_key
from askback.language.gazetteer import singular_key
from askback.language.relations.extractor import Extractor
from askback.language.words import name_key
from askback.problems.analyze.analyser import Analyser
from askback.problems.analyze.status import Pending, model_of
from askback.problems.analyze.unparsable import Unparsable
from askback.problems.entities import lessons
from askback.problems.entities.gold import gold_documents, overlap_notes
from askback.problems.entities.phases import Phases, taught
from askback.problems.entities.stored import as_lesson, recogniser
from askback.problems.entities.texts import chosen_ids
from askback.problems.relations.edges import check_few, read_edges, stored_edges
from askback.problems.relations.gold import parsed_examples, relation_scores, trained
from askback.problems.relations.results import Edge, Relations, across_documents
from askback.problems.relations.stored import extractor, hierarchy
from askback.problems.wording import counted, suggestion
from askback.records import Annotated
from askback.store import Store


@dataclass(frozen=True)
class Wanted:
    """`entity` is an id or a name, on either side."""

    predicate: str | None = None
    entity: str | None = None
    confidence: float = 0.0

    def __post_init__(self) -> None:
        if not 0 <= self.confidence <= 1:
            raise UsageError(f"there is no confidence of {self.confidence}", "give a number from 0 to 1")


def relations(store: Store, subset: Any, phases: Phases, wanted: Wanted) -> Relations:
    phases.check(store, subset, lessons.RELATIONS)
    if phases.save and phases.learn is None:
        raise UsageError("there is nothing to save", "give --learn GOLD with --save")
    result = Relations()
    examples, gold = gold_documents(phases.learn, result.notes), gold_documents(phases.evaluate, result.notes)
    ids = [] if gold else chosen_ids(store, subset, result.notes)
    result.documents = len(gold or ids)
    if phases.forget and not lessons.forget(store, lessons.RELATIONS):
        result.notes.append("nothing had been saved")
    model = phases.model_for(store)
    if ids:
        unparsed = Pending(store, entities=True).among(ids) if not examples else ids
        ids = Unparsable(store, unparsed, model).left_out_of(ids, result.notes)
    if examples:
        unread = ids
        check_few(store, ids, "learn with --save and no subset, and then run askback analyze")
    else:
        due = Pending(store, entities=True).among(ids) if ids else set()
        unread = [id for id in ids if id in due or model != model_of(store.state())]
        check_few(store, unread, "run askback analyze first")
    reader, relater = None, None
    if examples:
        relater = trained(parsed_examples(examples, model, phases.learn), hierarchy(store), result.notes)
        result.learned = [learned.predicate for learned in relater.models]
        if phases.save or ids:
            reader = _reader_for(store, relater, examples, phases, result.notes)
    result.notes += phases.notes(store)
    if gold:
        scored = parsed_examples(gold, model, phases.evaluate)
        result.scores = relation_scores(gold, scored, relater or extractor(store))
        result.notes += overlap_notes(examples, gold)
    elif ids:
        edges = list(stored_edges(store, sorted(set(ids) - set(unread))))
        if unread:
            usual = Analyser.of(store, model, "relations")
            analyser = replace(usual, recogniser=reader, extractor=relater) if relater else usual
            edges += read_edges(store, unread, analyser)
            if not examples:
                result.notes.append(
                    f"analysed {counted(len(unread), 'document')} in memory; askback analyze would keep that"
                )
        found = across_documents(_chosen(store, edges, wanted, result.notes))
        result.relations = [related for related in found if related.confidence >= wanted.confidence]
    return result


def _reader_for(
    store: Store, relater: Extractor, examples: Sequence[Annotated], phases: Phases, notes: list[str]
) -> Recogniser:
    """A learned relation needs entities of its kinds. Unless some are saved, the same gold teaches them."""
    reader = recogniser(store)
    to_save: dict[str, object] = {lessons.RELATIONS: relater.models}
    needed = {kind for model in relater.models for kinds in model.kinds for kind in kinds}
    if not reader.lessons:
        reader = taught(reader, examples).showing(all_kinds=True)
        to_save |= as_lesson(reader)
        notes.append(f"the gold's entities were learned {'and saved ' * phases.save}too")
    elif missing := needed - set(map(str.lower, reader.kinds)):
        notes.append(
            f"the saved entities include no {' or '.join(sorted(missing))}, which these relations need: "
            f"run askback entities --learn {phases.learn} --save --replace"
        )
    if phases.save:
        lessons.save(store, to_save)
    return reader


def _chosen(store: Store, edges: list[Edge], wanted: Wanted, notes: list[str]) -> Iterable[Edge]:
    if wanted.predicate is not None:
        predicates = {edge.predicate for edge in edges}
        asked = head_key(wanted.predicate)
        same = {predicate for predicate in predicates if head_key(predicate) == asked}
        edges = [edge for edge in edges if edge.predicate in same]
        if not edges:
            notes.append(
                f"no relation has the predicate {wanted.predicate!r}; {suggestion(wanted.predicate, predicates, 'relations')}"
            )
    if wanted.entity is not None and edges:
        names = {edge.subject: edge.subject_name for edge in edges} | {e.object: e.object_name for e in edges}
        key = singular_key(wanted.entity)
        synonyms = store.read("entities.with_synonym", keys=[name_key(wanted.entity)])
        meant = {wanted.entity, *(row["id"] for row in synonyms)}
        meant |= {id for id, name in names.items() if singular_key(name) == key}
        edges = [edge for edge in edges if edge.subject in meant or edge.object in meant]
        if not edges:
            notes.append(
                f"no relation has the entity {wanted.entity!r}; {suggestion(wanted.entity, names.values(), 'relations')}"
            )
    return edges
