import pytest
from tests.drawing.pages import HOSTILE

from askback.cli.commands.demo import CORPUS


@pytest.fixture(scope="package")
def demo(database):
    """The demo, and a picked document that no good query finds, with markup in all its parts."""
    from tests.conftest import _corpora

    for new_corpus in _corpora(database):
        corpus = new_corpus()
        corpus.load(CORPUS)
        odd = {"id": "<i>61", "title": HOSTILE, "text": f"Odd {HOSTILE}", "topic": HOSTILE, "picked": True}
        corpus.load([odd])
        yield corpus
