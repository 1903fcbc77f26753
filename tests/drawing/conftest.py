import pytest
from tests.drawing.pages import HOSTILE

from askback.cli.commands.demo import CORPUS


@pytest.fixture(scope="module")
def demo(module_corpus):
    """The demo, and a picked document that no good query finds, with markup in all its parts."""
    corpus = module_corpus()
    corpus.load(CORPUS)
    corpus.load(
        [{"id": "<i>61", "title": HOSTILE, "text": f"Odd {HOSTILE}", "topic": HOSTILE, "picked": True}]
    )
    return corpus
