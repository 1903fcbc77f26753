import random

import pytest
from tests.pubmed.eutils import Eutils, Index, Paper

from askback.formats.pubmed_service import transport

KEY = "0123456789abcdef0123456789abcdef0123"


class Clock:
    """Time that passes only by sleeping, so that waits can be seen and cost nothing."""

    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture(scope="session")
def index():
    """Papers 5001-5080 are on asthma treated with steroids; the next 300 have one of the two; 1,000 neither."""
    chance = random.Random(0)
    filler = ["".join(chance.choices("bdfgklmnprtvz", k=3)) + "o" + str(n) for n in range(400)]
    papers = []
    for n in range(1380):
        has_asthma, has_steroids = n < 230, n < 80 or 230 <= n < 380
        text = chance.sample(filler, 25)
        text += [chance.choice(["asthma", "asthma", "Kussmaul's wheeze"])] * has_asthma
        text += [chance.choice(["budesonide", "steroids", "steroid"])] * has_steroids
        chance.shuffle(text)
        mesh = ["Humans"] + ["Asthma"] * has_asthma + ["Steroids"] * has_steroids
        papers.append(
            Paper(
                5001 + n,
                "Notes on " + " ".join(chance.sample(filler, 4)) + ".",
                " ".join(text),
                mesh if n % 8 else [],
                keywords=["airway care"] * (n < 80),
                doi=f"10.1000/P({n})",
                entered=f"{2000 + n % 20}/{1 + n % 12:02}/{1 + n % 28:02}",
            )
        )
    return Index(papers)


@pytest.fixture(autouse=True)
def server(index, monkeypatch):
    """Every test has the stand-in as its PubMed, so none can reach the real one."""
    clock = Clock()
    eutils = Eutils(index, clock.monotonic)
    monkeypatch.setattr(transport, "time", clock)
    monkeypatch.setattr(transport, "_pace", transport._Pace())
    monkeypatch.setenv("ASKBACK_EUTILS_URL", eutils.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("NCBI_EMAIL", "reader@example.org")
    monkeypatch.delenv("NCBI_API_KEY", raising=False)
    yield eutils
    eutils.close()


@pytest.fixture
def key(monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", KEY)
    return KEY


@pytest.fixture(scope="module")
def kept(module_corpus):
    """One corpus for the tests of a module: making the indexes of a new one takes longest."""
    return module_corpus()
