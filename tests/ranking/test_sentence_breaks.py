import pytest

from askback.language.sentence_breaks import sentence_spans


@pytest.mark.parametrize(
    "parted",
    [
        "It was E. coli, as in Fig. 2.| Smith et al. (2001) agree!| p53 rose by 1.5 mg.",
        "John F. Kennedy led the U.S. Army.| He took vitamin D.| “Why?”| Nobody knows",
        "flow past a plate .| the drag is low .",
        "A heading|\n\nand a text\non two lines.",
        "你好。|再见。",
        "",
    ],
)
def test_sentences_end_at_the_bars(parted):
    text = parted.replace("|", "")
    assert [text[start:end] for start, end in sentence_spans(text)] == [
        sentence.strip() for sentence in parted.split("|") if sentence
    ]
