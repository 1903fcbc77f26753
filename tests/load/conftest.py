import pytest
from tests.load.graphs import clear


@pytest.fixture(scope="module")
def reused(module_corpus):
    return module_corpus(), module_corpus()


@pytest.fixture
def empty(reused):
    """Emptying a corpus is quicker than making the indexes of a new one."""
    return clear(reused[0])


@pytest.fixture
def other(reused):
    return clear(reused[1])
