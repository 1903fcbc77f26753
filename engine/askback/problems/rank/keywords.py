"""A document's keywords, by the covering widths of its terms."""

from askback.language.stems import STOP_MARK
from askback.language.wrappers import covering_widths
from askback.problems.rank.index import Index, term_keys

KEYWORDS = 6


def keywords(index: Index, row: int, limit: int = KEYWORDS) -> list[str]:
    """The subject of a text comes up all through it, so a narrow wrapper keeps it whole. Rare terms say more."""
    words = [index.stream.words[word] for word in index.stream.document(row).tolist() if word]
    text = term_keys(words, index.stream.languages[row])
    first_written = dict(zip(reversed(text), reversed(words), strict=True))
    scores = {
        first_written[stem]: index.idf[index.numbers[stem]] * (1 - width / len(text)) ** 2
        for stem, width in covering_widths(text).items()
        if len(bare := stem.partition("_")[0]) > 1 and not bare.startswith(STOP_MARK) and not bare.isdigit()
    }
    return sorted(scores, key=lambda word: -scores[word])[:limit]
