"""Writes Lucene's query string syntax, as Elasticsearch and Solr read it, for an index without stemming."""

import re
from itertools import product

from askback_grammar.dialects import dates
from askback_grammar.dialects.export_terms import Term
from askback_grammar.dialects.writing import Piece, QueryWriter, plain_pairs, zone_of
from askback_grammar.lexicon import quoted
from askback_grammar.tree import Concept, Near, Query, Range, all_of, any_of

_MAX_OPTIONAL_CHARACTERS = 4
_WILDCARD = re.compile(r"[*?]|(?<!\b[cfCF])#|#(?=\w)")


class Writer(QueryWriter):
    name = "Lucene"
    everything = "*:*"
    not_word = "AND NOT"
    tokenized = True

    def term(self, term: Term) -> Query:
        parts = []
        for field in _field_names(term.fields):
            whole = [_word(each) for each in term.spellings if not _WILDCARD.search(each)]
            parts += [_in_field(field, whole)] if whole else []
            parts += [self._pattern(field, each, term) for each in term.spellings if _WILDCARD.search(each)]
        return any_of(parts)

    def _pattern(self, field: str, text: str, term: Term) -> Query:
        words = re.findall(r"(?:[^\W_]|[*?#])+", text)
        if len(words) > 1:
            self.notes.approximate(
                f"Lucene has no wildcards in phrases, so AND joins the words of '{term.source.text}'",
                term.span,
            )
        return all_of(_in_field(field, self._one_word(word.lower(), term)) for word in words)

    def _one_word(self, word: str, term: Term) -> list[str]:
        """Lucene's `?` is exactly one character, so an optional one is written both ways."""
        if word[0] in "*?#":
            self.notes.approximate(f"the server must allow the leading wildcard in '{word}'", term.span)
        if word.count("?") > _MAX_OPTIONAL_CHARACTERS:
            self.notes.approximate(f"each ? in '{word}' becomes *, which finds more", term.span)
            word = word.replace("?", "*")
        choices = [{"?": ("", "?"), "#": ("?",)}.get(character, (character,)) for character in word]
        return [each for each in dict.fromkeys(map("".join, product(*choices))) if each]

    def range(self, bounds: Range) -> Query:
        ends = []
        for end, upper in ((bounds.low, False), (bounds.high, True)):
            is_date = bounds.field.endswith("date") or re.match("[0-9]{4}-", end or "")
            ends.append("*" if end is None else dates.bound(end, upper, bounds.span) if is_date else end)
        return Piece(f"{_escaped(bounds.field)}:[{ends[0]} TO {ends[1]}]")

    def heading(self, heading: Concept) -> Query:
        return self._tag("mesh", heading)

    def label(self, label: Concept) -> Query:
        return self._tag("tags", label)

    def _tag(self, field: str, tag: Concept) -> Query:
        lost = {"narrower tags": tag.narrower, "major topics": tag.major, "qualifiers": bool(tag.qualifiers)}
        without = ", ".join(what for what, applies in lost.items() if applies)
        self.notes.approximate(
            f"{tag} is looked for in the field '{field}'"
            + (f", without regard to {without}" if without else ""),
            tag.span,
        )
        return Piece(f"{field}:{'*' if tag.name == '*' else quoted(tag.name)}")

    def near(self, near: Near) -> Query:
        pairs = plain_pairs(near)
        if pairs is None or (near.distance and not all(word.isalnum() for pair in pairs for word in pair)):
            return self.loosened(
                near, "Lucene's proximity takes no wildcards, phrases, nesting or large groups"
            )
        # Slop counts two moves for a change of order, so each order needs a phrase of its own.
        if not near.ordered:
            pairs += [(second, first) for first, second in pairs]
        elif near.distance >= 2:
            self.notes.approximate("Lucene's proximity also finds close words in the other order", near.span)
        slop = f"~{near.distance}" if near.distance else ""
        phrases = [quoted(f"{first} {second}") + slop for first, second in dict.fromkeys(pairs)]
        return any_of(_in_field(field, phrases) for field in _field_names((zone_of(near),)))


def _field_names(fields: tuple[str | None, ...]) -> list[str]:
    return list(dict.fromkeys(name for field in fields for name in ([field] if field else ["title", "text"])))


def _in_field(field: str, terms: list[str]) -> Query:
    listed = terms[0] if len(terms) == 1 else f"({' OR '.join(terms)})"
    return Piece(f"{_escaped(field)}:{listed}")


def _word(text: str) -> str:
    return text if text.isalnum() and text not in ("AND", "OR", "NOT", "TO") else quoted(text)


def _escaped(field: str) -> str:
    return re.sub(r"[^\w.]", r"\\\g<0>", field)
