"""Colours for what is being typed."""

import re
from collections.abc import Callable

from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.formatted_text.utils import split_lines
from prompt_toolkit.lexers import Lexer
from prompt_toolkit.styles import Style

from askback.shell.commands import call_of
from askback.shell.lexer import SINGLE_QUOTED
from askback_grammar.lexicon import FIELD_NAME, FRAME, OPERATOR, PATTERN, QUOTED, WORD

STYLE = Style.from_dict(
    {
        "command": "bold",
        "operator": "ansimagenta bold",
        "phrase": "ansigreen",
        "frame": "ansigreen bold",
        "field": "ansiblue",
        "reference": "ansicyan",
        "option": "ansiyellow",
        "prompt": "bold",
    }
)
_OPTION = r"(?P<option>(?<!\S)--[a-z][a-z-]*)"
_QUERY = re.compile(
    rf'(?P<phrase>{QUOTED}|"[^"]*\Z)|{_OPTION}|(?P<operator>{OPERATOR})|(?P<field>{FIELD_NAME}:|\[[\w/:~ ]+\])'
    rf"|(?P<frame>{FRAME}|{PATTERN})|(?P<reference>#[0-9]+\b|@(?:{QUOTED}|{WORD})?)|{WORD}|[\s\S]"
)
_CYPHER_WORDS = (
    "and as by call collect create delete desc detach distinct exists in limit match merge not optional or "
    "order remove return set show skip union unwind where with yield"
)
_CYPHER = re.compile(
    rf"(?P<phrase>{QUOTED}|{SINGLE_QUOTED})|{_OPTION}|(?P<operator>(?i:{_CYPHER_WORDS.replace(' ', '|')})\b)"
    r"|(?P<field>:\w+)|[\w.]+|[\s\S]"
)


class ShellLexer(Lexer):
    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        return list(split_lines(highlighted(document.text))).__getitem__


def highlighted(text: str) -> StyleAndTextTuples:
    call = call_of(text)
    start = call.rest[0].start if call.rest else len(text)
    pattern = _CYPHER if call.names == ["cypher"] else _QUERY
    return [
        ("class:command", text[:start]),
        *(
            (f"class:{token.lastgroup}" if token.lastgroup else "", token[0])
            for token in pattern.finditer(text, start)
        ),
    ]
