import pytest
from tests.pubmed.eutils import Index, Paper

from askback.formats.pubmed_service import Service
from askback.problems.pubmed.references import references
from askback.problems.pubmed.resolution import resolve

PAPERS = [
    Paper(1, "Insulin, diet and type 1 diabetes in children.", doi="10.1000/ab(1)"),
    Paper(2, "Comment on: Insulin, diet and type 1 diabetes in children.", doi="10.1000/ab(1)2"),
    Paper(3, "Aβ and IL-6 in the ageing hippocampus."),
    Paper(4, "A yearly report on asthma.", published="2001/01/01"),
    Paper(5, "A yearly report on asthma.", published="2010/01/01"),
]


@pytest.fixture
def resolved(server):
    server.index = Index(PAPERS)

    def run(source):
        pmids, unresolved = resolve(Service(), references(None, source))
        return list(pmids), [each.reason for each in unresolved]

    return run


@pytest.mark.parametrize(
    ("given", "pmids"),
    [
        ("INSULIN, DIET AND TYPE-1 DIABETES IN CHILDREN", ["1"]),
        ("Abeta and IL6 in the <i>ageing</i> hippocampus", ["3"]),
        ("https://doi.org/10.1000/AB(1)", ["1"]),
        ("Doe J. Some words. J Med 2020. doi: 10.1000/ab(1)2.", ["2"]),
        ("PMID: 4, 5.0 https://pubmed.ncbi.nlm.nih.gov/3/", ["4", "5", "3"]),
    ],
)
def test_what_resolves(resolved, given, pmids):
    assert resolved([given]) == (pmids, [])


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ("Insulin, diet and type 2 diabetes in children", "the nearest is PMID 1"),
        ("Insulin, diet", "no record with this title"),
        ('asthma"[ti] OR all[sb]', "no record with this title"),
        ("A yearly report on asthma", "PMIDs 5, 4"),
        ("10.1000/ab", "no record with this DOI"),
        ("PMC123", "no PMID, DOI or title"),
    ],
)
def test_a_near_match_is_no_match(resolved, given, reason):
    pmids, reasons = resolved([given])
    assert not pmids and reason in reasons[0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("mixed.txt", "Insulin, diet and type 1 diabetes in children.\n# mine\n\nPMID: 4\n"),
        ("ids.txt", "My papers\n10.1000/ab(1)\n4\n"),
        ("ids.csv", "PMID\n1\n4\n"),
        (
            "rows.csv",
            'id,title,year\n2,"Insulin, diet and type 1 diabetes in children",2020\n3,A yearly report on asthma,2001\n',
        ),
        (
            "export.ris",
            "TY  - JOUR\nTI  - Other words\nDO  - 10.1000/ab(1)\nER  - \n\nTY  - JOUR\nTI  - A yearly report on asthma\nPY  - 2001\nER  - \n",
        ),
    ],
)
def test_files(resolved, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert resolved(tmp_path / name) == (["1", "4"], [])
