import random
import shutil
import sys
from contextlib import closing

import pytest
from tests.docs.blocks import ROOT
from tests.docs.reader import Reader
from tests.docs.sandbox import Sandbox
from tests.docs.terminal import SETTINGS, Terminal
from tests.pubmed.conftest import server  # noqa: F401 - the stand-in is every page's PubMed
from tests.pubmed.eutils import Index, Paper

from askback.server import PrivateServer

EXAMPLES = ROOT / "docs" / "examples"


@pytest.fixture(scope="session")
def index():
    """What the stand-in holds: made-up records, on phage therapy under the PMIDs that the manual names."""
    chance = random.Random(0)
    known = [int(pmid) for pmid in (EXAMPLES / "phage-therapy.txt").read_text().split()]
    papers = []
    for n, pmid in enumerate([*known, *range(1001, 1301)]):
        concepts = {"Bacteriophages": (n < 60 or n % 8 == 0), "Therapeutics": (n < 60 or n % 8 == 1)}
        words = [f"word{chance.randrange(300)}" for _ in range(15)]
        words += [chance.choice(["phage", "bacteriophage"])] * concepts["Bacteriophages"]
        words += ["therapy"] * concepts["Therapeutics"]
        chance.shuffle(words)
        mesh = [name for name, present in concepts.items() if present and n % 5]
        papers.append(Paper(pmid, f"Record {pmid}", " ".join(words), mesh))
    return Index(papers)


@pytest.fixture(scope="package")
def sandbox(database):
    with closing(Sandbox(database)) as sandbox:
        yield sandbox


@pytest.fixture
def reader(sandbox, tmp_path, monkeypatch):
    """A newcomer in a fresh checkout, with an empty database and without the neural extra."""
    checkout = tmp_path / "askback"
    shutil.copytree(EXAMPLES, checkout / "docs" / "examples", ignore=shutil.ignore_patterns("*.db"))
    (cli := checkout / "engine" / "askback" / "cli").mkdir(parents=True)
    shutil.copy(ROOT / "engine" / "askback" / "cli" / "demo.csv", cli)
    monkeypatch.chdir(checkout)
    for name in SETTINGS:
        monkeypatch.setenv(name, "")
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    monkeypatch.setattr("askback.corpus.open", sandbox.open)
    monkeypatch.setattr(PrivateServer, "stop", lambda _: pytest.fail("an example may not stop the server"))
    with closing(Terminal(tmp_path)) as terminal:
        yield Reader(terminal, sandbox.unmarked)
    sandbox.empty()
