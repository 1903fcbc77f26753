"""An entry of a format whose lines start with a tag: MEDLINE, RIS, Web of Science, EndNote, OBO."""

from askback.formats.values import one_line


class Entry:
    """The values of each tag. A value is the list of the lines that it was wrapped over."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.values: dict[str, list[list[str]]] = {}
        self._last: list[str] = []

    def __contains__(self, tag: str) -> bool:
        return tag in self.values

    def add(self, tag: str, text: str) -> None:
        self._last = [text.strip()]
        self.values.setdefault(tag, []).append(self._last)

    def continue_last(self, text: str) -> None:
        if text := text.strip():
            self._last.append(text)

    def every(self, *tags: str) -> list[str]:
        """Each value of the tags, unwrapped."""
        values = (one_line(" ".join(lines)) for tag in tags for lines in self.values.get(tag, ()))
        return list(filter(None, values))

    def first(self, *tags: str) -> str:
        return next((value for tag in tags for value in self.every(tag)), "")

    def lines(self, *tags: str) -> list[str]:
        """Each line of the tags, for formats that put one item on each."""
        return [line for tag in tags for lines in self.values.get(tag, ()) for line in lines if line]

    def paragraphs(self, *tags: str) -> list[str]:
        """Each value of the tags, with its line breaks."""
        return ["\n".join(lines).strip() for tag in tags for lines in self.values.get(tag, ())]


def distinct(values: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, values))))
