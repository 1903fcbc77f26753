import pytest
from tests.analysis.graphs import VOCABULARY


@pytest.fixture(scope="session")
def vocabulary(tmp_path_factory):
    path = tmp_path_factory.mktemp("vocabulary") / "terms.csv"
    path.write_text(VOCABULARY)
    return path
