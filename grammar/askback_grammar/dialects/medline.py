"""What PubMed and Ovid know about MEDLINE records: fields, languages, publication types and filters."""

from askback_grammar.dialects.dates import relative_range
from askback_grammar.dialects.reading import LEFT_OUT
from askback_grammar.dialects.results import Notes
from askback_grammar.errors import Span
from askback_grammar.tree import Concept, Query, Text, any_of

Fields = tuple[str | None, ...]  # None is title and text together

TITLE_ABSTRACT_KEYWORDS: Fields = (None, "keywords")
MULTI_PURPOSE: Fields = (*TITLE_ABSTRACT_KEYWORDS, "mesh", "substances")
TEXT_WORDS: Fields = (*MULTI_PURPOSE, "publication_types")
JOURNAL: Fields = ("journal", "journal_abbreviation")
ALL_FIELDS: Fields = (*TEXT_WORDS, "authors", "journal", "affiliations")

_LANGUAGES = """afrikaans afr, arabic ara, bulgarian bul, catalan cat, chinese chi, croatian hrv, czech cze,
danish dan, dutch dut, english eng, finnish fin, french fre, german ger, greek gre, hebrew heb, hindi hin,
hungarian hun, icelandic ice, indonesian ind, italian ita, japanese jpn, korean kor, lithuanian lit,
norwegian nor, persian per, polish pol, portuguese por, romanian rum, russian rus, serbian srp, slovak slo,
slovenian slv, spanish spa, swedish swe, thai tha, turkish tur, ukrainian ukr, vietnamese vie"""
LANGUAGE_CODES = dict(entry.split() for entry in _LANGUAGES.split(","))

_NARROWER_TYPES = {
    "clinical study": ["clinical trial", "clinical trial protocol", "observational study"],
    "clinical trial": [
        "adaptive clinical trial",
        *(f"clinical trial, phase {phase}" for phase in ("i", "ii", "iii", "iv")),
        "controlled clinical trial",
    ],
    "controlled clinical trial": ["randomized controlled trial"],
    "randomized controlled trial": ["equivalence trial", "pragmatic clinical trial"],
    "guideline": ["practice guideline"],
    "review": ["consensus development conference"],
    "consensus development conference": ["consensus development conference, nih"],
}
_RENAMED_TYPES = {"evaluation studies": "evaluation study", "validation studies": "validation study"}
_OTHER_TYPES = (
    "case reports, comment, comparative study, editorial, evaluation study, journal article, letter, "
    "meta analysis, multicenter study, news, systematic review, twin study, validation study"
)
_TYPES = {*_NARROWER_TYPES, *_OTHER_TYPES.split(", ")}.union(*_NARROWER_TYPES.values())

_FILTER_HEADINGS = {
    "human": ["Humans"],
    "humans": ["Humans"],
    "animal": ["Animals"],
    "animals": ["Animals"],
    "male": ["Male"],
    "female": ["Female"],
    "newborn infant": ["Infant, Newborn"],
    "infant": ["Infant"],
    "all infant": ["Infant", "Infant, Newborn"],
    "preschool child": ["Child, Preschool"],
    "child": ["Child"],
    "adolescent": ["Adolescent"],
    "all child": ["Infant, Newborn", "Infant", "Child, Preschool", "Child", "Adolescent"],
    "young adult": ["Young Adult"],
    "adult": ["Adult"],
    "middle age": ["Middle Aged"],
    "all aged": ["Aged", "Aged, 80 and over"],
    "aged": ["Aged, 80 and over"],
    "all adult": ["Young Adult", "Adult", "Middle Aged", "Aged", "Aged, 80 and over"],
}


def in_fields(text: str, fields: Fields, span: Span, exact: bool = True) -> Query:
    return any_of([Text(text, field, exact, span=span) for field in fields])


def language(name: str, span: Span) -> Text:
    return Text(LANGUAGE_CODES.get(name.lower(), name.lower()), "language", True, span=span)


def narrower_types(name: str) -> list[str]:
    below = _NARROWER_TYPES.get(name.lower(), [])
    return [each for child in below for each in (child, *narrower_types(child))]


def publication_type(name: str, explode: bool, notes: Notes, span: Span) -> Query:
    names = [name, *narrower_types(name)] if explode else [name]
    if renamed := _RENAMED_TYPES.get(name.lower()):
        notes.approximate(f"the publication type '{name}' is now '{renamed}'; both are searched", span)
        names.append(renamed)
    return any_of([Text(each, "publication_types", True, span=span) for each in names])


def named_filter(name: str, notes: Notes, span: Span) -> Query:
    """One of Ovid's limits or PubMed's filters."""
    key = name.lower().partition(" (")[0].removesuffix(" language")
    if key in LANGUAGE_CODES:
        return language(key, span)
    if key in _FILTER_HEADINGS:
        return any_of([Concept("tag", each, narrower=False, span=span) for each in _FILTER_HEADINGS[key]])
    if (kind := key.removesuffix(", all").replace("-", " ")) in _TYPES:
        return publication_type(kind, key.endswith(", all"), notes, span)
    if key in ("abstracts", "hasabstract"):
        return Text("*", "text", True, span=span)
    if key == "medline":
        notes.approximate("a record counts as being in MEDLINE when it has a heading", span)
        return Concept("tag", "*", span=span)
    if dates := relative_range("date", name, notes, span):
        return dates
    notes.approximate(f"the filter '{name}' is the search service's own, and is not applied", span)
    return LEFT_OUT
