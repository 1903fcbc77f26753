"""What the parser reads at once: a title with its text, or a piece of a long text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# The parser needs about a gigabyte for 100,000 characters.
LONGEST_PASSAGE = 20_000
_PARTING = "\f"  # no name runs over it
_CUTS = ("\n\n", ".\n", ". ", "\n", " ")


class Passage(NamedTuple):
    """`text[:body]` is of the title. The rest is of `field`, where it starts at `offset`."""

    text: str
    body: int
    field: str
    offset: int

    def place(self, position: int) -> tuple[str, int]:
        """The field that holds a position of the passage, and the offset there."""
        return (
            ("title", position) if position < self.body else (self.field, position - self.body + self.offset)
        )

    def tokenized(self, model: Language) -> Doc:
        doc = model.make_doc(self.text)
        if self.body:
            first = next((token for token in doc if token.idx >= self.body and not token.is_space), None)
            if first is not None:
                first.is_sent_start = True
        return doc


def passages(title: str, text: str) -> list[Passage]:
    titles, texts = list(_pieces("title", title)), list(_pieces("text", text))
    if len(titles) == 1 and texts and titles[0].offset == 0:
        joined = titles.pop().text + _PARTING
        texts[0] = texts[0]._replace(text=joined + texts[0].text, body=len(joined))
    return titles + texts


def _pieces(field: str, text: str) -> Iterator[Passage]:
    start = 0
    while start < len(text):
        end = start + LONGEST_PASSAGE
        if end < len(text):
            cuts = (text.rfind(cut, start + LONGEST_PASSAGE // 2, end) for cut in _CUTS)
            end = next((cut + 1 for cut in cuts if cut >= 0), end)
        if not text[start:end].isspace():
            yield Passage(text[start:end], 0, field, start)
        start = end
