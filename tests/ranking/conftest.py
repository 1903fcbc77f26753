import pytest

PAPERS = [
    (
        "1",
        "Insulin resistance",
        "Insulin resistance precedes diabetes. Muscle ignores insulin. Diet helps.",
        2001,
    ),
    (
        "2",
        "Feeding mice",
        "Mice were fed for a week. They were resistant to insulin, and glucose rose.",
        2002,
    ),
    ("3", "Glucose in muscle", "Glucose builds up in diabetes. Muscle takes up glucose.", 2003),
    ("4", "Aspirin", "Aspirin prevents myocardial infarction.", 2004),
    ("5", "Rivers", "Salmon swim up rivers, and bears wait for the salmon.", 2005),
    (
        "6",
        "",
        "Insulin was found in Toronto, a city on a large lake with cold winters and long streets.",
        2006,
    ),
]


@pytest.fixture(scope="module")
def papers(module_corpus):
    corpus = module_corpus()
    corpus.load([dict(zip(("id", "title", "text", "year"), paper, strict=True)) for paper in PAPERS])
    return corpus
