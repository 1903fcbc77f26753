import pytest
from tests.describe.support import random_documents


@pytest.fixture(scope="module")
def documents():
    return random_documents(600, seed=1)


@pytest.fixture(scope="module")
def words(module_corpus, documents):
    corpus = module_corpus()
    corpus.load(documents)
    return corpus
