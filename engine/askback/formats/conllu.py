"""Gold dependency trees, from CoNLL-U."""

from pathlib import Path
from typing import NamedTuple

from askback.errors import FileError
from askback.formats.unpacking import read_text

_COLUMNS = 10


class GoldWord(NamedTuple):
    """`head` is another word's place, from 0, or -1. Words that share a token share out its letters."""

    written: str
    pos: str
    label: str
    head: int


def read_trees(path: Path) -> list[list[GoldWord]]:
    trees: list[list[GoldWord]] = []
    words: list[GoldWord] = []
    fused, last = "", 0  # what is left of a token of several words, and the number of its last
    for number, line in enumerate([*read_text(path).split("\n"), ""], 1):
        cells = line.split("\t")
        if not line.strip():
            if any(word.head >= len(words) for word in words):
                raise FileError(
                    f"{path}, line {number}: a word's head is not in its sentence", "mend that tree"
                )
            trees += [words] if words else []
            words, last = [], 0
        elif line.startswith("#") or ("." in cells[0][:6] and len(cells) == _COLUMNS):
            continue
        elif len(cells) == _COLUMNS and (end := cells[0].partition("-")[2][:9]).isdecimal():
            fused, last = cells[1], int(end)
        elif len(cells) == _COLUMNS and cells[6].isdecimal():
            written = cells[1]
            if len(words) < last:
                written = written if fused.startswith(written) and len(words) + 1 < last else fused
                fused = fused[len(written) :]
            words.append(GoldWord(written, cells[3], cells[7], int(cells[6][:9]) - 1))
        else:
            raise FileError(
                f"{path}, line {number}: this is not CoNLL-U", "give ten columns between tabs, with heads"
            )
    return trees
