"""A block's tags, mentions and analysis, against the documents that they came from."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from askback.language.gazetteer import Gazetteer
from askback.problems.check.inspection import Inspection
from askback.problems.check.leftovers import retiring
from askback.problems.load.entry import Entry
from askback.problems.load.indexing import Indexed
from askback.problems.load.links import entity_of, mentions_in, stored_gazetteer, tag_writes
from askback.records import Tag
from askback.store import Write

OWN_SOURCE = "cypher"
_NO_WORD = re.compile(r"[\W_]+")


@dataclass
class Stored:
    """A row of `check.documents`."""

    node: str
    properties: dict[str, Any]
    tags: list[list[Any]]
    mentions: list[list[Any]]
    sentences: list[list[Any]]
    entry: Entry
    is_edited: bool = False
    is_renamed: bool = False


class Links:
    def __init__(self, check: Inspection) -> None:
        self.check = check
        # Half a vocabulary says nothing of what the links should be.
        self._can_tell = not check.store.state().get("relinking")

    @cached_property
    def gazetteer(self) -> Gazetteer:
        return stored_gazetteer(self.check.store)

    def repairs(self, documents: list[Stored], indexed: Indexed) -> list[Write]:
        outdated = [document.entry.id for document in documents if not _is_true(document)]
        writes: list[Write] = []
        if self.check.found("analysis", outdated) and self.check.repairs:
            sentences = self.check.store.value("check.sentences_of", ids=outdated)
            writes += [("check.forget_analysis", {"ids": outdated}), retiring(sentences)]
        if edited := [document.entry.id for document in documents if document.is_edited]:
            writes.append(("check.drop_similar", {"ids": edited}))
        if self._can_tell:
            writes += [*self._tags(documents), *self._mentions(documents, indexed, set(outdated))]
        return writes

    def _tags(self, documents: list[Stored]) -> list[Write]:
        """A tag that an analyst has added joins the document's own, so that no later load drops it."""
        lacking, adopting = [], []
        for document in documents:
            entry, linked = document.entry, {id for id, *_ in document.tags}
            due = {tag: entity_of(tag, self.gazetteer) for tag in entry.tags}
            if own := [_as_tag(*link) for link in document.tags if link[0] not in due.values()]:
                # Where a vocabulary has the name of such a tag, that concept is linked too.
                known = set(entry.tags)
                if new := [tag for tag in dict.fromkeys(own) if tag not in known]:
                    entry.tags = [*entry.tags, *new]
                    due |= {tag: entity_of(tag, self.gazetteer) for tag in new}
                    adopting.append(entry)
            if missing := [tag for tag, entity in due.items() if entity not in linked]:
                lacking.append(Entry(entry.id, "", "", {}, missing, False))
        writes: list[Write] = []
        if self.check.found("own_tags", ids := [entry.id for entry in adopting]):
            writes.append(
                ("documents.set_origins", {"origins": [[each.id, each.origin()] for each in adopting]})
            )
            writes.append(("check.complete_tags", {"ids": ids, "source": OWN_SOURCE}))
        if self.check.found("tags", [entry.id for entry in lacking]):
            writes += tag_writes(lacking, self.gazetteer)
        return writes

    def _mentions(self, documents: list[Stored], indexed: Indexed, outdated: set[str]) -> list[Write]:
        """A link with other properties than `count` is somebody's own, and stays."""
        wrong, setting, dropping = [], [], []
        for document in documents:
            entry = document.entry
            if document.properties.get("_analysed", "syntax") != "syntax" and entry.id not in outdated:
                due: dict[str, int] = Counter(id for *_, ids in document.sentences for id in ids)
            else:
                due = mentions_in(
                    entry, indexed.tokens[entry.id], indexed.languages[entry.id], self.gazetteer
                )
            has = {id: count for id, count, _ in document.mentions}
            differing = [[entry.id, id, count] for id, count in due.items() if has.get(id) != count]
            spare = [[entry.id, id] for id, _, is_ours in document.mentions if is_ours and id not in due]
            wrong += [entry.id] if (differing or spare) and entry.id not in outdated else []
            setting += differing
            dropping += spare
        self.check.found("mentions", wrong)
        rows = {"check.set_mentions": setting, "check.drop_mentions": dropping}
        return [(name, {"rows": some}) for name, some in rows.items() if some]


def _as_tag(id: object, name: object, source: object, major: object, qualifiers: object) -> Tag:
    listed = tuple(map(str, qualifiers)) if isinstance(qualifiers, list) else ()
    return Tag(str(name or id), str(source or OWN_SOURCE), str(id), major is True, listed)


def _is_true(document: Stored) -> bool:
    """Whether its sentences stand where they say, leave no word out, and have all their entities."""
    if "_analysed" not in document.properties:
        return not any(field in ("title", "text") for field, *_ in document.sentences)
    if document.is_renamed:
        return False
    for field, text in (("title", document.entry.title), ("text", document.entry.text)):
        covered = 0
        for place, start, signal, entities in document.sentences:
            if place != field:
                continue
            if type(start) is not int or not text.startswith(str(signal), start) or None in entities:
                return False
            covered += len(_NO_WORD.sub("", str(signal)))
        if covered != len(_NO_WORD.sub("", text)):
            return False
    return True
