"""What an Ovid term means: words by their field suffix, headings, and limits."""

import re

from askback_grammar.dialects import medline, subheadings
from askback_grammar.dialects.dates import date_range
from askback_grammar.dialects.medline import Fields
from askback_grammar.dialects.reading import EVERYTHING
from askback_grammar.dialects.results import Notes
from askback_grammar.errors import QueryError, Span
from askback_grammar.tree import Concept, Query, Text, any_of

DEFAULT_CODE = "mp"
ALL_RECORDS = "docz.dz."

# Wider codes come first: the writer takes the first that fits.
FIELDS: dict[str, Fields] = {
    "af": medline.ALL_FIELDS,
    "mp": medline.MULTI_PURPOSE,
    "tw": (None,),
    "jn": medline.JOURNAL,
    "ti": ("title",),
    "ab": ("text",),
    "kf": ("keywords",),
    "hw": ("mesh",),
    "nm": ("substances",),
    "au": ("authors",),
    "jw": ("journal",),
    "ja": ("journal_abbreviation",),
    "in": ("affiliations",),
    "ui": ("pmid",),
    "do": ("doi",),
    "kw": ("keywords",),
    "rn": ("substances",),
    "fa": ("authors",),
}
_DATE_FIELDS = {"yr": "date", "dp": "date"} | dict.fromkeys(
    ["ed", "dt", "ez", "da", "em", "up"], "entry_date"
)
_OTHER_CODES = ("sh", "fs", "xs", "pt", "lg", "la", "st", "dz", *_DATE_FIELDS)
_APPROXIMATE = {
    "af": ".af. leaves out rarer fields",
    "mp": ".mp. searches title, abstract, keywords, headings and substances, and leaves out rarer fields",
    "kw": ".kw. also finds the words within longer keywords",
    "rn": "registry numbers are not kept, so .rn. looks in the names of substances",
}
_FIELDS_NOT_KEPT = {"ot": "original_title", "cm": "comments"}
_LONGEST_LIMITED_ENDING = 20


def read_words(words: str, quoted: bool, suffix: str, notes: Notes, span: Span) -> Query:
    if not quoted and not suffix:
        if re.search(r"\[(?:tiab|mesh|mh|tw|ti|pt|majr|title)\b", words, re.IGNORECASE):
            raise QueryError(
                "this looks like a PubMed tag", "use the PubMed dialect (--dialect pubmed)", span=span
            )
        name, _, subheading = words.rpartition("/")
        if name and (code := subheadings.CODES.get(subheadings.full_name(subheading) or "")):
            return read_heading(name, quoted, f"/{code}", notes, span)
        if name and len(subheading) == 1 and subheading.islower():
            notes.repair(f"'{words}' is read as the heading '{name}{subheading}/'", span)
            return read_heading(name + subheading, quoted, "/", notes, span)
        if name:
            notes.approximate(f"'{words}' is searched as words: a heading ends with its slash", span)
        if words.lower().startswith("exp "):
            notes.repair(f"the heading '{words}' lacks its slash", span)
            return read_heading(words, quoted, "/", notes, span)
    codes = list(dict.fromkeys((suffix or DEFAULT_CODE).split(",")))
    known = [code for code in codes if code in FIELDS or code in _OTHER_CODES]
    for code in codes:
        if code in _APPROXIMATE:
            notes.approximate(_APPROXIMATE[code], span)
        elif code not in known and known:
            notes.approximate(f"the field .{code}. is not kept; the fields named with it are searched", span)
    text = _with_wildcards(words, notes, span)
    if not known:
        field = _FIELDS_NOT_KEPT.get(codes[0], codes[0])
        notes.approximate(f".{suffix}. needs a field named {field} in the corpus", span)
        return Text(text, field, True, span=span)
    parts = [Text(text, field, True, span=span) for field in _fields(known)]
    others = [_in_other_field(text, code, notes, span) for code in known if code not in FIELDS]
    return others[0] if len(others) == 1 and not parts else any_of([*parts, *others])


def _fields(codes: list[str]) -> Fields:
    fields = list(dict.fromkeys(field for code in codes for field in FIELDS.get(code, ())))
    if None in fields or ("title" in fields and "text" in fields):
        return (None, *(field for field in fields if field not in (None, "title", "text")))
    return tuple(fields)


def positioned_codes(suffix: str, notes: Notes, span: Span) -> str:
    """The part of a field suffix in which proximity can be searched; it may be empty."""
    codes = (suffix or DEFAULT_CODE).split(",")
    zones = {None: "tw", "title": "ti", "text": "ab"}
    fields = _fields(codes)
    positioned = ",".join(zones[field] for field in fields if field in zones)
    if not positioned:
        notes.approximate(f"in .{suffix}., proximity is read as 'and'", span)
    elif not set(codes) <= set(zones.values()):
        notes.approximate(f"in .{','.join(codes)}., proximity is searched in title and abstract alone", span)
    return positioned


def _in_other_field(text: str, code: str, notes: Notes, span: Span) -> Query:
    if code in _DATE_FIELDS:
        return _dates(code, text, notes, span)
    if code == "sh" and re.search("[*?#]", text):
        notes.approximate(f"'{text}' is looked for anywhere in the names of headings", span)
        return Text(text, "mesh", True, span=span)
    match code:
        case "sh":
            return Concept("tag", text, narrower=False, span=span)
        case "fs" | "xs":
            qualifiers = subheadings.qualifiers([text], code == "xs", notes, span)
            return Concept("tag", "*", qualifiers=qualifiers, span=span)
        case "pt":
            return medline.publication_type(text, False, notes, span)
        case "dz":
            return EVERYTHING
        case "st":
            return medline.named_filter(text, notes, span)
    return medline.language(text, span)


def _with_wildcards(words: str, notes: Notes, span: Span) -> str:
    """`dog$1` is `dog?`; `$`, and a colon that ends a word, are `*`."""

    def ending(found: re.Match[str]) -> str:
        length = int(found[1] or 0)
        return "?" * length if 0 < length <= _LONGEST_LIMITED_ENDING else "*"

    text = re.sub(r"[$*](?:([0-9]{1,2})\b)?|(?<=[a-zA-Z]):(?=\s|$)", ending, words)
    if re.search(r"\*(?:or|and) ", text):
        notes.approximate(f"'{words}' is one phrase; an operator needs a space before it", span)
    if words[0] == "$":
        notes.approximate(f"the $ that starts '{words}' is read as any beginning", span)
    return text


def read_heading(words: str, quoted: bool, slash: str, notes: Notes, span: Span) -> Concept:
    prefix = re.match("" if quoted else r"(?i:\*?\s?exp\b\s?)?\*?\s?", words)
    marks = prefix[0].lower() if prefix else ""
    name = words[len(marks) :]
    if not name:
        raise QueryError("the heading is missing before this slash", "write exp Asthma/", span=span)
    codes = re.findall(r"\b[a-z]{2}\b", slash.lower())
    if "exp" in slash.lower():
        notes.repair(f"'exp' after the heading '{name}' is read as before it", span)
    if unknown := [code for code in codes if code not in subheadings.NAMES]:
        raise QueryError(
            f"'{unknown[0]}' is not the code of a subheading",
            "correct it, or put the term in quotes to search for it as text",
            span=span,
        )
    qualifiers = subheadings.qualifiers(codes, False, notes, span)
    return Concept("tag", name, "exp" in marks + slash.lower(), "*" in marks, qualifiers, span=span)


def read_limit(words: str, notes: Notes, span: Span) -> Query:
    code, equals, dates = (part.strip() for part in words.lower().partition("="))
    if equals and code in _DATE_FIELDS:
        return _dates(code, dates, notes, span)
    return medline.named_filter(words, notes, span)


def _dates(code: str, text: str, notes: Notes, span: Span) -> Query:
    field = _DATE_FIELDS[code]
    if field == "entry_date":
        notes.approximate(f"Ovid's date '{code}' is read as the day on which PubMed took the record in", span)
    low, *high = re.split(r"\s*[-–‐]\s*(?=[0-9]{4}|current|$)", text, maxsplit=1)
    return date_range(field, low, (high[0] or "current") if high else low, span)
