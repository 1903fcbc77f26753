"""The one place where names and values become Cypher text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_NEEDS_ESCAPE = re.compile(r"[\\'\x00-\x1f\x7f\x85\u2028\u2029]")
_PARAMETER = re.compile(r"`[^`]*`|\$(\w+)")


def name(text: str) -> str:
    """A label, property or index name."""
    if _PLAIN_NAME.fullmatch(text):
        return text
    # Cypher reads \uXXXX before it reads backticks, so a backslash must not start one.
    return "`" + text.replace("\\", "\\u005c").replace("`", "``") + "`"


def literal(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case int() | float():
            return repr(value).replace("e+", "e")
        case str():
            return "'" + _NEEDS_ESCAPE.sub(_escaped, value) + "'"
        case list() | tuple():
            return "[" + ", ".join(map(literal, value)) + "]"
        case dict():
            return "{" + ", ".join(f"{name(key)}: {literal(each)}" for key, each in value.items()) + "}"
    raise TypeError(f"no Cypher literal for {value!r}")


def _escaped(match: re.Match[str]) -> str:
    return "\\" + match[0] if match[0] in "\\'" else f"\\u{ord(match[0]):04x}"


@dataclass(frozen=True)
class Statement:
    text: str
    parameters: Mapping[str, object]

    def then(self, clauses: str, **parameters: object) -> "Statement":
        return Statement(f"{self.text}\n{clauses}", {**self.parameters, **parameters})

    def inlined(self) -> str:
        """The statement with its parameters written in, to paste into cypher-shell or Neo4j Browser."""
        return _PARAMETER.sub(lambda m: literal(self.parameters[m[1]]) if m[1] else m[0], self.text) + ";"
