"""The three phases of named entity recognition: learn, apply and evaluate."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from askback.errors import UsageError
from askback.language.entities.mention import Mention, parted
from askback.language.entities.recogniser import Recogniser
from askback.problems.analyze.status import is_begun, model_of
from askback.problems.analyze.unparsable import Unparsable
from askback.problems.entities import lessons
from askback.problems.entities.evaluation import entity_scores
from askback.problems.entities.gold import GoldFile, gold_documents, overlap_notes
from askback.problems.entities.results import DocumentMention, Entities, Learned, entity_counts
from askback.problems.entities.stored import as_lesson, recogniser
from askback.problems.entities.texts import chosen_ids, parses, texts
from askback.problems.languages import languages_of
from askback.problems.wording import suggestion
from askback.progress import progress
from askback.records import Annotated
from askback.store import Store

MOST_KINDS = 40


@dataclass(frozen=True)
class Phases:
    """What `entities` and `relations` are asked to do besides reading a subset."""

    learn: GoldFile | None = None
    evaluate: GoldFile | None = None
    save: bool = False
    replace: bool = False
    forget: bool = False
    model: str | None = None

    def check(self, store: Store, subset: Any, lesson: str) -> None:
        if self.evaluate is not None and subset is not None:
            raise UsageError("--evaluate reads the gold file's own documents", "leave out the subset")
        if self.forget and (self.save or self.learn is not None):
            raise UsageError(
                "--forget does not go with --learn or --save", "to learn anew, use --save --replace"
            )
        if self.save:
            lessons.check_room(store, lesson, self.replace)

    def model_for(self, store: Store) -> str:
        return model_of(store.state() if store.exists() else {}, self.model)

    def notes(self, store: Store) -> list[str]:
        is_outdated = (self.save or self.forget) and store.exists() and is_begun(store.state())
        return ["run askback analyze again, to bring the graph in line with this"] * is_outdated


def entities(
    store: Store,
    subset: Any,
    phases: Phases,
    match: str | None,
    kind: str | None,
    all_kinds: bool,
    ellipses: bool,
) -> Entities:
    phases.check(store, subset, lessons.ENTITIES)
    if phases.save and phases.learn is None and match is None:
        raise UsageError("there is nothing to save", "give --learn GOLD or --match with --save")
    result = Entities()
    examples, gold = gold_documents(phases.learn, result.notes), gold_documents(phases.evaluate, result.notes)
    ids = [] if gold else chosen_ids(store, subset, result.notes)
    if phases.forget and not lessons.forget(store, lessons.ENTITIES):
        result.notes.append("nothing had been saved")
    reader = recogniser(store, match)
    if examples:
        reader = taught(reader, examples)
        assert reader.lessons
        result.learned = Learned.of(reader.lessons, len(examples))
    reader = reader.showing(all_kinds or kind is not None)
    if kind is not None and reader.kinds and kind.lower() not in map(str.lower, reader.kinds):
        raise UsageError(f"no entity is of the kind {kind!r}", suggestion(kind, reader.kinds, "kinds"))
    if phases.save:
        lessons.save(store, as_lesson(reader))
    result.notes += phases.notes(store)
    if ids and (reader.needs_parse or ellipses):
        ids = Unparsable(store, ids, phases.model_for(store)).left_out_of(ids, result.notes)
    result.documents = len(gold or ids)
    if reader.needs_parse and result.documents:
        result.notes.append(
            "with no vocabulary loaded, these are spaCy's entities and recurring noun phrases"
        )
    found, languages = [], languages_of(store, ids)
    with progress("Finding entities", result.documents) as advance:
        for document, mentions in _read(
            store, reader, gold or texts(store, ids), phases.model_for(store), ellipses, languages
        ):
            found += [mentions] if gold else []
            result.mentions += [
                DocumentMention(
                    document.id, m.start, m.end, m.text, m.kind, m.entity, m.name, m.confidence, m.match
                )
                for m in mentions
                if kind is None or m.kind.lower() == kind.lower()
            ]
            advance(1)
    result.entities = entity_counts(result.mentions)
    if gold:
        result.scores = entity_scores(gold, found)
        result.notes += overlap_notes(examples, gold)
    return result


def taught(reader: Recogniser, examples: Sequence[Annotated]) -> Recogniser:
    """With the same vocabulary, and the lessons of `examples` in place of any that it had."""
    from askback.language.entities import learning

    if (kinds := len({mention.kind for document in examples for mention in document.mentions})) > MOST_KINDS:
        raise UsageError(
            f"the gold has {kinds:,} kinds of entity, and at most {MOST_KINDS} can be learned",
            "merge the rare kinds, and check that the column of kinds does not hold ids",
        )
    with progress("Learning entities", learning.STEPS, "steps") as advance:
        return Recogniser(reader.vocabulary, learning.learn(reader.vocabulary, examples, advance))


def _read(
    store: Store,
    reader: Recogniser,
    documents: Iterable[Annotated],
    model: str | None,
    ellipses: bool,
    languages: dict[str, str],
) -> Iterator[tuple[Annotated, list[Mention]]]:
    if not reader.needs_parse and not ellipses:
        for each in documents:
            yield each, reader.find(parted(each.text, each.title_end), language=languages.get(each.id))
        return
    from askback.language.ellipses import find_coordinations
    from askback.problems.ellipses import phrase_table

    table = phrase_table(store) if ellipses else None
    for document, pieces in parses(documents, model, reader.needs_parse, languages):
        mentions = [
            replace(mention, start=start + mention.start, end=start + mention.end)
            for start, text, doc in pieces
            for mention in reader.find(text, doc, find_coordinations(doc, table) if ellipses else ())
            if "\f" not in mention.text
        ]
        yield document, mentions
