"""What `analyze` adds to the terms. None may hold only because of which documents happen to be analysed."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from askback.errors import UsageError
from askback.language.frames.keys import asked_keys, spelling_of
from askback.problems.analyze.evidence import in_memory_sentences
from askback.problems.analyze.in_memory import analyses, is_few
from askback.problems.analyze.rows import mention_counts
from askback.problems.analyze.status import Pending, is_begun
from askback.problems.batches import batched
from askback.problems.languages import foreign_languages
from askback.problems.resolve.resolver import all_entities
from askback.problems.wording import counted
from askback.store import Store
from askback_grammar.tree import Frame

_BATCH = 2000


def check_frames_complete(store: Store, within: Collection[str] | None) -> None:
    unread = Pending(store, entities=False)
    lacking = unread if within is None else unread.among(within)
    if lacking and not is_few(store, unread):
        raise UsageError(
            f"frames are found by analysis, which {counted(len(lacking), 'document')} still lack",
            "run askback analyze, or keep --within to analysed documents",
        )


def documents_by_frame(store: Store, ids: list[str]) -> Iterator[tuple[Frame, frozenset[str], list[str]]]:
    """Each frame that several documents state, what a ban may know it by, and the documents that it finds."""
    documents: dict[str, list[str]] = defaultdict(list)
    spellings: dict[str, str] = {}
    languages = foreign_languages(store)
    for id, key in _stated(store, ids):
        front = key[: key.index(">") + 1]
        documents[front].append(id)
        spellings[front] = min(key, spellings.get(front, key))
    for front in sorted(front for front, stating in documents.items() if stating[0] != stating[-1]):
        head, modifier = spelling_of(spellings[front])
        found = [id for key in asked_keys(head, modifier, languages) for id in documents.get(key, ())]
        words = front[:-1].split("<")
        yield Frame(head, modifier), frozenset([front, f"{words[0]}<", f"<{words[1]}>", *words]), found


def _stated(store: Store, ids: list[str]) -> Iterator[tuple[str, str]]:
    for batch in batched(ids, _BATCH):
        yield from ((id, key) for id, keys in store.value("analysis.frame_keys", ids=batch) for key in keys)
    if is_few(store, unread := Pending(store, entities=False)):
        sentences = in_memory_sentences(store, unread, "frames")
        yield from ((row["id"], key) for row in sentences for key, _, _ in row["frames"])


def linked_documents(store: Store, tags: bool, among: list[str] | None) -> dict[str, list[str]]:
    """For each tag or else each mentioned entity, its documents: all, or those `among` some."""
    statement = "entities.documents_by_entity" if among is None else "entities.some_documents_by_entity"
    return dict(store.value(statement, tags=tags, ids=among))


def documents_by_entity(store: Store, among: list[str] | None) -> dict[str, list[str]]:
    """What `entity:` finds. While many documents await analysis, only the entities of vocabularies count."""
    documents = linked_documents(store, False, among)
    if not is_begun(store.state()) or not (unread := Pending(store, entities=True)):
        return documents
    vocabularies = {id: vocabulary for id, _, vocabulary, *_ in all_entities(store)}
    if not is_few(store, unread):
        return {id: ids for id, ids in documents.items() if vocabularies[id]}
    for analysis in analyses(store, unread, "entities"):
        for id in mention_counts(analysis).keys() & vocabularies.keys():
            documents.setdefault(id, []).append(analysis.id)
    return documents
