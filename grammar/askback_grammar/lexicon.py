"""The spelling of askback's query language, which the parser reads and the printer obeys."""

import re

QUOTES = '"“”„'
_BREAK = rf"\s()\[\]{{}}∧∨¬{QUOTES}"
WORD = rf"[^{_BREAK}]+"
WORD_END = rf"(?![^{_BREAK}])"
QUALIFIER_WORD = rf"[^,/{_BREAK}]+"
# Between straight quotes, curly ones are text; otherwise any quote closes, as word processors mix them.
QUOTED = rf'(?:"(?:[^"\\]|\\[\s\S])*+"|[{QUOTES}](?:[^{QUOTES}\\]|\\[\s\S])*+[{QUOTES}])'
FIELD_NAME = r"[^\W\d][\w.-]*+"
OPERATOR = rf"(?i:(?:and|or|not|(?:near|before)/[0-9]+){WORD_END})|[∧∨¬]"
CONCEPT_PREFIXES = ("tag", "major", "entity")
ANY_CONCEPT = "*"

ANY_WORD = "?"
MAX_FRAME_DEPTH = 8
FRAME_WORDS = rf"[^\s\[\],|{QUOTES}](?:[^\[\],|{QUOTES}]*[^\s\[\],|{QUOTES}])?"
_FRAME_OPENER = rf"\[(?:{QUOTED}|[^\[\]{QUOTES}]"
FRAME = "|".join([_FRAME_OPENER] * MAX_FRAME_DEPTH) + r")*+\]" * MAX_FRAME_DEPTH
PATTERN = r'\{(?:"[^"]*"|[^{}])*+\}'

REFERENCE = re.compile(r"#[0-9]+")
_BOUND = r"[0-9]{4}-[0-9]{2}(?:-[0-9]{2})?|-?[0-9]+(?:\.[0-9]+)?"
RANGE = re.compile(rf"({_BOUND})?\.\.({_BOUND})?")

# Other engines' operators: read as words, they would quietly find the wrong documents.
FOREIGN_SYNTAX = {
    "ampersand": (r"&\Z|.*&&", "write AND"),
    "bar": (r"\|\Z|.*\|\|", "write OR"),
    "minus": (r"[-!](?![0-9.])", "write NOT before a word to exclude it"),
    "plus": (r"\+(?![0-9.])", "leave out the +: a space means AND"),
    "near": (r"(?:NEAR|BEFORE|(?i:adj[0-9]+|near[0-9]+))\Z|(?i:near|before)/|~[0-9]*\Z", "write a NEAR/3 b"),
    "comparison": (r"[<>]=?-?[0-9]", "write a range, such as year:2015.. or year:..2020"),
    "apostrophe": (r"['‘`]", 'put a phrase in "double quotes"'),
}
FOREIGN = re.compile("|".join(f"(?P<{name}>{pattern})" for name, (pattern, _) in FOREIGN_SYNTAX.items()))


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def unquoted(text: str) -> str:
    """The content of a QUOTED string; a bare word stays as it is."""
    return re.sub(r'\\(["\\])', r"\1", text[1:-1]) if text[0] in QUOTES else text
