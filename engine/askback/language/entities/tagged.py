"""From the tagger's spans to mentions that agree across a document, each with its entity."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from askback.language.entities.abbreviations import Abbreviation, resolved
from askback.language.entities.features import Lexicon, Sheet
from askback.language.entities.lessons import TaggerWeights
from askback.language.entities.mention import Concept, Mention, starting_within, unlisted_id, without_overlaps
from askback.language.entities.tagger import Span, Tagger

_CONCEIVABLE = 0.01
# How much a span's probability leans on that of the same words elsewhere in the document.
_AGREEMENT = 0.5


class TaggedMentions:
    def __init__(self, weights: TaggerWeights, concepts: Mapping[str, Concept]) -> None:
        self._threshold = weights.threshold
        self._tagger = Tagger(weights, Lexicon(concepts))

    def find(
        self, text: str, listed: Sequence[Mention], taught: Sequence[Mention], defined: list[Abbreviation]
    ) -> list[Mention]:
        spans = _in_agreement(text, self._tagger.spans(Sheet(text, listed, taught, defined), _CONCEIVABLE))
        likely = [span for span in sorted(spans, reverse=True) if span.probability >= self._threshold]
        mentions = [
            _linked(text, span, listed, taught) for span in likely if _is_whole(text[span.start : span.end])
        ]
        return resolved(text, without_overlaps(mentions), defined)


def _in_agreement(text: str, spans: list[Span]) -> list[Span]:
    best: dict[tuple[str, str], float] = defaultdict(float)
    keys = [(text[span.start : span.end].lower(), span.kind) for span in spans]
    for key, span in zip(keys, spans, strict=True):
        best[key] = max(best[key], span.probability)
    return [
        Span(span.probability + _AGREEMENT * (best[key] - span.probability), *span[1:])
        for key, span in zip(keys, spans, strict=True)
    ]


def _is_whole(written: str) -> bool:
    balanced = written.count("(") == written.count(")") and written.count("[") == written.count("]")
    return balanced and "\f" not in written and any(map(str.isalnum, written))


def _linked(text: str, span: Span, listed: Sequence[Mention], taught: Sequence[Mention]) -> Mention:
    """A span names the entity of that very name or else, as in "acute hepatitis", that of a name in it."""
    probability, start, end, kind = span
    written = text[start:end]
    inside = [m for m in starting_within(taught, start, end) if m.end <= end and m.kind == kind]
    inside += [m for m in starting_within(listed, start, start + 1) if m.end == end]
    if named := max(inside, key=lambda mention: mention.end - mention.start, default=None):
        match = named.match if named.text == written else "part"
        return Mention(start, end, written, kind, named.entity, named.name, round(probability, 3), match)
    return Mention(start, end, written, kind, unlisted_id(written), written, round(probability, 3), "tagger")
