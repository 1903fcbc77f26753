"""`frames`: the head/modifier frames of a text, or the commonest ones of documents."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from askback.errors import UsageError
from askback.language.frames import find_frames, nested_frames
from askback.language.frames.keys import fits
from askback.language.inflections import inflections
from askback.problems.analyze.analyser import Analyser
from askback.problems.analyze.evidence import in_memory_sentences
from askback.problems.analyze.in_memory import is_few, typed_text
from askback.problems.analyze.status import Pending, status
from askback.problems.analyze.unparsable import Unparsable
from askback.problems.drawing import drawn
from askback.problems.languages import foreign_languages
from askback.problems.resolve.analysed import resolve_frame
from askback.problems.search import search
from askback.problems.subsets import select
from askback.problems.wording import check_count
from askback.store import Store
from askback_grammar.parser import parse
from askback_grammar.tree import Frame

USUAL_LIMIT = 20
_NO_LIMIT = 2_000_000_000


@dataclass
class FrameUse:
    """`example` is one of the sentences that state it."""

    head: str
    modifier: str
    sentences: int
    documents: int
    example: str


@drawn("frames")
@dataclass
class Frames:
    """`nested` has the frames of a text before they are unnested."""

    frames: list[FrameUse]
    nested: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def frames(store: Store, text: str | None, subset: Any, limit: int | None, model: str | None) -> Frames:
    """A `text` in square brackets is a frame to look up, such as `[pollution, ?]`."""
    if limit is not None:
        check_count("the limit", limit, 1)
    is_frame = text is not None and text.lstrip().startswith("[") and text.rstrip().endswith("]")
    if text is not None and not is_frame:
        if subset is not None:
            raise UsageError("frames takes a text or a subset, not both", "leave one out")
        return _of_text(text, limit, model)
    if model is not None:
        raise UsageError(
            "a corpus has the frames of one model", f"change it with askback analyze --model {model}"
        )
    return _of_documents(store, text, subset, min(limit or USUAL_LIMIT, _NO_LIMIT))


def _of_text(text: str, limit: int | None, model: str | None) -> Frames:
    uses: dict[tuple[str, str], FrameUse] = {}
    nested = []
    for _, _, doc in Analyser(model).parsed([typed_text(text)]):
        nested += nested_frames(doc)
        for sentence in doc.sents:
            for head, modifier, *_ in find_frames(sentence.as_doc()):
                use = uses.setdefault((head, modifier), FrameUse(head, modifier, 0, 1, sentence.text.strip()))
                use.sentences += 1
    return Frames(list(uses.values())[:limit], nested)


def _of_documents(store: Store, frame: str | None, subset: Any, limit: int) -> Frames:
    notes: list[str] = []
    chosen = None if subset is None else select(store, subset)
    ids = set(store.value("documents.ids") if chosen is None else chosen.ids)
    notes += chosen.notes if chosen else []
    keys = None
    if frame is not None:
        if not isinstance(asked := parse(frame), Frame) or asked.field:
            raise UsageError(f"{frame} is not a single frame", "look up one at a time, as in [pollution, ?]")
        keys = resolve_frame(asked, inflections, [], foreign_languages(store)).keys
        found = search(store, frame)
        ids.intersection_update(found.ids)
        notes += found.notes
    unread = Pending(store, entities=False).among(ids)
    unparsable = Unparsable(store, unread)
    notes += [note for note in unparsable.notes if note not in notes]
    if not is_few(store, unread - unparsable.ids):
        cause = f"{len(unread):,} of these documents are not yet analysed"
        if not status(store).parsed:
            raise UsageError(cause, "run askback analyze, or name a smaller subset")
        notes.append(f"{cause}, and are left out; run askback analyze")
        unread = set()
    return Frames(_commonest(store, list(ids - unread), unread, keys, limit), notes=notes)


def _commonest(
    store: Store, stored: list[str], unread: set[str], keys: tuple[str, ...] | None, limit: int
) -> list[FrameUse]:
    uses: dict[str, FrameUse] = {}
    seen: Counter[tuple[str, str]] = Counter()
    for row in in_memory_sentences(store, unread, "frames"):
        for key, head, modifier in row["frames"]:
            if keys is None or fits(key, keys):
                use = uses.setdefault(key, FrameUse(head, modifier, 0, 0, row["text"]))
                use.sentences += 1
                use.documents += not seen[key, row["id"]]
                use.example = min(use.example, row["text"])
                seen[key, row["id"]] += 1
    top = store.value("analysis.commonest_frames", ids=stored, keys=keys and list(keys), limit=limit)
    for row in store.read("analysis.frame_uses", ids=stored, keys=list({*top, *uses})) if top else ():
        use = uses.setdefault(row["key"], FrameUse(row["head"], row["modifier"], 0, 0, row["example"]))
        use.sentences += row["sentences"]
        use.documents += row["documents"]
        use.example = min(use.example, row["example"])
    return [uses[key] for key in sorted(uses, key=lambda key: (-uses[key].sentences, key))[:limit]]
