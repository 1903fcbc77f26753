"""A dependency tree in terms that hold for any model: ClearNLP's labels and Universal Dependencies'."""

from __future__ import annotations

import re
from functools import cache, cached_property
from typing import TYPE_CHECKING

from askback.language.frames.prepositions import plain_preposition
from askback.language.languages import ENGLISH, LANGUAGES

if TYPE_CHECKING:
    from spacy.tokens import Doc

_LABELS = {
    "subject": "nsubj csubj",
    "patient": "nsubjpass csubjpass nsubj:pass csubj:pass",
    "passive": "auxpass aux:pass expl:pass",
    "object": "dobj obj dative iobj oprd",
    "predicate": "attr acomp",
    "copula": "cop",
    "preposition": "prep agent",
    "governed": "pobj pcomp",
    "oblique": "obl",
    "agent": "obl:agent",
    "case": "case",
    "compound": "compound nn flat",
    "nominal": "nmod",
    "possessor": "poss nmod:poss",
    "adjective": "amod",
    "participant": "npadvmod obl:npmod",
    "apposition": "appos",
    "clause": "acl",
    "relative": "relcl acl:relcl",
    "control": "xcomp",
    "adverbial": "advcl",
    "conjunct": "conj",
    "particle": "prt compound:prt",
    "adverb": "advmod",
    "auxiliary": "aux",
    "marker": "mark",
    "negation": "neg",
}
_CODE = re.compile(r"[a-z]+-?[0-9]")
_PARTICIPLE = re.compile(r"(?!un)[a-z]{3,}[^e]ed")
_ROLES = {label: role for role, labels in _LABELS.items() for label in labels.split()}


@cache
def _role(label: str) -> str:
    return _ROLES.get(label) or _ROLES.get(label.partition(":")[0], "")


class Tree:
    """Tokens are their numbers in the document. Lists are several times as fast as spaCy's tokens."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self.language = doc.lang_ if doc.lang_ in LANGUAGES else ENGLISH
        self.heads = [token + step for token, step in enumerate(doc.to_array("HEAD").view("int64").tolist())]
        self.roles = list(map(_role, self._column("DEP")))
        self.classes = self._column("POS")
        self.words = self._column("LOWER")
        self.lemmas = self._column("LEMMA")
        self._repair_codes()
        self.children: list[list[int]] = [[] for _ in self.heads]
        for token, head in enumerate(self.heads):
            if head != token and self.roles[token]:
                self.children[head].append(token)

    def _column(self, attribute: str) -> list[str]:
        values = self.doc.to_array(attribute).tolist()
        strings = {value: self.doc.vocab.strings[value] for value in set(values)}
        return [strings[value] for value in values]

    def _repair_codes(self) -> None:
        """Models that learned from news take IL-6 and p53 for numbers or stray marks."""
        for token, word_class in enumerate(self.classes):
            if word_class in ("NUM", "PUNCT", "SYM", "X", "ADP") and _CODE.match(self.words[token]):
                self.classes[token] = "NOUN"
                after = token + 1
                before_noun = self.classes[after : after + 1] in (["NOUN"], ["PROPN"])
                if before_noun and not self.roles[token] and self.heads[token] != token:
                    self.roles[token], self.heads[token] = "compound", after

    @cached_property
    def name_ends(self) -> set[int]:
        return {entity.end - 1 for entity in self.doc.ents if entity.label_ in ("PERSON", "PER")}

    def below(self, token: int, role: str) -> list[int]:
        return [child for child in self.children[token] if self.roles[child] == role]

    def case(self, token: int) -> str:
        """The preposition that hangs from its noun, as it does in Universal Dependencies."""
        word = next((self.words[case] for case in self.below(token, "case") if case < token), "")
        return plain_preposition(word, self.language)

    def conjoined(self, token: int) -> list[int]:
        """The token, and those that `and`, `or` or commas join to it."""
        found = [token]
        for member in found:
            if self.children[member]:
                found += self.below(member, "conjunct")
        return found

    def all_below(self, token: int, role: str) -> list[int]:
        return [member for child in self.below(token, role) for member in self.conjoined(child)]

    def is_past_participle(self, token: int) -> bool:
        if self.language != ENGLISH:
            # Dutch models give a participle no tense.
            morph = self.doc[token].morph
            is_participle = "Part" in morph.get("VerbForm", None) and "Pres" not in morph.get("Tense", None)
            return is_participle and not self.words[token].endswith(("end", "ende"))
        if self.classes[token] == "ADJ":
            return _PARTICIPLE.fullmatch(self.words[token]) is not None
        if self.classes[token] != "VERB":
            return False
        word = self.doc[token]
        return word.tag_ in ("VBN", "VBD") or (
            "Part" in word.morph.get("VerbForm", None) and "Past" in word.morph.get("Tense", None)
        )
