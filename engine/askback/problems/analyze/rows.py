"""Analyses as the parameters of the statement that writes them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

from askback.language.frames import Frame
from askback.language.frames.keys import frame_key, phrase_key
from askback.language.words import name_key
from askback.problems.analyze.results import Analysis, Elision, Naming, Sentence

# A text index takes values of up to 32 kB.
_LONGEST_ELIDED = 8000


def elided_keys(ellipses: Sequence[Elision]) -> str:
    """The lemmas of a sentence's expansions: a bar after each, and a semicolon after each ellipsis."""
    keys = ";".join("|".join(map(phrase_key, elision.expansions)) for elision in ellipses)
    return keys[:_LONGEST_ELIDED]


def graph_rows(analyses: Sequence[Analysis], listed: Collection[str]) -> dict[str, Any]:
    """Frames and entities are sent once, and named by their places. `listed` are the vocabularies' ids."""
    frames: dict[Frame, int] = defaultdict(count().__next__)
    entities: dict[str, int] = defaultdict(count().__next__)
    documents = [
        {
            "id": analysis.id,
            "sentences": [
                [
                    sentence_properties(analysis.id, sentence),
                    [frames[frame] for frame in sentence.frames],
                    [
                        [
                            entities[mention.entity],
                            mention_properties(analysis.id, sentence.field, mention, listed),
                        ]
                        for mention in sentence.mentions
                    ],
                ]
                for sentence in analysis.sentences
            ],
            "counts": [[entities[entity], uses] for entity, uses in mention_counts(analysis).items()],
            "relations": [
                [
                    entities[claim.subject],
                    entities[claim.object],
                    {
                        "predicate": claim.predicate,
                        "confidence": claim.confidence,
                        "negated": claim.negated,
                        "document": analysis.id,
                        "evidence": claim.evidence,
                    },
                ]
                for claim in analysis.relations
            ],
        }
        for analysis in analyses
    ]
    return {
        "documents": documents,
        "frames": [[frame_key(*frame), frame.head, frame.modifier] for frame in frames],
        "entities": list(entities),
    }


def mention_counts(analysis: Analysis) -> Counter[str]:
    return Counter(mention.entity for sentence in analysis.sentences for mention in sentence.mentions)


def sentence_properties(document: str, sentence: Sentence) -> dict[str, object]:
    properties: dict[str, object] = {
        "signal": sentence.text,
        "sigmatics": f"sentence:{document}:{sentence.field}:{sentence.start}",
        "pragmatics": "sentence",
        "semantics": " ".join(map(str, sentence.frames)),
        "syntax": sentence.shape,
        "field": sentence.field,
        "start": sentence.start,
        "end": sentence.end,
    }
    if ellipses := sentence.ellipses:
        properties |= {
            "ellipses": [elision.text for elision in ellipses],
            "expressions": [elision.expression for elision in ellipses],
            "expansions": [phrase for elision in ellipses for phrase in elision.expansions],
            "_elided": elided_keys(ellipses),
        }
    if words := sentence.words:
        properties |= {
            "words": [word.text for word in words],
            "lemmas": [word.lemma for word in words],
            "pos": [word.pos for word in words],
            "labels": [word.label for word in words],
            "heads": [word.head for word in words],
            "offsets": [word.start for word in words],
        }
    return properties


def mention_properties(
    document: str, field: str, mention: Naming, listed: Collection[str]
) -> dict[str, object]:
    properties: dict[str, object] = {
        "signal": mention.text,
        "sigmatics": f"mention:{document}:{field}:{mention.start}:{mention.entity}",
        "pragmatics": mention.kind,
        "semantics": mention.entity,
        "syntax": mention.label,
        "field": field,
        "start": mention.start,
        "end": mention.end,
        "confidence": mention.confidence,
    }
    if mention.entity not in listed:
        name = mention.name[:200]
        properties |= {"_name": name, "_key": name_key(name)}
    return properties
