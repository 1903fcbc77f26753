"""Gold annotations of entities and relations, from PubTator or BioC."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from askback.errors import FileError
from askback.formats.detection import document_format
from askback.formats.identifiers import canonical_id
from askback.formats.readers import bioc, pubtator
from askback.formats.source import Source
from askback.formats.unpacking import read_each
from askback.records import Annotated, GoldMention, GoldRelation, Skipped

_NO_ID = ("", "-", "-1", "None")
_ID_INFONS = ("identifier", "Identifier", "MESH", "concept_id", "id")
_ARGUMENT_INFONS = (("entity1", "entity2"), ("role1", "role2"), ("Chemical", "Disease"), ("Gene1", "Gene2"))
_OFFSET = re.compile(r"\d{1,12}")
_MISPLACED = "its offsets do not point at its text"


@dataclass
class Gold:
    documents: list[Annotated] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def read_gold(path: Path) -> Gold:
    gold = Gold()
    for item in read_each(path, path.name, _read, streamed=False):
        if isinstance(item, Skipped):
            gold.skipped.append(item)
        else:
            gold.documents.append(item)
    if not any(document.mentions for document in gold.documents):
        first = "".join(f" (line {skipped.line}: {skipped.reason})" for skipped in gold.skipped[:1])
        raise FileError(
            f"{path}: it has no usable annotations of entities{first}",
            "give a file in which mentions are marked, with offsets over the title, one space and the text",
        )
    return gold


def _read(source: Source) -> Iterator[Annotated | Skipped]:
    format = document_format(source)
    if format not in ("pubtator", "bioc"):
        raise source.error("it is neither PubTator nor BioC", "give gold annotations in one of these formats")
    return _pubtator(source) if format == "pubtator" else _bioc(source)


def _ids(written: object) -> tuple[str, ...]:
    """`MESH:D003920` is `D003920`, as in the vocabulary. A composite mention has several ids."""
    ids = (id.strip().removeprefix("MESH:") for id in re.split("[|,;+]", str(written or "")))
    return tuple(id for id in ids if id not in _NO_ID)


def _relations(predicate: str, subjects: object, objects: object) -> list[GoldRelation]:
    return [
        GoldRelation(subject, predicate, object) for subject in _ids(subjects) for object in _ids(objects)
    ]


def _points_at(text: str, start: int, end: int, written: str) -> bool:
    """Some corpora have blanked the quotation marks in one of the two."""
    return 0 <= start < end <= len(text) and re.findall(r"\w+", text[start:end]) == re.findall(
        r"\w+", written
    )


def _pubtator(source: Source) -> Iterator[Annotated | Skipped]:
    for item in source.one_by_one(pubtator.annotated_records(source)):
        if isinstance(item, Skipped):
            yield item
            continue
        record, annotations = item
        document = Annotated(record.id or "", f"{record.title} {record.text}", len(record.title))
        for line, (id, *cells) in annotations:
            if canonical_id(id) != document.id:
                yield source.skip(line, f"it annotates another document than {document.id}, above it")
            elif len(cells) >= 4 and all(map(_OFFSET.fullmatch, cells[:2])) and cells[3].strip():
                start, end = int(cells[0]), int(cells[1])
                if _points_at(document.text, start, end, cells[2]):
                    document.mentions.append(
                        GoldMention(start, end, cells[3].strip(), _ids("".join(cells[4:5])))
                    )
                else:
                    yield source.skip(line, _MISPLACED)
            elif len(cells) >= 3 and not cells[0].isdecimal():
                document.relations += _relations(*cells[:3])
            else:
                yield source.skip(line, "it is neither a mention nor a relation")
        yield document


def _bioc(source: Source) -> Iterator[Annotated | Skipped]:
    for line, item in bioc.documents(source):
        if isinstance(item, Skipped):
            yield item
            continue
        try:
            document, misplaced = _bioc_document(item)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            raise source.error(
                "this document does not have BioC's structure", "export it again", line
            ) from None
        yield from (source.skip(line, f"{text!r} in {document.id}: {_MISPLACED}") for text in misplaced)
        yield document


def _bioc_document(item: dict[str, Any]) -> tuple[Annotated, list[str]]:
    document = Annotated(canonical_id(item.get("id") or ""), "")
    misplaced, ids_of = [], {}
    relations = list(item.get("relations") or ())
    for passage in item.get("passages") or ():
        is_title = not document.text and (passage.get("infons") or {}).get("type") in bioc.TITLE_TYPES
        for part in [passage, *(passage.get("sentences") or ())]:
            relations += part.get("relations") or ()
            shift = len(document.text) + bool(document.text)
            text = part.get("text") or ""
            document.text = " ".join(filter(None, (document.text, text)))
            for annotation in part.get("annotations") or ():
                infons, written = annotation.get("infons") or {}, annotation.get("text") or ""
                if "IndividualMention" in infons.values():  # a part of a composite mention
                    continue
                ids = ids_of[annotation.get("id")] = next((infons[k] for k in _ID_INFONS if k in infons), "")
                if (start := _place(annotation, written, text, int(part.get("offset") or 0))) is None:
                    misplaced.append(written)
                else:
                    start, kind = shift + start, infons.get("type") or "entity"
                    document.mentions.append(GoldMention(start, start + len(written), kind, _ids(ids)))
        if is_title:
            document.title_end = len(document.text)
    for relation in relations:
        infons = relation.get("infons") or {}
        named = [[infons[key] for key in keys] for keys in _ARGUMENT_INFONS if set(keys) <= set(infons)]
        arguments = (
            named[0] if named else [ids_of.get(node.get("refid")) for node in relation.get("nodes") or ()]
        )
        if len(arguments) == 2:
            document.relations += _relations(
                infons.get("type") or infons.get("relation") or "related", *arguments
            )
    return document, misplaced


def _place(annotation: dict[str, Any], written: str, passage: str, offset: int) -> int | None:
    """Where an annotation starts in its passage. BioC's offsets count characters or, in some files, bytes."""
    if not written or not annotation.get("locations"):
        return None
    start = int(annotation["locations"][0]["offset"]) - offset
    in_characters = len(passage.encode()[:start].decode(errors="ignore"))
    return next((at for at in (start, in_characters) if start >= 0 and passage.startswith(written, at)), None)
