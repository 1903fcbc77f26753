"""A few papers, small enough to work out every answer in one's head."""

import pytest

PAPERS = [
    {
        "id": "1",
        "title": "Insulin resistance in mice",
        "text": "Obese mice became resistant to insulin.",
        "year": 2015,
        "labels": ["Diabetes Mellitus"],
    },
    {
        "id": "2",
        "title": "Insulin in rats",
        "text": "A review of insulin and the rat.",
        "year": 2018,
        "labels": ["Diabetes Mellitus"],
    },
    {
        "id": "3",
        "title": "Heart attack",
        "text": "Alzheimer's patients and their infected hearts.",
        "year": 2020,
        "labels": ["Heart Diseases"],
    },
    {"id": "4", "title": "A mouse model", "text": "Heart attacks in the mouse.", "year": 2021},
    {"id": "5", "title": "Insulin pumps", "text": "Children wore them.", "year": 2021},
    *({"id": str(number), "title": f"Note {number}", "text": "On the weather."} for number in range(10, 35)),
]


@pytest.fixture(scope="module")
def papers(module_corpus):
    corpus = module_corpus()
    corpus.load(PAPERS)
    corpus.save_set("known", ["1", "2", "4"])
    return corpus
