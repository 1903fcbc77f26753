"""Test collections: topics, the judgments of their documents, and run files."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import orjson

from askback.errors import FileError
from askback.formats.identifiers import canonical_id
from askback.formats.safe_writing import whole_or_not_at_all
from askback.formats.source import Source
from askback.formats.unpacking import read_each

TOPIC_FIELDS = ("title", "desc", "narr")
_TOPIC = re.compile(r"<(top|topic)\b([^<>]*)>((?:(?!<\1\b).)*?)</\1>", re.I | re.S)
# The classic files close no tag but </top>.
_FIELD = re.compile(r"<(\w+)[^<>]*>((?:(?!</?\w+[^<>]*>).)*)", re.S)
_NUMBER = re.compile(r"""\b(?:number|id)\s*=\s*["']([^"']+)""")
_LABEL = re.compile(r"^\s*(?:Number|Topic|Description|Narrative):", re.I)
_SPELLINGS = {"query": "title", "description": "desc", "question": "desc", "narrative": "narr"}
_SHAPES = "give TREC's <top> elements, JSON lines with id and text, or lines of an id, a tab and a text"


def read_topics(path: Path, fields: Sequence[str] = ("title",)) -> dict[str, str]:
    """The text of each topic. Of a TREC topic, that is its `fields`."""
    topics: dict[str, str] = {}
    for id, text in read_each(path, path.name, lambda source: _topics(source, fields), streamed=False):
        if id in topics:
            raise FileError(f"{path} has topic {id} twice", "give each topic its own id")
        topics[id] = " ".join(text.split())
    if not any(topics.values()):
        raise FileError(
            f"{path} has no topic with a {' or '.join(fields)}", f"try --fields desc, or {_SHAPES}"
        )
    return topics


def read_judgments(path: Path) -> dict[str, dict[str, int]]:
    """For each topic, the grade of each judged document."""
    judgments: dict[str, dict[str, int]] = {}
    for topic, document, grade in read_each(path, path.name, _judgments, streamed=False):
        judgments.setdefault(topic, {})[document] = grade
    if not judgments:
        raise FileError(f"{path} has no judgments", "give lines of: topic 0 document grade")
    return judgments


def write_run(path: Path, name: str, run: Mapping[str, Mapping[str, float]], replace: bool) -> None:
    """Each topic's documents are in the order of their ranks."""
    with whole_or_not_at_all(path, replace) as file:
        for topic, scores in run.items():
            for rank, (document, score) in enumerate(scores.items(), 1):
                if len(f"{topic} {document}".split()) != 2:
                    raise FileError(
                        f"a run file cannot hold topic {topic!r} with document {document!r}",
                        "use ids without spaces, or leave out --runs",
                    )
                file.write(f"{topic} Q0 {document} {rank} {score:.9g} {name}\n".encode())


def _topic_id(value: object) -> str:
    """TREC's topic 051 is 51 in its judgments."""
    id = canonical_id(value)
    return (id.lstrip("0") or "0") if id.isdecimal() else id


def _topics(source: Source, fields: Sequence[str]) -> Iterator[tuple[str, str]]:
    if source.opening.lstrip().startswith("<"):
        yield from _trec_topics(source, fields)
        return
    for number, line in source.lines():
        if not line.strip():
            continue
        try:
            if line.lstrip().startswith("{"):
                topic = orjson.loads(line)
                id = next(topic[key] for key in ("id", "_id", "qid", "query_id") if key in topic)
                text = next(topic[key] for key in ("text", "query", "title", "question") if key in topic)
            else:
                id, text = line.split("\t", 1)
        except (ValueError, StopIteration):
            raise source.error("this is no topic", _SHAPES, number) from None
        yield _topic_id(id), str(text or "")


def _trec_topics(source: Source, fields: Sequence[str]) -> Iterator[tuple[str, str]]:
    for place, (_, attributes, body) in enumerate(_TOPIC.findall(source.text().read()), 1):
        found = {
            _SPELLINGS.get(tag.lower(), tag.lower()): html.unescape(_LABEL.sub("", text)).strip()
            for tag, text in _FIELD.findall(body)
        }
        numbered = _NUMBER.search(attributes)
        if not (id := numbered[1] if numbered else found.get("num")):
            raise source.error(f"topic {place} has no <num>", "give each topic a number")
        yield _topic_id(id), " ".join(found.get(field, "") for field in fields)


def _judgments(source: Source) -> Iterator[tuple[str, str, int]]:
    """TREC's four columns, or BEIR's three under their heading."""
    for number, line in source.lines():
        cells = line.rstrip("\n").split("\t") if line.count("\t") in (2, 3) else line.split()
        if not line.strip() or line.startswith(("#", "query-id")):
            continue
        if len(cells) not in (3, 4) or not re.fullmatch(r"-?\d{1,6}", cells[-1].strip()):
            raise source.error("this is no judgment", "give lines of: topic 0 document grade", number)
        yield _topic_id(cells[0]), canonical_id(cells[-2]), int(cells[-1])
