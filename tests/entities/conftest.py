import pytest
from tests.entities.toy import VOCABULARY, pubtator


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    """A vocabulary, and gold annotations of two sets of made-up reports."""
    folder = tmp_path_factory.mktemp("gold")
    (folder / "terms.csv").write_text(VOCABULARY)
    (folder / "train.pubtator").write_text(pubtator(range(110)))
    (folder / "dev.pubtator").write_text(pubtator(range(200, 220)))
    return folder
