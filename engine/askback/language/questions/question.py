"""Question analysis: the question word, its noun, the target, dependency paths and the role that is asked for."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from askback.language.frames.syntax import Tree
from askback.language.function_words import FUNCTION_WORDS
from askback.language.questions.lexicon import doer_sense, first_key, listed_verb, noun_class, verb_sense
from askback.language.questions.roles import AGENT, PATIENT, Event, events
from askback.language.words import tokenize

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

WH_WORDS = ("what", "which", "who", "whom", "whose", "when", "where", "why", "how")
NUMERIC_ENTITIES = ("DATE", "TIME", "CARDINAL", "ORDINAL", "QUANTITY", "MONEY", "PERCENT")
_ORDERS = ("name", "list", "define", "describe", "give", "tell", "identify")
# "What kind of animal" asks for an animal.
_EMPTY_NOUNS = frozenset(
    "name names kind kinds type types sort sorts form part one example variety brand breed species "
    "genre member piece group".split()
)
_NUMBER_WORDS = frozenset("one two three four five six eight nine ten eleven twelve twenty hundred".split())
STOP_WORDS = FUNCTION_WORDS - _NUMBER_WORDS - {"own"}
_ADVERBS = ("when", "where", "why", "how")
_NOUNS = ("NOUN", "PROPN")


def paths_from(tree: Tree, labels: list[str], start: int, longest: int = 7) -> dict[int, tuple[str, ...]]:
    """The dependency labels on the way to each token: `<` leads up and `>` down."""
    paths: dict[int, tuple[str, ...]] = {start: ()}
    queue = [start]
    below = tree.doc.user_data.get("below") or tree.doc.user_data.setdefault("below", _below(tree))
    for token in queue:
        if len(path := paths[token]) < longest:
            if (head := tree.heads[token]) not in paths:
                paths[head] = (*path, "<" + labels[token])
                queue.append(head)
            for child in below[token]:
                if child not in paths:
                    paths[child] = (*path, ">" + labels[child])
                    queue.append(child)
    return paths


def _below(tree: Tree) -> list[list[int]]:
    below: list[list[int]] = [[] for _ in tree.heads]
    for token, head in enumerate(tree.heads):
        if head != token:
            below[head].append(token)
    return below


@dataclass
class Question:
    doc: Doc

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.doc)

    @cached_property
    def token_keys(self) -> list[str]:
        return [first_key(token.text) for token in self.doc]

    @cached_property
    def wh_token(self) -> int:
        """A question word at the front, or else the last: in "the man who won was from where", `where`."""
        words = self.tree.words
        places = [
            token.i
            for token in self.doc
            if token.lower_ in WH_WORDS and (token.i == 0 or not token.is_title or words[token.i - 1] == ",")
        ]
        if not places or (words[0] in _ORDERS and places[0] > 2):
            return 0
        later = [i for i in places[1:] if words[i - 1] == "," and words[i] in ("what", "how")]
        if places[0] <= 1 and not (later and words[places[0]] == "when"):
            return places[0]
        return next((i for i in places if words[i] in ("what", "how")), places[-1])

    @cached_property
    def wh(self) -> str:
        """Such as `who`, `how many` or `name`. Empty where there is none."""
        word = self.tree.words[self.wh_token]
        after = self.doc[self.wh_token + 1 : self.wh_token + 2]
        if word == "how" and after and after[0].pos_ in ("ADJ", "ADV"):
            return f"how {after[0].lower_}"
        return word if word in WH_WORDS or word in _ORDERS else ""

    @cached_property
    def focus_token(self) -> int | None:
        """The noun that says what sort of thing the answer is."""
        if self.wh not in ("what", "which", "how many", "how much", "whose", *_ORDERS):
            return None
        start, words = self.wh_token + len(self.wh.split()), self.tree.words
        is_direct = True
        while start < len(words) and (self.doc[start].lemma_ == "be" or words[start] in ("'s", "of", "me")):
            is_direct, start = is_direct and words[start] == "of", start + 1
        noun = self._noun_from(start, stop_at_owner=is_direct and self.wh in ("what", "which"))
        while noun is not None and words[noun] in _EMPTY_NOUNS:
            if words[noun + 1 : noun + 2] == ["of"] and (inner := self._noun_from(noun + 2, False)):
                noun = inner
            elif words[noun] == "name" and words[noun - 1] == "'s":
                return noun - 2
            else:
                break
        return noun

    def _noun_from(self, start: int, stop_at_owner: bool) -> int | None:
        noun = None
        for token in self.doc[start:]:
            if token.tag_ == "POS":
                if stop_at_owner and noun is not None and self.doc[noun].pos_ == "NOUN":
                    break
                noun = None
            elif (
                token.pos_ in _NOUNS
                or token.lower_ == "one"
                or (token.i == start and noun_class(token.text) and token.pos_ != "VERB")
            ):
                known = noun is not None and noun_class(self.doc[noun].text)
                if known and not noun_class(token.text) and token.tag_ in ("NNS", "NNP") and token.i > start:
                    break  # mostly a verb that the tagger took for a noun
                noun = token.i
                if token.tag_ == "NNS" and self.doc[token.i + 1 : token.i + 2].text not in ("'", "-"):
                    break
            elif token.text in ("-", '"', "``", "''", "."):
                continue
            elif token.pos_ in ("ADJ", "DET", "NUM", "ADV") or token.dep_ in ("amod", "compound"):
                if noun is not None and token.pos_ in ("DET", "ADV"):
                    break
            else:
                break
        return noun

    @property
    def focus(self) -> str:
        return "" if self.focus_token is None else self.tree.words[self.focus_token]

    @property
    def is_yes_or_no(self) -> bool:
        return not self.wh and self.doc[0].pos_ == "AUX" and "or" not in self.tree.words

    @property
    def is_plural(self) -> bool:
        return self.focus_token is not None and self.doc[self.focus_token].tag_ in ("NNS", "NNPS")

    @cached_property
    def gap(self) -> int:
        """The token that stands where the answer would."""
        token = self.doc[self.wh_token]
        if self.wh.startswith("how "):
            token = self.doc[token.i + 1]
        return token.head.i if token.dep_ in ("det", "amod", "poss") else token.i

    @cached_property
    def preposition(self) -> str:
        """Of "in which year", or of "where did it come from"."""
        last = next((token for token in reversed(self.doc) if not token.is_punct), self.doc[0])
        before = self.doc[max(self.wh_token - 1, 0)]
        return next((token.lower_ for token in (before, last) if token.pos_ == "ADP"), "")

    @cached_property
    def inversion(self) -> tuple[int, int] | None:
        """The `do` and the verb of "what did X buy". Read from the words, as parsers often miss that verb."""
        words = self.tree.words
        do = next(
            (i for i in range(self.wh_token + 1, len(words)) if words[i] in ("do", "does", "did")), None
        )
        if (
            do is None
            or self.wh_token > 1
            or any(t.pos_ in ("VERB", "AUX") for t in self.doc[self.gap + 1 : do])
        ):
            return None
        later = [token for token in self.doc[do + 2 :] if not token.is_punct]
        if not later or words[do + 1] in ("not", "n't"):
            return None
        plain = [token for token in later if token.is_lower and token.lower_ == token.lemma_]
        guesses = (
            *(token for token in later[-1:] if token in plain and listed_verb(token.text) and len(later) < 3),
            *(token for token in plain if token.tag_ in ("VB", "VBP") and words[token.i - 1] != "to"),
            *(token for token in plain if listed_verb(token.text)),
            *(token for token in plain if token.pos_ == "NOUN" and self.doc[token.i - 1].pos_ in _NOUNS),
        )
        return (do, guesses[0].i) if guesses else None

    @property
    def _adverb(self) -> str:
        """ "What year" asks when."""
        return self.wh if self.wh in _ADVERBS else "when" if noun_class(self.focus) == "NUM:date" else ""

    @cached_property
    def gap_label(self) -> str:
        if self.inversion and self.wh not in _ADVERBS:
            return "pobj" if self.preposition or self._adverb else "dobj"
        return self.doc[self.gap].dep_

    @cached_property
    def verb(self) -> int | None:
        if self.inversion:
            return self.inversion[1]
        above = [token.i for token in self.doc[self.gap].ancestors if token.pos_ == "VERB"]
        others = [token.i for token in self.doc if token.pos_ == "VERB" and token.lemma_ != "do"]
        return next(iter(above + others), None)

    @cached_property
    def keywords(self) -> list[str]:
        spoken = [token.text for token in self.doc if not 0 <= token.i - self.wh_token < len(self.wh.split())]
        return list(dict.fromkeys(word for word in tokenize(" ".join(spoken)) if word not in STOP_WORDS))

    @cached_property
    def phrases(self) -> list[Span]:
        """Its noun phrases without their articles, but for the one that asks."""
        found = []
        for chunk in self.doc.noun_chunks:
            start = next((token.i for token in chunk if token.lower_ not in STOP_WORDS), None)
            if start is not None and not chunk.start <= self.wh_token < chunk.end:
                found.append(self.doc[start : chunk.end])
        return found

    @cached_property
    def target(self) -> Span | None:
        """What the question is about: its longest name, or else its longest noun phrase."""
        names = [name for name in self.doc.ents if name.label_ not in NUMERIC_ENTITIES and name.start]
        others = [phrase for phrase in self.phrases if phrase.end - 1 != self.focus_token]
        proper = [phrase for phrase in others if phrase.root.pos_ == "PROPN"]
        span = max(names or proper or others or self.phrases, key=len, default=None)
        if span is not None and names:  # "Lyme disease", not "Lyme"
            wider = (phrase for phrase in others if phrase.start <= span.start and span.end <= phrase.end)
            span = next((phrase for phrase in wider if all(token.tag_ != "POS" for token in phrase)), span)
        if span is not None and self.verb is not None and span.start < self.verb < span.end:
            span = self.doc[span.start : self.verb]
        return span[:-1] if span is not None and len(span) > 1 and span[-1].tag_ == "POS" else span

    @cached_property
    def paths(self) -> dict[str, tuple[str, ...]]:
        """From the gap to each keyword."""
        paths = paths_from(self.tree, [token.dep_ for token in self.doc], self.gap)
        return {
            self.token_keys[token]: path
            for token, path in reversed(paths.items())
            if self.token_keys[token] and self.tree.words[token] not in STOP_WORDS
        }

    @cached_property
    def asked(self) -> tuple[Event, str] | None:
        """The event that the question is about, and the role in it that the answer fills."""
        if self.inversion:
            do, verb = self.inversion
            phrasal = listed_verb(f"{self.tree.words[verb]} {self.preposition}") if self.preposition else None
            sense = phrasal or verb_sense(self.tree.words[verb])
            own, other = (PATIENT, AGENT) if sense.converse else (AGENT, PATIENT)
            wanted = self._adverb or (other if phrasal else self.preposition or other)
            negated = "not" in self.tree.words[do:verb]
            return Event(sense.frame, verb, {own: list(range(do + 1, verb))}, negated), wanted
        found = events(self.tree)
        for event in found:
            for role, fillers in event.roles.items():
                if self.gap in fillers:
                    return event, role
        for event in found:
            is_doer = self.doc[event.token].head.lemma_ == "be" and doer_sense(self.tree.words[event.token])
            if is_doer and self.wh == "who" and AGENT not in event.roles:
                return event, AGENT
            if event.token == self.verb and (self._adverb or self.preposition):
                return event, self._adverb or self.preposition
        return None

    def declarative(self, answer: str) -> str:
        """The question as a statement, roughly. Tenses are left as they are, since queries ignore them."""

        def said(start: int, end: int | None = None) -> str:
            return " ".join(t.text for t in self.doc[start:end] if not t.is_punct and t.tag_ != "POS")

        first, after = self.wh_token, max(self.gap, self.wh_token + len(self.wh.split()) - 1) + 1
        if self.wh == "how many":
            answer = f"{answer} {said(first + 2, after)}"
        link = said(0, first).lower() or "in" * (self._adverb in ("when", "where") and not self.preposition)
        subject = next((t for t in self.doc[after:] if t.dep_ in ("nsubj", "nsubjpass")), None)
        if self.inversion:
            parts = [said(self.inversion[0] + 1), link, answer]
        elif first > 1 or subject is None or self.doc[after].pos_ != "AUX":
            parts = [said(0, first), answer, said(after)]
        else:
            has_own_verb = self.verb is not None and self.verb == subject.head.i > subject.i
            cut = subject.head.i if has_own_verb else subject.right_edge.i + 1
            parts = [said(after + 1, cut), self.doc[after].text, said(cut), link, answer]
        return " ".join(" ".join(parts).split())
