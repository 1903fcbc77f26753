"""The five-tuple of Dörpinghaus, Darms and Jacobs: its symbols, and the command that solves each row of Table I."""

import re
import unicodedata
from dataclasses import dataclass, field

from askback.errors import UsageError
from askback.problems.wording import listed, nearest

FORM = "DOMAIN | SUBSET | DESCRIPTION | ERROR | REFERENCE"
_FIT = "precision recall f1"


@dataclass(frozen=True)
class Row:
    """`names` start with the paper's symbol. A number beside one sets the option `size`.

    `kind` is the kind of result that `evaluate` scores, by `measures`. `variants` may stand as an index.
    """

    command: str
    names: str
    kind: str
    measures: str
    size: str | None = None
    variants: dict[str, dict[str, str]] = field(default_factory=dict)


ROWS = (
    Row(
        "describe",
        "X query queries label labels description descriptions search",
        "hits",
        f"{_FIT} pairwise_error",
        "terms",
        {"search": {"goal": "search"}, "cover": {"method": "cover"}, "tree": {"method": "tree"}},
    ),
    Row("entities", "f entity ner", "entities", f"{_FIT} entity_precision entity_recall entity_f1"),
    Row(
        "summarize",
        "L summary summarise summarization sentences",
        "summary",
        "ROUGE-1 ROUGE-2 ROUGE-L",
        "sentences",
    ),
    Row("keywords", "K keyword keyphrases", "keywords", _FIT, "limit"),
    Row("cluster", "C clusters clustering", "clusters", "NMI ARI purity", "k"),
    Row("relations", "D^D DD relation", "relations", f"{_FIT} pair_precision pair_recall pair_f1"),
    Row("similar", "D documents subset", "ranking", "AP nDCG@10 P@10 RR R@100 WSS@95", "limit"),
    Row("parse", "G tree trees parses", "parse", "UAS LAS POS words"),
)
_BY_NAME = {name.casefold(): row for row in ROWS for name in (row.command, *row.names.split())}
# The paper's own wording, after all but letters is taken out.
_TITLES = {
    "generatingofoptimalsearchqueries": "X",
    "generatingofoptimalclusterlabels": "X",
    "documentsubsetfindingproblem": "D",
    "searchquery": "X",
    "searchqueries": "X",
    "clusterlabel": "X",
    "clusterlabels": "X",
    "namedentities": "f",
    "namedentityrecognition": "f",
    "textsummarization": "L",
    "keywordidentification": "K",
    "documentclustering": "C",
    "relationextraction": "D^D",
    "documentsubsetfinding": "D",
    "parsetree": "G",
}
_NOTHING = ("", "∅", "Ø", "ø", "-", "_", "{}", "none", "None", "emptyset", "varnothing", "⌀")
_ERRORS = ("err", "err1", "err2", "error", "e", "sim", "sim1", "similarity", "weight", "id")
_MARKUP = re.compile(r"\\math[a-z]+|\\[,;!]|\\(?=[{}]|emptyset|varnothing)|[$\s]")
_INDEXED = re.compile(
    r"(?P<name>[^\d_=]+)(?:[_=]?(?:1,[.…,]*)?(?P<size>\d{1,9})|_(?P<variant>\w+)|=1,[.…,]*n)?"
)
_PIECE = re.compile(r'"[^"]*"|.', re.DOTALL)
_NAMED = re.compile(r"^\s*p(?:_?\d|[₁₂])?\s*=")
_BAR = re.compile(r"\\(?:mid|vert)\b")
_ID = r"[\w.:/-]*\d[\w.:/-]*"
_ID_SET = re.compile(rf"(?:R\s*=\s*)?\\?\{{\s*({_ID}(?:\s*,\s*{_ID})*)\s*\\?\}}")
# As in `f: D → X` and `e: E → [0,1]`.
_FUNCTION = re.compile(r"(?P<name>\w+):[^→]+→(?P<image>.+)")


def split(problem: str) -> list[str]:
    """The five places, between bars, commas or spaces. A bar within quotes or brackets belongs to a query."""
    bare = _BAR.sub("|", _NAMED.sub("", problem.strip().strip("$")))
    places, depth = _parted(bare, "|∣")
    if len(places) == 1:  # a tuple, or the symbols side by side as in Table I
        inner = bare.strip()[1:-1] if re.fullmatch(r"\s*[(⟨<].*[)⟩>]\s*", bare, re.DOTALL) else bare
        others = [_parted(inner, ",")[0], list(filter(None, _parted(bare, " \t")[0]))]
        places = next((each for each in others if len(each) == 5), places)
    if len(places) != 5:
        raise UsageError(
            f"a problem has five places, and this has {len(places)}"
            + " (a bracket is not closed)" * (depth > 0),
            f"write {FORM}, as in D | @picked | X | err | R",
        )
    return [place.strip() for place in places]


def _parted(text: str, marks: str) -> tuple[list[str], int]:
    """At the `marks` outside quotes and brackets. With the number of brackets that are left open."""
    places, depth = [""], 0
    for piece in _PIECE.findall(text):
        depth += (piece in "([{") - (piece in ")]}")
        if piece in marks and depth <= 0:
            places.append("")
        else:
            places[-1] += piece
    return places, depth


def listed_ids(place: str) -> list[str]:
    """Of a subset that is written out, as `{1, 2}`. Other braces hold an ellipsis, such as `{B, T cells}`."""
    found = _ID_SET.fullmatch(place)
    return re.split(r"\s*,\s*", found[1]) if found else []


def symbol(written: str) -> str:
    """`𝔻`, `\\mathbb{D}` and `D` are one symbol, and so are `err₁` and `err1`."""
    bare = _MARKUP.sub("", unicodedata.normalize("NFKC", written)).replace("\\times", "×")
    bare = re.sub(r"\\(?:to|rightarrow)|->", "→", re.sub(r"\\[lc]?dots", "…", bare))
    return bare.replace("{", "").replace("}", "")


def is_nothing(place: object) -> bool:
    return place is None or (isinstance(place, str) and symbol(place) in _NOTHING)


def is_symbol(place: object, *symbols: str) -> bool:
    return isinstance(place, str) and symbol(place) in symbols


def row_of(description: object) -> tuple[Row, dict[str, object]]:
    """With the options that an index sets, as in `C_5` or `X_cover`."""
    written = symbol(description) if isinstance(description, str) else ""
    if function := _FUNCTION.fullmatch(written):
        written = function["image"]
    written = _TITLES.get(re.sub(r"[\W_]", "", written).casefold(), written).casefold()
    match = _INDEXED.fullmatch(written)
    if not match or match["name"] not in _BY_NAME:
        close = nearest(written, [name for name in _BY_NAME if len(name) > 3], 1)
        known = listed([f"{row.names.split()[0]} ({row.command})" for row in ROWS])
        if written.startswith("class"):
            raise UsageError("classification is not among the nine problems", "use askback classify")
        raise UsageError(
            f"{description!r} is no kind of description", f"try {close[0]!r}" if close else f"use {known}"
        )
    row = _BY_NAME[match["name"]]
    options: dict[str, object] = {**row.variants.get(match["name"], {})}
    if match["size"] and row.size:
        options[row.size] = int(match["size"])
    elif match["variant"] in row.variants:
        options |= row.variants[match["variant"]]
    elif index := match["size"] or match["variant"]:
        choices = [*["a number"] * bool(row.size), *row.variants]
        raise UsageError(
            f"{row.command} takes no index {index!r}", f"use {listed(choices)}" if choices else "leave it out"
        )
    return row, options


def measures_of(error: object, row: Row) -> list[str]:
    """The paper's err, sim and e stand for all the measures of a row."""
    if isinstance(error, str) and (function := _FUNCTION.fullmatch(symbol(error))):
        error = function["name"]
    if is_nothing(error) or (isinstance(error, str) and symbol(error).replace("_", "").casefold() in _ERRORS):
        return []
    known = row.measures.split()
    named = [
        name
        for name in known
        if isinstance(error, str)
        and error.strip().casefold() in (name.casefold(), name.casefold().partition("-")[0])
    ]
    if not named:
        raise UsageError(
            f"{error!r} is no measure of {row.command}", f"write err, sim or ∅, or one of {listed(known)}"
        )
    return named
