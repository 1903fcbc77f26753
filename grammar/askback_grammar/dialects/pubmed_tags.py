"""What a PubMed term means, by its tag."""

import re
from functools import lru_cache

from askback_grammar import limits
from askback_grammar.dialects import medline, subheadings
from askback_grammar.dialects.dates import date_range, relative_range
from askback_grammar.dialects.medline import Fields, in_fields
from askback_grammar.dialects.reading import EVERYTHING
from askback_grammar.dialects.results import Notes
from askback_grammar.errors import QueryError, Span
from askback_grammar.proximity import near
from askback_grammar.tree import Concept, Query, Text, all_of

CHARACTERS_BEFORE_WILDCARD = 4
HEADING_TAGS = ("mh", "majr")

# Wider tags come first: the writer takes the first that fits.
FIELDS: dict[str, Fields] = {
    "all": medline.ALL_FIELDS,
    "tw": medline.TEXT_WORDS,
    "tiab": medline.TITLE_ABSTRACT_KEYWORDS,
    "ta": medline.JOURNAL,
    "ti": ("title",),
    "ot": ("keywords",),
    "nm": ("substances",),
    "au": ("authors",),
    "ad": ("affiliations",),
    "pmid": ("pmid",),
    "doi": ("doi",),
}
DATE_FIELDS = {"dp": "date", "edat": "entry_date"}

_ALIASES = {
    "all": "all fields",
    "tw": "text word, text words, textword, text",
    "tiab": "title/abstract, ti/ab, title abstract",
    "ti": "title",
    "ab": "abstract",
    "ot": "other term, keyword, keywords, kw",
    "mh": "mesh, mesh terms, mesh term, mesh heading, mesh headings",
    "majr": "mesh major topic, mj",
    "sh": "subheading, mesh subheading",
    "pt": "publication type, ptyp",
    "nm": "supplementary concept, substance name, substance",
    "rn": "ec/rn number",
    "pa": "pharmacological action",
    "dp": "pdat, publication date, date - publication",
    "edat": "entry date, entrez date, date - entry, date - entrez",
    "crdt": "create date, date - create",
    "mhda": "mesh date, date - mesh",
    "epdat": "electronic publication date",
    "au": "author, auth",
    "1au": "author - first, first author",
    "lastau": "author - last, last author",
    "fau": "full author name, author - full",
    "ta": "journal, jour, so",
    "ad": "affiliation, affl",
    "la": "language, lang",
    "pmid": "uid",
    "doi": "aid, lid",
    "sb": "filter, subset",
}
_TAGS = {alias: tag for tag, aliases in _ALIASES.items() for alias in (tag, *aliases.split(", "))}
_NEAREST = {
    "rn": ("nm", "registry numbers are not kept, so [rn] looks in the names of substances"),
    "pa": ("mh", "[pa] is read as the heading, without the substances that have this action"),
    "crdt": ("edat", "the creation date [crdt] is read as the entry date"),
    "mhda": ("edat", "the MeSH date [mhda] is read as the entry date"),
    "epdat": ("dp", "the electronic date [epdat] is read as the publication date"),
    "1au": ("au", "[1au] finds an author in any position"),
    "lastau": ("au", "[lastau] finds an author in any position"),
    "fau": ("au", "[fau] is looked for among the authors' names as they are stored"),
}
_FIELDS_NOT_KEPT = {
    "cn": "corporate_author",
    "gr": "grants",
    "ip": "issue",
    "pg": "pages",
    "pl": "place_of_publication",
    "si": "secondary_source",
    "tt": "original_title",
    "vi": "volume",
}
_STOPWORDS = frozenset(["a", "an", "at", "by", "for", "from", "in", "of", "on", "the", "to", "with"])
_OVID_SYNTAX = re.compile(r"\.(?:ti|ab|tw|mp|pt|sh|fs|kf)[.,]|\badj[0-9]|^exp .*/$|^/[0-9]+-[0-9]")


@lru_cache(maxsize=256)
def split_tag(written: str) -> tuple[str, str]:
    """`MeSH Terms: NoExp` is ("mh", "noexp")."""
    name, _, option = " ".join(written.lower().split()).partition(":")
    return _TAGS.get(name.strip(), name.strip()), option.replace(" ", "")


def read_untagged(words: str, quoted: bool, notes: Notes, span: Span) -> Query:
    if not quoted and _OVID_SYNTAX.search(words):
        raise QueryError("this looks like Ovid's syntax", "use the Ovid dialect (--dialect ovid)", span=span)
    if re.fullmatch("[0-9]{7,8}", words):
        return Text(words, "pmid", True, span=span)
    if words.lower() == "hasabstract":
        return medline.named_filter(words, notes, span)
    notes.approximate(
        "PubMed maps untagged words to headings and synonyms; here they are inflected, in the fields of [tw]",
        span,
    )
    words = _searchable(words, notes, span)
    if quoted:
        return in_fields(words, medline.TEXT_WORDS, span)
    separate = [word.strip(",;:.") for word in words.split() if any(map(str.isalnum, word))]
    limits.check_terms(len(separate) * len(medline.TEXT_WORDS), span)
    kept = [word for word in separate if word not in _STOPWORDS] or separate
    return all_of([in_fields(word, medline.TEXT_WORDS, span, exact="*" in word) for word in kept])


def read_tagged(words: str, quoted: bool, written_tag: str, notes: Notes, span: Span) -> Query:
    tag, option = split_tag(written_tag)
    if not any(map(str.isalnum, words)):
        raise QueryError("this tag follows no word", "write term[tiab]", span=span)
    if tag in _NEAREST:
        tag, message = _NEAREST[tag]
        notes.approximate(message, span)
    if tag in ("ti", "tiab", "ad") and re.fullmatch("~[0-9]+", option):
        return _proximity(words, tag, limits.number(option[1:]), notes, span)
    explode = option != "noexp"
    if option and (explode or tag not in (*HEADING_TAGS, "sh", "pt")):
        notes.repair(f"':{option}' means nothing in [{written_tag}], and is ignored", span)
    if tag in FIELDS:
        if tag in ("tw", "all"):
            notes.approximate(f"[{tag}] leaves out the words of subheadings and of rarer fields", span)
        if tag == "au" and not quoted and re.search(r" [A-Z]$", words):
            words += "*"  # PubMed allows further initials
        return in_fields(words if tag == "doi" else _searchable(words, notes, span), FIELDS[tag], span)
    if tag in HEADING_TAGS:
        return _heading(words, tag == "majr", explode, notes, span)
    if tag in DATE_FIELDS:
        low, _, high = re.sub(r"^([0-9]{4})\s*[-–]\s*([0-9]{4})$", r"\1:\2", words).partition(":")
        field = DATE_FIELDS[tag]
        return relative_range(field, words, notes, span) or date_range(field, low, high or low, span)
    match tag:
        case "sh":
            return Concept(
                "tag", "*", qualifiers=subheadings.qualifiers([words], explode, notes, span), span=span
            )
        case "pt":
            return medline.publication_type(words, explode, notes, span)
        case "la":
            return medline.language(words, span)
        case "sb":
            return EVERYTHING if words.lower() == "all" else medline.named_filter(words, notes, span)
        case "ab":
            return Text(_searchable(words, notes, span), "text", True, span=span)
    if tag in _FIELDS_NOT_KEPT:
        notes.approximate(f"[{tag}] needs a field named {_FIELDS_NOT_KEPT[tag]} in the corpus", span)
        return Text(words, _FIELDS_NOT_KEPT[tag], True, span=span)
    notes.repair(f"the tag [{written_tag}] is unknown; like PubMed, askback ignores it", span)
    return read_untagged(words, quoted, notes, span)


def _searchable(words: str, notes: Notes, span: Span) -> str:
    """Without the characters that are wildcards here, but spaces to PubMed."""
    plain = words
    if "?" in plain or "$" in plain or "#" in plain:
        plain = re.sub(r"[?$]|(?<!\b[CFcf])#", " ", plain)
    while 0 <= plain.find("*") < CHARACTERS_BEFORE_WILDCARD:
        plain = plain.replace("*", " ", 1)
    if plain != words:
        plain = " ".join(plain.split())
        notes.approximate(
            f"'{words}' is read as '{plain}': PubMed's only wildcard is *, after four characters",
            span,
        )
    if not any(map(str.isalnum, plain)):
        raise QueryError("there is no word in this term", "add one, or remove the term", span=span)
    return plain


def _heading(words: str, major: bool, explode: bool, notes: Notes, span: Span) -> Query:
    if ovid := re.match(r"(?i:exp )(?=\w)|(?i:exp )?\* ?(?=\w)", words):
        major, words = major or "*" in ovid[0], words[ovid.end() :]
        meaning = "read as a major topic" if "*" in ovid[0] else "ignored: PubMed explodes headings anyway"
        notes.repair(f"Ovid's '{ovid[0].strip()}' before a heading is {meaning}", span)
    name, slash, subheading = words.rstrip("/ ").rpartition("/")
    if not (slash and name.strip() and subheadings.full_name(subheading.strip("* "))):
        name, subheading = words.rstrip("/ "), ""
    if "*" in name:
        notes.approximate(f"'{name}' is looked for in the names of headings, without narrower ones", span)
        return Text(name, "mesh", True, span=span)
    qualifiers = subheadings.qualifiers([subheading.strip("* ")], explode, notes, span) if subheading else ()
    return Concept("tag", name.strip(), explode, major or "*" in subheading, qualifiers, span=span)


def _proximity(words: str, tag: str, distance: int, notes: Notes, span: Span) -> Query:
    words = _searchable(words, notes, span)
    separate = words.split()
    if "*" in words:
        notes.approximate(f"a wildcard cancels proximity in PubMed, so '{words}' is a phrase", span)
    if "*" in words or len(separate) == 1:
        return in_fields(words, FIELDS[tag], span)
    query, *others = [Text(word, FIELDS[tag][0], True, span=span) for word in separate]
    if tag == "ad":
        notes.approximate("in affiliations, proximity is read as AND", span)
        return all_of([query, *others])
    if tag == "tiab":
        notes.approximate("proximity is searched in title and abstract, not in keywords", span)
    if len(others) > 1:
        notes.approximate(f"each word of '{words}' need only be near the words before it", span)
    result: Query = query
    for other in others:
        result = near(result, other, distance, False, span, limits.Gauge())
    return result
