import openpyxl
import pytest
from tests.formats.reading import FIXTURES, write

from askback.errors import FileError
from askback.formats import canonical_id, normal_doi, normal_id, normal_pmid, read_ids, read_weights

OLD_DOI = "10.1002/(sici)1097-0258(19980430)17:8<857::aid-sim777>3.0.co;2-e"


def test_spellings():
    assert set(map(canonical_id, [7, 7.0, "7", "7.0", " 7 "])) == {"7"}
    assert [canonical_id(id) for id in ("007", "0000000", "1.10", "007.0")] == [
        "007",
        "0000000",
        "1.10",
        "007.0",
    ]
    assert normal_pmid("https://www.ncbi.nlm.nih.gov/pubmed/101?x=1") == "101"
    assert normal_pmid("PMC101") is None
    assert normal_doi("https://dx.doi.org/10.1000%2FAb.") == "10.1000/ab"
    assert normal_doi("10.5") is None
    assert [normal_id(id) for id in ("PMID: 101", "DOI 10.1000/A", "007", "T-17")] == [
        "101",
        "10.1000/a",
        "007",
        "T-17",
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "101\r\n102\r\n\r\n103\r\n101"),
        ("a.txt", "101, 102; 103"),
        ("a.txt", "101 102 103"),
        ("a.txt", "[101, '102', 103]"),
        ("a.txt", "PMIDs: 101, 102, 103"),
        ("a.txt", "101[pmid] OR 102[pmid] OR 103[pmid]"),
        ("a.txt", "Included studies\n\n1. PMID: 101\n2. pmid 102\n3. https://pubmed.ncbi.nlm.nih.gov/103/"),
        ("a.txt", "# seeds\n- 101.0\n- 102  # maybe\n- PMID:103 Smith and others, the large trial of 2020"),
        ("a.txt", "PMID\n101\n102\n103\n".encode("utf-16")),
        ("a.csv", "101\n102\n103\n"),
        ("a.csv", "101,102,103\n"),
        ("a.csv", "seeds\n101\n102\n103\n"),
        ("a.csv", "101,Smith 2020\n102,Li 2021\n103,Wu\n"),
        ("a.csv", "My list\n\nYear;PubMed ID\n2020;101.0\n2020;102\n;\n2021;103\n"),
        ("a.csv", ",pmid\n0,101\n1,102\n2,103\n"),
        ("a.csv", ",0\n0,101\n1,102\n2,103\n"),
        ("a.csv", "ticket_id,owner\n101,Al\n102,Al\n103,Bo\n"),
        ("a.json", '[101, "102", 103.0]'),
        ("a.json", '{"ids": [101, 102, 103]}'),
        ("a.jsonl", '{"id": 101}\n{"id": 102}\n{"id": 103}\n'),
        ("a.xml", "<eSearchResult><IdList><Id>101</Id><Id>102</Id><Id>103</Id></IdList></eSearchResult>"),
    ],
)
def test_lists_of_numbers(tmp_path, name, content):
    path = write(tmp_path, name, content)
    assert read_ids(path) == ["101", "102", "103"]
    assert read_weights(path) is None


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        (
            "T-17\nnotes/a b.md\nnotes/c, d and e of f.md\n007",
            ["T-17", "notes/a b.md", "notes/c, d and e of f.md", "007"],
        ),
        ("alpha\nbeta", ["alpha", "beta"]),
        ("alpha\nT-17", ["alpha", "T-17"]),
        ("a.md, b.md", ["a.md", "b.md"]),
        (
            f"doi: 10.1000/A; https://doi.org/10.1000/b\n{OLD_DOI.upper()}",
            ["10.1000/a", "10.1000/b", OLD_DOI],
        ),
        ("PMID,DOI\n101,10.1000/a\n,10.1000/B", ["101", "10.1000/b"]),
        ('PMID,year\n"12,345,678",2020\n23 456 789,2021', ["12345678", "23456789"]),
        ("", []),
    ],
)
def test_other_ids(tmp_path, content, ids):
    assert read_ids(write(tmp_path, "a.txt", content)) == ids


@pytest.mark.parametrize("header", [[], [["PMID"]]])
def test_a_spreadsheet_column(tmp_path, header):
    book = openpyxl.Workbook()
    for row in [*header, [101], [], [102.0], ["PMID: 103"]]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read_ids(tmp_path / "a.xlsx") == ["101", "102", "103"]


def test_documents_are_not_lists(tmp_path):
    assert read_ids(FIXTURES / "paper.nbib") is None
    assert read_ids(FIXTURES / "tickets.xls") is None
    assert read_ids(write(tmp_path, "a.csv", "PMID,Title\n101,Dough\n")) is None
    assert (
        read_ids(write(tmp_path, "a.txt", "Dough rises in the cold, but slowly.\nWe tried it 3 times."))
        is None
    )
    assert read_ids(tmp_path) is None


@pytest.mark.parametrize(
    "content", ["id,score\nT-1,0.5\nT-2,2\n", "Weight;ID\n0,5;T-1\n2;T-2\n", "T-1\t0.5\nT-2\t2\n"]
)
def test_weights(tmp_path, content):
    path = write(tmp_path, "a.csv", content)
    assert read_weights(path) == {"T-1": 0.5, "T-2": 2.0}
    assert read_ids(path) == ["T-1", "T-2"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,score\n1,high\n", "line 2: the score 'high'"),
        ("who,what\nAl,T-1\nBo,T-2\n", "columns are 'who', 'what'"),
    ],
)
def test_refusals(tmp_path, content, message):
    with pytest.raises(FileError, match=message):
        read_ids(write(tmp_path, "a.csv", content))
