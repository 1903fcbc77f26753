"""Mentions, relations and dependency trees against gold annotations."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from askback.errors import UsageError
from askback.formats import canonical_id
from askback.formats.conllu import GoldWord, read_trees
from askback.language.entities.mention import Mention
from askback.problems.entities.evaluation import entity_scores
from askback.problems.entities.gold import Score, gold_documents
from askback.problems.evaluate.results import Scores, figures, pooled
from askback.problems.evaluate.task import Task, is_table
from askback.problems.measures import Fit
from askback.problems.wording import counted
from askback.records import Annotated, GoldMention, GoldRelation

_Span = tuple[int, int]
_Arc = tuple[str, _Span | None, str]


def score_entities(task: Task) -> Scores:
    by_document = defaultdict(list)
    for each in task.result["mentions"]:
        by_document[each["document"]].append(
            Mention(*(each[key] for key in ("start", "end", "text", "kind", "entity", "name", "confidence")))
        )
    gold = _gold(task, "mentions", by_document)
    parts = entity_scores(gold, [by_document[document.id] for document in gold])
    overall = {part.measure: part for part in parts}  # the last of each is that of all kinds
    scores = figures(overall["span"])
    if "entity" in overall:
        scores |= {f"entity_{name}": value for name, value in figures(overall["entity"]).items()}
    return Scores("entities", scores, overall["span"].gold, parts)


def score_relations(task: Task) -> Scores:
    """A relation counts once for each document. A "pair" is right under any predicate, in either direction."""
    if task.result.get("scores") and not task.result["relations"]:
        return _as_scored(task)
    stated = {
        (evidence["document"], each["subject"], each["predicate"], each["object"])
        for each in task.result["relations"]
        for evidence in each["evidence"]
        if not each["negated"]
    }
    gold = _gold(task, "relations", {id for id, *_ in stated})
    right = {(document.id, *relation) for document in gold for relation in document.relations}
    scored, predicates = {document.id for document in gold}, {fact[2] for fact in right}
    found = {fact for fact in stated if fact[0] in scored}

    def pairs(facts: Iterable[tuple[str, ...]]) -> set[tuple[str, frozenset[str]]]:
        return {(id, frozenset((subject, object))) for id, subject, _, object in facts}

    exact = Score.of("(any)", "relation", {fact for fact in found if fact[2] in predicates}, right)
    loose = Score.of("(any)", "pair", pairs(found), pairs(right))
    parts = [
        Score.of(name, "relation", *({fact for fact in side if fact[2] == name} for side in (found, right)))
        for name in sorted(predicates)
    ]
    if found and not exact.found:
        task.notes.append("the result has none of the gold's predicates, so only the pairs say anything")
    scores = figures(exact) | {f"pair_{name}": value for name, value in figures(loose).items()}
    return Scores("relations", scores, len(right), [*parts, loose])


def _as_scored(task: Task) -> Scores:
    """`relations --evaluate` keeps no relations, but scores. Each predicate's first is that of its extractor."""
    parts = [Score(**each) for each in task.result["scores"]]
    task.notes.append(
        "these are the scores that came with the result, for which the gold's entities were given"
    )
    overall = pooled({part.name: part for part in reversed(parts)}.values())
    return Scores("relations", figures(overall), int(overall.size), parts)


def _gold(task: Task, wanted: str, named: Collection[str]) -> list[Annotated]:
    """Those of the gold's documents that were read."""
    file = task.file()
    gold = gold_documents(file, task.notes) if file else _from_rows(task.given(), wanted)
    gold = [document for document in gold if task.covers(document.id)]
    if task.within is None and task.result["documents"] < len(gold):
        task.notes.append(
            f"the result is of {counted(task.result['documents'], 'document')} and the gold of {len(gold):,}, "
            "so only those that the result names are scored; --within names all that were read"
        )
        gold = [document for document in gold if document.id in named]
    if not any(getattr(document, wanted) for document in gold) or (
        named and not any(document.id in named for document in gold)
    ):
        raise UsageError(
            f"the gold has no {wanted} in the result's documents", "check that the two belong together"
        )
    return gold


def _from_rows(rows: Any, wanted: str) -> list[Annotated]:
    keys = ("start", "end", "kind") if wanted == "mentions" else ("subject", "predicate", "object")
    rows = rows.get("mentions") if isinstance(rows, dict) else rows
    if not is_table(rows) or not all({"document", *keys} <= row.keys() for row in rows):
        raise UsageError(
            f"the reference holds no gold {wanted}",
            f"give a PubTator or BioC file, or dicts with the keys document, {', '.join(keys)}",
        )
    gold: dict[str, Annotated] = {}
    for row in rows:
        id = canonical_id(row["document"])
        document, values = gold.setdefault(id, Annotated(id, "")), [row[key] for key in keys]
        if wanted == "mentions":
            document.mentions.append(
                GoldMention(*values)._replace(entities=(row["entity"],) if row.get("entity") else ())
            )
        else:
            document.relations.append(GoldRelation(*values))
    return list(gold.values())


def score_parse(task: Task) -> Scores:
    """F1 over words, which are matched by their characters, so the two may split words and sentences apart."""
    if not (file := task.file()):
        raise UsageError("gold trees come as a file", "give the path of a CoNLL-U file")
    parsed = [
        [GoldWord(w["text"], w["pos"], w["label"], w["head"]) for w in sentence["words"]]
        for sentence in task.result["sentences"]
        if sentence["document"] is None or task.covers(sentence["document"])
    ]
    text = ""
    found: dict[_Span, _Arc] = {}
    for words in parsed:
        found |= dict(_arcs(words, len(text)))
        text += _letters(words)
    starts = {start for start, _ in found} | {len(text)}
    right: dict[_Span, _Arc] = {}
    trees, covered = read_trees(file), bytearray(len(text))
    # The longest first, or a sentence such as "Thanks" would be found inside another.
    for words in sorted(trees, key=lambda words: -len(_letters(words))):
        letters, start = _letters(words), -1
        while letters and (start := text.find(letters, start + 1)) >= 0:
            end = start + len(letters)
            if start in starts and end in starts and not any(covered[start:end]):
                covered[start:end] = b"\1" * len(letters)
                right |= dict(_arcs(words, start))
                break
    if not right:
        raise UsageError(f"no sentence of {file} was parsed", "check that the two belong together")
    if not all(covered):
        task.notes.append(
            f"left out {1 - sum(covered) / len(covered):.0%} of the text, which has no gold tree"
        )
    found = {span: arc for span, arc in found.items() if covered[span[0]]}
    if len({label for *_, label in found.values()} - {_label(word) for words in trees for word in words}) > 2:
        task.notes.append(
            "the model and the gold name their arcs differently, which lowers UAS, and LAS far more"
        )
    compared = [(found[span], arc) for span, arc in right.items() if span in found]
    counts = {
        "UAS": sum(ours[1] == theirs[1] for ours, theirs in compared),
        "LAS": sum(ours[1:] == theirs[1:] for ours, theirs in compared),
        "POS": sum(ours[0] == theirs[0] for ours, theirs in compared),
        "words": len(compared),
    }
    return Scores(
        "parse", {name: Fit(count, len(found), len(right)).f1 for name, count in counts.items()}, len(right)
    )


def _letters(words: Sequence[GoldWord]) -> str:
    return "".join("".join(word.written.split()) for word in words)


def _arcs(words: Sequence[GoldWord], start: int) -> Iterator[tuple[_Span, _Arc]]:
    """Each word's place among the letters, with its part of speech, its head's place and its label."""
    spans = []
    for word in words:
        spans.append((start, start := start + len(_letters([word]))))
    for word, span in zip(words, spans, strict=True):
        if span[0] < span[1]:
            yield span, (word.pos, spans[word.head] if word.head >= 0 else None, _label(word))


def _label(word: GoldWord) -> str:
    """Without its subtype, as the CoNLL shared tasks compare labels."""
    return word.label.lower().partition(":")[0]
