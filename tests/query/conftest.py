import json
from random import Random

import pytest
from tests.query import oracle
from tests.query.papers import papers  # noqa: F401 - a fixture


@pytest.fixture(scope="module")
def add_vocabulary(tmp_path_factory):
    """Loads concepts, given as each name with those of its parents."""

    def add(corpus, parents):
        file = tmp_path_factory.mktemp("vocabulary") / "concepts.jsonl"
        file.write_text(
            "".join(json.dumps({"name": name, "parents": above}) + "\n" for name, above in parents.items())
        )
        corpus.vocabulary(file)

    return add


@pytest.fixture(scope="module")
def random_corpus(module_corpus, add_vocabulary):
    """Makes a corpus, and returns it with the papers that the oracle loops over."""

    def make(seed, size):
        corpus, drawn = module_corpus(), oracle.random_papers(Random(seed), size)
        add_vocabulary(corpus, oracle.PARENTS)
        corpus.load([paper.row() for paper in drawn])
        for name in oracle.SETS:
            corpus.save_set(name, [paper.id for paper in drawn if name in paper.sets])
        return corpus, drawn

    return make
