import pickle
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from askback.language.ellipses.lexicon import word
from askback.language.ellipses.table import PhraseTable
from askback.language.word_block import WordBlock, document_tokens


def table_of(*texts):
    return PhraseTable.of(WordBlock.of([("1", document_tokens("", text))]) for text in texts)


@given(st.lists(st.lists(st.sampled_from(["x", "y", "z", "of"])), max_size=3))
def test_counts_are_those_of_a_plain_loop(texts):
    table = table_of(*map(" ".join, texts))
    runs = (tuple(text[at : at + n]) for text in texts for n in (2, 3, 4) for at in range(len(text) - n + 1))
    for run, count in Counter(runs).items():
        assert table.count(word(" ".join(run)).keys) == (0 if "of" in run else count)


def test_scattered_words_match_in_any_inflection():
    table = pickle.loads(pickle.dumps(table_of("The human B cell line grew.", "B cells of mice")))
    assert table.scattered(word("human B").keys, word("cell lines").keys) == (2, 2, 2)
    assert table.scattered(word("T").keys, word("cells").keys) == (0, 0, 0)
    cells = word("cells").head_key
    assert (table.uses(cells), table.opens(cells), table.closes(cells)) == (1, 0, 1)
