import pytest
from tests.formats.reading import FIXTURES, contents, outline, read

from askback.errors import FileError
from askback.formats import read_documents
from askback.records import Deletion, Tag

MEDLINE = (FIXTURES / "paper.nbib").read_text("utf-8")
ABSTRACT = (
    "BACKGROUND: Dough rises at 4 °C. Of the two strains, AB - the slower one and PMID- 999 were kept. "
    "RESULTS: CO2 doubled."
)
RIS = "TY  - JOUR\nTI  - One\nAB  - First line\nER and second.\nPY  - 2020///\nID  - 1\nER  - \n"


def test_wrapped_medline_lines_stay_one_value(tmp_path):
    first, second = read(tmp_path, "saved-as.ris", f"\n{MEDLINE}\n{MEDLINE}".replace("\n", "\r\n"))
    assert contents([first]) == contents([second])
    assert (first.id, first.bibliographic, first.line) == (None, True, 2)
    assert (first.title, first.text) == ("Yeast in cold dough.", ABSTRACT)
    assert first.tags == [
        Tag("Saccharomyces cerevisiae", "mesh", None, True, ("growth & development", "metabolism")),
        Tag("Bread", "mesh", None, True),
        Tag("Cold Temperature", "mesh"),
    ]
    assert first.fields == {
        **{"pmid": "101", "doi": "10.1000/dough.1", "pmcid": "PMC55", "language": "eng"},
        **{"year": 2018, "date": "2018-04-02", "entry_date": "2017-07-30"},
        **{"journal": "Journal of dough", "journal_abbreviation": "J Dough"},
        **{"volume": "10", "issue": "4", "pages": "335-9", "publication_types": ["Journal Article"]},
        **{"authors": ["Baker, Ann"], "affiliations": ["Institute of Bread, Leeds."], "keywords": ["leaven"]},
        **{
            "substances": ["Carbon Dioxide"],
            "mesh": ["Saccharomyces cerevisiae", "Bread", "Cold Temperature"],
        },
    }


def test_pubmed_xml_agrees_with_medline():
    article, book, *deletions = read_documents(FIXTURES / "paper.xml")
    [medline] = read_documents(FIXTURES / "paper.nbib")
    assert contents([article]) == contents([medline])
    assert [tag._replace(id=None) for tag in article.tags] == medline.tags
    assert [tag.id for tag in article.tags] == ["D012441", "D001939", "D003080"]
    assert (book.title, book.fields["date"], book.fields["publisher"]) == (
        "All about rye",
        "1998-12",
        "Oven Press",
    )
    assert deletions == [Deletion("103", 44), Deletion("104", 44)]


def test_a_field_of_an_export_can_be_the_id(tmp_path):
    assert read(tmp_path, "a.nbib", MEDLINE, id="PMID")[0].id == "101"
    assert "no id" in read(tmp_path, "a.ris", RIS, id="doi")[0].reason
    with pytest.raises(FileError, match=r"no column 'key'.*'pmid'"):
        read(tmp_path, "a.ris", RIS, id="key")


def test_stray_lines_between_ris_records(tmp_path):
    records = read(
        tmp_path, "endnote.txt", f"Provider: Ovid\n\n1.\n{RIS}Link: http://x\nDB  - stray\n2.\n{RIS}End\n"
    )
    assert contents(records) == 2 * [(None, "One", "First line ER and second.", {"year": 2020})]


def test_ris_without_its_ends(tmp_path):
    unended = RIS.removesuffix("ER  - \n")
    assert outline(read(tmp_path, "a.ris", unended + RIS)) == ["One", "One"]
    with pytest.raises(FileError, match="line 8: it is cut short"):
        read(tmp_path, "a.ris", RIS + unended)


@pytest.mark.parametrize(
    ("lines", "fields"),
    [
        ("AN  - 101", {"accession": "101"}),
        ("AN  - 101\nDP  - NLM", {"accession": "101", "pmid": "101"}),
        (
            "C2  - 101\nDB  - Scopus\nN1  - Export Date: 5 May 2024; Cited By: 2",
            {"database": "Scopus", "pmid": "101"},
        ),
        ("C5  - 101\nDB  - Embase", {"database": "Embase", "pmid": "101"}),
        ("N1  - PMID: 101\nN1  - Read again", {"pmid": "101", "notes": "Read again"}),
        ("N1  - ASReview_irrelevant", {"asreview_label": 0}),
        (
            'N1  - RAYYAN-INCLUSION: {"Al"=>"Included"} | RAYYAN-LABELS: rct,adult',
            {
                "rayyan_inclusion": ["Included"],
                "rayyan_decisions": ["Al: Included"],
                "rayyan_labels": ["rct", "adult"],
            },
        ),
        ("PY  - 2011\nDA  - Jun\nKW  - a\nb", {"year": 2011, "date": "2011-06", "keywords": ["a", "b"]}),
    ],
)
def test_ris_dialects(tmp_path, lines, fields):
    [record] = read(tmp_path, "a.ris", f"TY  - JOUR\nTI  - One\n{lines}\nER  -\n")
    assert record.fields == fields


@pytest.mark.parametrize(
    "broken",
    ["@article{b, title = {Open {brace},\n year = 1999\n", "@article{b,\n title = {x}\n year = {1999}\n}\n"],
)
def test_a_malformed_bibtex_entry_costs_only_itself(tmp_path, broken):
    items = read(tmp_path, "a.bib", f"@article{{a, title = {{One}}}}\n{broken}@book{{a, title = {{Two}}}}\n")
    assert outline(items) == ["One", 2, "Two"]
    assert "malformed" in items[1].reason


def test_bibtex_values(tmp_path, capsys):
    entry = r"""% mail me@example.org
@string{jd = "Journal of"}
@comment{nothing}
@Article{key,
  Title = {The {DNA} of \emph{M{\"u}ller's} $\alpha$ yeast},
  author = {M\"{u}ller, J. and {Bread and Butter Group}},
  abstract = "Rose by 50% \& cost $5, see #2",
  journal = jd # { Dough}, year = 2018, month = apr, pages = {1--9},
  doi = {10.1000/a\_b}, file = {a.pdf}, funding = {a}, funding = {b},
}"""
    fields = {"authors": ["Müller, J.", "Bread and Butter Group"], "journal": "Journal of Dough"}
    fields |= {"year": 2018, "date": "2018-04", "pages": "1-9", "doi": "10.1000/a_b"}
    assert contents(read(tmp_path, "a.txt", entry)) == [
        (None, "The DNA of Müller's α yeast", "Rose by 50% & cost $5, see #2", fields)
    ]
    assert capsys.readouterr().err == ""


PAPER = (None, "Cold dough.", "It rises slowly.")
EXPORTS = {
    "savedrecs.txt": "FN Clarivate\nVR 1.0\nPT J\nTI Cold\n   dough.\nAB It rises slowly.\nPY 2018\n"
    "PM 101\nTC 5\nER\n\nEF",
    "savedrecs.tsv": "PT\tAU\tTI\tSO\tAB\tPY\tPM\tTC\tID\tUT\n"
    "J\tLi, W\tCold dough.\tJ\tIt rises slowly.\t2018\t101\t5\tRYE\tW:1\n",
    "endnote.txt": "%0 Journal Article\n%T Cold dough.\n%X It rises\nslowly.\n%D 2018\n%M 101\n%W NLM\n",
    "abstract.txt": "1. J Dough. 2018 Apr;10(4):335-9. doi: 10.1000/x.\n\nCold\ndough.\n\nBaker A(1).\n\n"
    "Author information:\n(1)Leeds.\n\nIt rises\nslowly.\n\n© 2018 Us.\n\nDOI: 10.1000/x\n"
    "PMID: 101 [Indexed for MEDLINE]\n",
    "article.nxml": '<!DOCTYPE article SYSTEM "jats.dtd"><article><front><article-meta>'
    '<article-id pub-id-type="pmid">101</article-id><title-group><article-title>Cold&nbsp;'
    "<italic>dough</italic>."
    "</article-title></title-group><pub-date><year>2018</year></pub-date><abstract>"
    "<p>It rises slowly.</p></abstract>"
    "</article-meta></front><back><ref-list><article-title>Cited</article-title></ref-list></back></article>",
    "zotero.json": '[{"id": "x", "title": "Cold dough.", "abstract": "It rises slowly.", '
    '"container-title": "J",'
    ' "note": "PMID: 101", "issued": {"date-parts": [["2018", 4]]}}]',
}


@pytest.mark.parametrize("name", EXPORTS)
def test_other_exports(tmp_path, name):
    [record] = read(tmp_path, name, EXPORTS[name])
    assert (record.id, record.title, record.text) == PAPER
    assert (record.bibliographic, record.fields["pmid"], record.fields["year"]) == (True, "101", 2018)


def test_pubmed_summaries(tmp_path):
    summary = (
        "{}: Baker A, Li W. Is dough\ncold? A trial. J Dough. 2018 Apr;10:3. doi: 10.1000/x. PMID:\n10{}.\n\n"
    )
    records = read(tmp_path, "summary.txt", summary.format(1, 1) + summary.format(2, 2))
    assert outline(records) == 2 * ["Is dough cold? A trial."]
    assert [record.fields["pmid"] for record in records] == ["101", "102"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<eSearchResult><IdList><Id>1</Id></IdList></eSearchResult>", "search reply"),
        ("<eFetchResult><ERROR>Too many</ERROR></eFetchResult>", "error reply from PubMed: Too many"),
        ("<PubmedArticleSet>\n<PubmedArticle><Medl", "line 2: the XML is cut short"),
        ("<PubmedArticleSet>\n\n<PubmedArticle>a & b</PubmedArticle>;", "line 3: the XML is broken"),
        ("<PubmedArticleSet/>\n<PubmedArticleSet/>", "second XML document"),
    ],
)
def test_xml_refusals(tmp_path, content, message):
    with pytest.raises(FileError, match=message):
        read(tmp_path, "a.xml", content)
