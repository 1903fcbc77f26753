"""JSON text walked piece by piece, so that an array of any length can be read in little memory."""

import json
import re
from collections.abc import Iterator
from typing import Any

from askback.errors import FileError
from askback.formats.source import Source
from askback.records import Skipped

CHUNK_SIZE = 1 << 18
# Comments and code fences are not JSON, but files that people edit or paste have them.
SPACE = re.compile(r"(?:\s+|\ufeff|//[^\n]*\n|/\*.*?\*/|```\w*)*+", re.S)
BRACKET_OR_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[\[\]{}]')
LONGEST_TOKEN = 64
DECODER = json.JSONDecoder(strict=False)


class JsonStream:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.line = 1
        self._stream = source.text()
        self._text = ""
        self._position = 0

    def _read_more(self) -> bool:
        more = self._stream.read(max(CHUNK_SIZE, (len(self._text) - self._position) // 2))
        if more:
            self._text, self._position = self._text[self._position :] + more, 0
        return bool(more)

    def _advance(self, position: int) -> None:
        self.line += self._text.count("\n", self._position, position)
        self._position = position

    def peek(self, length: int = 1) -> str:
        """The next characters that are not space. Empty at the end."""
        while True:
            space = SPACE.match(self._text, self._position)
            self._advance(space.end() if space else self._position)
            if len(self._text) - self._position > max(length, CHUNK_SIZE // 16) or not self._read_more():
                return self._text[self._position : self._position + length]

    def take(self, character: str) -> bool:
        found = self.peek() == character
        self._position += found
        return found

    def value(self) -> Any:
        """The next whole value. One that is broken inside its brackets comes as `Skipped`."""
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._text, self._position)
            except json.JSONDecodeError as error:
                unfinished = error.pos > len(self._text) - LONGEST_TOKEN or "Unterminated" in error.msg
                if not (unfinished and self._read_more()):
                    return self._skip(error)
            except (RecursionError, ValueError) as error:
                return self._skip(json.JSONDecodeError(str(error), self._text, self._position))
            else:
                self._advance(end)
                return value

    def _skip(self, error: json.JSONDecodeError) -> Skipped:
        line = self.line + self._text.count("\n", self._position, error.pos)
        self._read_more()
        expected = []
        for token in BRACKET_OR_STRING.finditer(self._text, self._position) if self.peek() in "[{" else ():
            if token[0] in "[{":
                expected.append("]" if token[0] == "[" else "}")
            elif token[0] in "]}" and token[0] != expected.pop():
                break
            elif not expected:
                self._advance(token.end())
                return self.source.skip(line, f"it is not JSON: {error.msg}")
        if "Unterminated" in error.msg or error.pos >= len(error.doc.rstrip()) - len("false"):
            raise self.cut_short(line)
        raise self.broken(error.msg, line)

    def items(self) -> Iterator[tuple[int, Any]]:
        """Each value of the array that starts here, with its line."""
        for _ in self._parts("[", "]"):
            yield self.line, self.value()

    def keys(self) -> Iterator[str]:
        """Each key of the object that starts here. The caller reads the key's value."""
        for _ in self._parts("{", "}"):
            if self.peek() != '"':
                raise self.broken("a name in double quotes is expected", self.line)
            key = self.value()
            if not self.take(":"):
                raise (
                    self.broken("a colon is expected", self.line)
                    if self.peek()
                    else self.cut_short(self.line)
                )
            self.peek()
            yield key

    def _parts(self, opening: str, closing: str) -> Iterator[None]:
        self.take(opening)
        while not self.take(closing):
            if not self.peek():
                raise self.cut_short(self.line)
            yield
            self.take(",")

    def cut_short(self, line: int) -> FileError:
        return self.source.error("the JSON is cut short", "download or export it again", line)

    def broken(self, cause: str, line: int) -> FileError:
        return self.source.error(f"it is not JSON: {cause}", "mend that line, or export the file again", line)
