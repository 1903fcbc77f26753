from pathlib import Path

import pytest

from askback.cli.commands.demo import CORPUS

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


@pytest.fixture(scope="module")
def demo(module_corpus):
    """With the gold's three documents in place of the demo's 11 to 13."""
    corpus = module_corpus()
    corpus.load(CORPUS)
    corpus.load(EXAMPLES / "dev.pubtator", replace=True)
    corpus.vocabulary(EXAMPLES / "medicine.csv")
    return corpus
