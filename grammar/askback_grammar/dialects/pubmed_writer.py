"""Writes a query for PubMed, with a tag on every term."""

import re
from collections.abc import Iterable
from dataclasses import replace
from string import ascii_lowercase, digits

from askback_grammar.dialects import dates, medline, subheadings
from askback_grammar.dialects.export_terms import Term
from askback_grammar.dialects.pubmed_tags import CHARACTERS_BEFORE_WILDCARD, DATE_FIELDS, FIELDS
from askback_grammar.dialects.writing import Piece, QueryWriter, any_piece, plain_pairs, zone_of
from askback_grammar.errors import Span
from askback_grammar.lexicon import QUOTES
from askback_grammar.tree import And, Concept, Near, Not, Query, Range, leaves

_TAGS = FIELDS | {"pt": ("publication_types",), "la": ("language",)}
_NEAREST_FIELDS = {
    None: (medline.TITLE_ABSTRACT_KEYWORDS, "[tiab] also searches the authors' keywords"),
    "text": (medline.TITLE_ABSTRACT_KEYWORDS, "PubMed cannot search the abstract alone; [tiab] is used"),
    "mesh": (medline.TEXT_WORDS, "PubMed cannot search the words of headings alone; [tw] is used"),
    "journal": (medline.JOURNAL, "[ta] matches a journal's whole name or abbreviation"),
    "journal_abbreviation": (medline.JOURNAL, "[ta] matches a journal's whole name or abbreviation"),
}
_LANGUAGE_NAMES = {code: name for name, code in medline.LANGUAGE_CODES.items()}
_ONE_CHARACTER = ascii_lowercase + digits
_MAX_EXPANSIONS = 80


def numbered_lines(query: Query) -> list[str]:
    """The searches to run in PubMed one after another: each part of the top AND, then `#1 AND #2 ...`."""
    if not isinstance(query, And):
        return [Writer().write(query).text]
    lines = [Writer().write(part.part if isinstance(part, Not) else part).text for part in query.parts]
    references = [
        Not(Piece(f"#{number}")) if isinstance(part, Not) else Piece(f"#{number}")
        for number, part in enumerate(query.parts, 1)
    ]
    return [*lines, Writer().joined(And(tuple(references)))]


class Writer(QueryWriter):
    name = "PubMed"
    everything = "all[sb]"

    def term(self, term: Term) -> Query:
        pieces = []
        for tag in self.codes(self._in_searchable_fields(term), _TAGS):
            for spelling in term.spellings:
                if tag == "pt":
                    pieces.append(_tagged(spelling, "pt:noexp" if medline.narrower_types(spelling) else "pt"))
                elif tag == "la":
                    pieces.append(_tagged(_LANGUAGE_NAMES.get(spelling.lower(), spelling), tag))
                elif spelling == "*" and term.fields == ("text",):
                    pieces.append("hasabstract")
                else:
                    pieces += [
                        _tagged(each, tag) for each in self._with_wildcards(_plain(spelling), term.span)
                    ]
        return any_piece(pieces)

    def alternatives(self, parts: tuple[Query, ...]) -> Iterable[Query]:
        """A publication type that stands with all its narrower ones is PubMed's exploded type."""
        types = {
            part.spellings[0].lower(): part
            for part in parts
            if isinstance(part, Term) and part.fields == ("publication_types",) and len(part.spellings) == 1
        }
        exploded = {name for name in types if types.keys() >= set(medline.narrower_types(name))}
        implied = {each for name in exploded for each in medline.narrower_types(name)}
        replaced = {types[name]: Piece(_tagged(types[name].spellings[0], "pt")) for name in exploded}
        dropped = {types[name] for name in implied}
        for part in parts:
            if not isinstance(part, Term):
                yield part
            elif part not in dropped:
                yield replaced.get(part, part)

    def _in_searchable_fields(self, term: Term) -> Term:
        fields = set(term.fields)
        if {"title", "text"} <= fields:
            fields.add(None)
        for field, (nearest, message) in _NEAREST_FIELDS.items():
            whole = any(field in each and fields.issuperset(each) for each in FIELDS.values())
            if field in fields and not whole:
                if field != "text" or (None not in fields and term.spellings != ("*",)):
                    self.notes.approximate(message, term.span)
                fields = (fields - {field}).union(nearest)
        if None in fields:
            fields.discard("title")
        return replace(term, fields=tuple(fields))

    def _with_wildcards(self, text: str, span: Span | None) -> list[str]:
        """PubMed has only `*`, and only after four characters; an earlier wildcard is spelled out."""
        if re.search(r"\+|\b[cfCF]#(?!\w)", text):
            self.notes.approximate(f"PubMed may ignore the signs in '{text}'", span)
            text = re.sub(r"(?<=\b[cfCF])#(?!\w)", "", text)
        done: list[str] = []
        pending = [text]
        while pending and len(done) + len(pending) <= _MAX_EXPANSIONS:
            each = pending.pop(0)
            early = re.search("[*?#]", each[:CHARACTERS_BEFORE_WILDCARD])
            if not early:
                done.append(each)
                continue
            head, tail = each[: early.start()], each[early.end() :]
            pending += [head + tail] * (early[0] != "#")
            pending += [head + letter + "*" * (early[0] == "*") + tail for letter in _ONE_CHARACTER]
        if pending:
            self.notes.approximate(
                f"PubMed needs four characters before a wildcard, and will ignore the one in '{text}'", span
            )
            done = [text]
        if any(re.search("[?#]", each) for each in done):
            self.notes.approximate(f"PubMed's only wildcard is *, so '{text}' finds more there", span)
        return [re.sub("[*?#]+", "*", each) for each in done if each.strip()]

    def range(self, bounds: Range) -> Query:
        tags = {field: tag for tag, field in DATE_FIELDS.items()} | {"year": "dp"}
        if bounds.field not in tags:
            raise self.unknown_field(bounds)
        first, last = dates.days_of(bounds)
        if bounds.field == "year":
            first, last = first[:4], last[:4]
        return Piece(f"{first}:{last}[{tags[bounds.field]}]".replace("-", "/"))

    def heading(self, heading: Concept) -> Query:
        wanted = [subheadings.full_name(each) or each for each in heading.qualifiers]
        whole = [name for name in wanted if set(subheadings.family(name)) <= set(wanted)]
        implied = {each for name in whole for each in subheadings.family(name)[1:]}
        named = [name for name in wanted if name not in implied]
        if heading.name == "*":
            if heading.major:
                self.notes.approximate(f"PubMed cannot keep {heading} to major topics", heading.span)
            tagged = [_tagged(_spelled(name), "sh" if name in whole else "sh:noexp") for name in named]
            return any_piece(tagged or ["medline[sb]"])
        tag = ("majr" if heading.major else "mh") + ("" if heading.narrower else ":noexp")
        if heading.narrower and len(whole) < len(wanted):
            self.notes.approximate(f"for {heading}, PubMed also finds narrower subheadings", heading.span)
        suffixes = [f"/{_spelled(name)}" for name in (named if heading.narrower else wanted)]
        return any_piece(_tagged(heading.name + suffix, tag, quote=True) for suffix in suffixes or [""])

    def near(self, near: Near) -> Query:
        pairs = plain_pairs(near)
        if pairs is None:
            return self.loosened(near, "PubMed's proximity takes no wildcards, nesting or large groups")
        zone = zone_of(near)
        if near.ordered and near.distance == 0:
            source = next(each.source for each in leaves(near) if isinstance(each, Term))
            return self.term(Term(source, (zone,), tuple(map(" ".join, pairs)), span=near.span))
        if not all(word.isalnum() for pair in pairs for word in pair):
            return self.loosened(near, "PubMed's proximity takes no phrases")
        if near.ordered:
            self.notes.approximate("PubMed's proximity finds the words in either order", near.span)
        if zone != "title":
            self.notes.approximate(_NEAREST_FIELDS["text" if zone else None][1], near.span)
        tag = "ti" if zone == "title" else "tiab"
        return any_piece(f'"{first} {second}"[{tag}:~{near.distance}]' for first, second in pairs)


def _plain(text: str) -> str:
    """PubMed has no escapes; these signs part words there as they do here."""
    return " ".join(re.sub(rf"[{QUOTES}\[\]\\$]", " ", text).split())


def _spelled(subheading: str) -> str:
    return subheading.replace(" & ", " and ")


def _tagged(text: str, tag: str, quote: bool = False) -> str:
    text = _plain(text)
    bare = not quote and re.fullmatch(r"(?i)(?!(?:and|or|not)$)[a-z0-9*]+", text)
    return f"{text}[{tag}]" if bare else f'"{text}"[{tag}]'
