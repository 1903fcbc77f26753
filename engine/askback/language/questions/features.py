"""What speaks for a span as the answer: its type, its neighbours, its dependency paths and its role.

A span's features are those of its sentence, its start, its end, its head and its whole. Spans share the
first four, which are therefore made and weighed once.
"""

import math
from collections.abc import Sequence
from functools import cached_property

from askback.language.frames.syntax import Tree
from askback.language.questions.classes import coarse, entity_labels
from askback.language.questions.lexicon import first_key, noun_class
from askback.language.questions.need import Need
from askback.language.questions.network import Features
from askback.language.questions.question import STOP_WORDS, paths_from
from askback.language.questions.roles import AGENT, PATIENT, events
from askback.language.questions.sentences import Sentence

_USUAL_WH = ("what", "which", "who", "when", "where", "why", "how", "how many", "how much")
_CUES = frozenset("called known named including include termed due like".split())
_ADJUNCTS = {"when": ("in", "on", "during", "at"), "where": ("in", "at", "on", "near", "from", "to")}
_PASSED_OVER = ("conj", "appos", "compound")


def _flags(*names: str) -> Features:
    return dict.fromkeys(names, 1.0)


def _likeness(first: Sequence[str], second: Sequence[str]) -> float:
    """Of two dependency paths. Wordings differ, so steps count in any order."""
    own, other = ({step for step in path if step[1:] not in _PASSED_OVER} for path in (first, second))
    return 2 * len(own & other) / (len(own) + len(other) or 1)


class Reading:
    """One parsed sentence, seen from one question."""

    def __init__(self, need: Need, sentence: Sentence) -> None:
        assert sentence.doc is not None
        self.need, self.question, self.doc = need, need.question, sentence.doc
        self.tree = Tree(self.doc)
        self.words = self.tree.words
        self.tags, self.labels = [t.tag_ for t in self.doc], [t.dep_ for t in self.doc]
        self.types = [token.ent_type_ for token in self.doc]
        self.capitals = [token.text[:1].isupper() for token in self.doc]
        own = list(map(first_key, self.words))
        present = set(own)
        self.keys = [key if need.synonyms.get(key) in present else need.synonyms.get(key, key) for key in own]
        self.matches = [need.weights.get(key, 0.0) for key in self.keys]
        self.matched = [token for token, weight in enumerate(self.matches) if weight]
        self.is_content = [
            bool(key) and word not in STOP_WORDS for key, word in zip(own, self.words, strict=True)
        ]
        self.wh = self.question.wh if self.question.wh in _USUAL_WH else "other"
        self.coarse = coarse(need.kind)
        self.sort = (
            need.kind if need.kind in ("NUM:date", "NUM:count", "HUM:ind", "ENTY:other") else self.coarse
        )
        self.gap_label = self.question.gap_label
        self.places = {key: place for place, key in enumerate(self.question.token_keys)}

    @cached_property
    def fillers(self) -> dict[int, str]:
        """Tokens of an event like the question's: `fills` the asked role, `contradicts` it, or is beside it."""
        if not self.question.asked:
            return {}
        asked, wanted = self.question.asked
        given = {
            role: {self.question.token_keys[token] for token in tokens} & self.need.weights.keys()
            for role, tokens in asked.roles.items()
            if role != wanted
        }
        found: dict[int, str] = {}
        for event in (event for event in events(self.tree) if event.frame == asked.frame):
            said = {
                role: {self.keys[inner.i] for token in tokens for inner in self.doc[token].subtree}
                for role, tokens in event.roles.items()
            }
            core = [role for role in (AGENT, PATIENT) if given.get(role)]
            agrees = any(given[role] & said.get(role, set()) for role in core or given)
            swapped = not agrees and any(given[role] & said.get(wanted, set()) for role in core)
            for role, tokens in event.roles.items():
                verdict = "beside"
                if swapped or event.negated != asked.negated:
                    verdict = "contradicts"
                elif role in _ADJUNCTS.get(wanted, (wanted,)):
                    verdict = "fills" if agrees else "may fill"
                found |= {token: verdict for token in tokens if found.get(token) != "fills"}
        return found

    def of_sentence(self) -> Features:
        question = self.question
        return _flags(
            f"wh {self.wh}",
            f"class {self.need.kind}",
            f"coarse {self.coarse}",
            f"gap {self.gap_label}",
            f"plural {question.is_plural}",
            f"has focus {bool(question.focus)} {self.need.focus in self.keys}",
            f"in place {question.wh_token > 1}",
        )

    def _name(self, token: int) -> str:
        """Grammatical words stand for themselves, and the others for their tag."""
        if not 0 <= token < len(self.words):
            return "edge"
        word = self.words[token]
        is_plain = not self.is_content[token] and word.isascii() and word.isprintable() and len(word) < 12
        return word if is_plain or word in _CUES else self.tags[token]

    def of_edge(self, token: int, step: int) -> Features:
        """Of a span that ends at `token` on its left (step -1) or on its right (1)."""
        side = "left" if step < 0 else "right"
        outside = range(token + step, -1 if step < 0 else len(self.words), step)
        beside = next((i for i in outside if self.words[i] not in ("the", "a", "an")), -1)
        name, touching = self._name(beside), token + step
        found = _flags(
            f"{side} {name}",
            f"{side} {name} {self.sort}",
            f"{side} tags {self.tags[token]} {self.tags[touching] if outside else ''}",
            f"{side} own {self._name(token)}",
            f"{side} own label {self.labels[token]}",
            f"{side} own asked {bool(self.matches[token])}",
        )
        if outside:
            found[f"{side} cuts entity"] = self.doc[max(token, touching)].ent_iob_ == "I"
            found[f"{side} cuts capitals"] = self.capitals[token] and self.capitals[touching]
            found[f"{side} cuts word"] = not self.doc[min(token, touching)].whitespace_ and bool(
                self.keys[touching] or name == "-"
            )
            found[f"{side} label {self.labels[touching]} {bool(self.matches[touching])}"] = 1
            found[f"{side} is preposition"] = name == self.question.preposition
            found[f"{side} word in question"] = bool(self.keys[beside]) and self.keys[beside] in self.places
        for width in (1, 3, 6, 12, 99):
            found[f"{side} keywords within {width}"] = 2 * self.need.share(
                {self.keys[i] for i in outside[:width]}
            )
        content = [i for i in outside if self.is_content[i]][:3]
        for order, near in enumerate(content):
            found[f"{side} word {order} {self._part_in_question(near)}"] = 1
        if nearest := next((abs(i - token) for i in outside if self.matches[i]), 0):
            found[f"{side} nearness"] = 1 / math.sqrt(nearest)
        return found | self._alignment(side, outside, step)

    def _part_in_question(self, token: int) -> str:
        key = self.keys[token]
        if not self.matches[token]:
            return "new"
        return "focus" if key == self.need.focus else "verb" if key == self.need.verb else "keyword"

    def _alignment(self, side: str, outside: range, step: int) -> Features:
        """How far the words beside the span go on as those beside the question word, or at its end, do."""
        question = self.question
        own = [self.keys[i] for i in outside[:10] if self.is_content[i]]
        asked = [(i, key) for i, key in enumerate(question.token_keys) if key in self.need.weights]
        before = [key for i, key in asked if i < question.wh_token]
        after = [key for i, key in asked if i > max(question.gap, question.wh_token)]
        beyond = {self.keys[i] for i in outside}
        expected = after if step > 0 else (before or after)[::-1]
        run = next(
            (i for i, (a, b) in enumerate(zip(own, expected, strict=False)) if a != b),
            min(len(own), len(expected)),
        )
        return {
            f"{side} aligned {min(run, 3)}": 1,
            f"{side} near expected": bool(set(expected[:1]) & set(own[:3])),
            f"{side} has those before": self.need.share(beyond.intersection(before)),
            f"{side} has verb {self.gap_label}": self.need.verb in beyond and bool(self.need.verb),
            f"{side} keywords {self.gap_label}": self.need.share(beyond),
        }

    def of_head(self, head: int) -> Features:
        need, label, above = self.need, self.labels[head], self.tree.heads[head]
        kind, listed = self.types[head], noun_class(self.words[head])
        found = _flags(
            f"label {label}",
            f"label {label} for {self.gap_label}",
            f"tag {self.tags[head]} {self.sort}",
            f"tag {self.tags[head]} plural {self.question.is_plural}",
            f"type {kind} {self.sort}",
            f"type {kind} {need.kind}",
            f"head is {self._part_in_question(head)}",
            f"governor {self._part_in_question(above)} {label}",
            f"role {self.fillers.get(head)}",
        )
        found[f"type fits {self.coarse}"] = kind in entity_labels(need.kind)
        found["noun fits"] = listed == need.kind
        found["noun fits coarsely"] = coarse(listed) == self.coarse
        found["same label"] = label == self.gap_label
        if label == "pobj":
            found[f"preposition {self._name(above)} {self.wh}"] = 1
            found["same preposition"] = self.words[above] == self.question.preposition
            found[f"above preposition {self._part_in_question(self.tree.heads[above])}"] = 1
        return found | self._of_paths(head)

    def _of_paths(self, head: int) -> Features:
        need, paths = self.need, paths_from(self.tree, self.labels, head)
        shortest: dict[str, tuple[str, ...]] = {}
        for token, path in paths.items():
            if self.matches[token] and path:
                shortest.setdefault(self.keys[token], path)
        found = dict.fromkeys(
            ["tree nearness", "path likeness", "same paths", "same path ends", "length likeness"], 0.0
        )
        for key, path in shortest.items():
            weight, asked = 3 * need.weights[key], self.question.paths.get(key)
            found["tree nearness"] += weight / len(path)
            found[f"keywords at {len(path)}"] = found.get(f"keywords at {len(path)}", 0) + weight
            if asked:
                found["path likeness"] += weight * _likeness(path, asked)
                found["same paths"] += weight * (path == asked)
                found["same path ends"] += weight * (path[-1] == asked[-1])
                found["length likeness"] += weight / (1 + abs(len(path) - len(asked)))
        for part, key in (("verb", need.verb), ("focus", need.focus), ("nearest", next(iter(shortest), ""))):
            path = shortest.get(key, ())
            found[f"{part} at {len(path)}"] = 1
            if 0 < len(path) <= 3:
                found[f"{part} by {''.join(path)}"] = 1
                if part == "verb":
                    found[f"verb by {''.join(path)} for {self.wh} {self.gap_label}"] = 1
        return found

    def of_span(self, start: int, end: int, ways: set[str]) -> Features:
        words, tags, length = self.words[start:end], self.tags[start:end], end - start
        size = length if length < 5 else 5 if length < 8 else 8 if length < 13 else 13
        content = sum(self.is_content[start:end])
        asked = [
            self.keys[i] for i in range(start, end) if self.matches[i] and self.keys[i] != self.need.focus
        ]
        shape = "".join(
            mark
            for mark, holds in (
                ("A", all(self.capitals[i] for i in range(start, end) if self.is_content[i])),
                ("9", "CD" in tags),
                ("Y", length == 1 and len(words[0]) == 4 and words[0].isdigit()),
                ("V", any(tag.startswith("VB") for tag in tags)),
            )
            if holds
        )
        found = _flags(f"length {size}", f"length {size} {self.sort}", f"shape {shape} {self.sort}")
        found |= _flags(*(f"is {way}" for way in ways), *(f"is {way} {self.sort}" for way in ways))
        found |= _flags(
            *(f"holds {tag}" for tag in tags if tag in ("IN", ",", "-LRB-", "WDT", ":", "``", "POS"))
        )
        found[f"shape {shape} for year"] = self.question.focus == "year"
        found[f"holds and, plural {self.question.is_plural}"] = "CC" in tags
        found["share of keywords"] = len(asked) / content
        found["weight of keywords"] = 2 * self.need.share(set(asked))
        found[f"holds focus {self.sort}"] = bool(self.need.focus) and self.need.focus in self.keys[start:end]
        found[f"is option {'or' in self.question.tree.words}"] = len(asked) == content
        if "entity" in ways:
            found[f"whole entity fits {self.coarse}"] = self.types[start] in entity_labels(self.need.kind)
        return found
