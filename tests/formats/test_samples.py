"""Real exports, checked against counts and abstracts that are found without askback's readers."""

import csv
import gzip
import json
import re
from xml.etree import ElementTree

import openpyxl
import pytest
from tests.formats.reading import SHARED, needs_shared

from askback.errors import FileError
from askback.formats import read_documents, read_vocabulary
from askback.records import BIBLIOGRAPHIC_FIELDS, Deletion, Record

pytestmark = needs_shared

SAMPLES = sorted(path for path in SHARED.glob("formats/*/*") if path.parent.name != "eutils")
RECORD_STARTS = {
    "medline": r"^PMID-",
    "ris": r"^TY  -",
    "wos": r"^PT ",
    "bibtex": r"^@",
    "pubtator": r"^\d+\|t\|",
    "pubmed-xml": r"<Pubmed(?:Book)?Article>",
    "jats": r"<article ",
    "bioc": r'<document>|"passages"',
}
ABSTRACTS = {
    "medline": r"^AB  - (.*(?:\n      .*)*)",
    "ris": r"^(?:AB|N2)  - (.*(?:\n(?![A-Z][A-Z0-9]  -).*)*)",
    "wos": r"^AB (.*(?:\n   .*)*)",
    "bibtex": r"abstract ?= ?\{([^}]*)\}",
    "pubtator": r"^\d+\|a\|(.*)",
}
USERS_FIELDS = {"notes", "asreview_label", "asreview_prior", "rayyan_inclusion", "rayyan_decisions"}


def text_of(path):
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig").replace("\r\n", "\n")


def letters(text):
    return re.sub(r"[^A-Za-z0-9]", "", text)


def table_of(path):
    if path.suffix == ".xlsx":
        return [[str(cell or "") for cell in row] for row in openpyxl.load_workbook(path).active.values]
    separator = "\t" if path.suffix == ".tsv" else ";" if path.stem in ("excel", "semicolon") else ","
    return list(csv.reader(text_of(path).splitlines(keepends=True), delimiter=separator))


def count_and_abstracts(path):
    kind = path.parent.name
    if kind in ("csv", "tsv", "xlsx"):
        header, *rows = (row for row in table_of(path) if sum(map(bool, row)) > 3)
        places = [place for place, name in enumerate(header) if name.lower() in ("abstract", "abstract note")]
        return len(rows), [row[place] for row in rows for place in places]
    text = text_of(path)
    if kind in ABSTRACTS:
        abstracts = re.findall(ABSTRACTS[kind], text, re.M)
    elif path.suffix == ".json":
        abstracts = [
            passage["text"] for doc in json.loads(text)["documents"] for passage in doc["passages"][1:]
        ]
    else:
        where = {
            "pubmed-xml": ".//Abstract/AbstractText",
            "jats": ".//abstract//p",
            "bioc": ".//passage/text",
        }
        abstracts = ["".join(part.itertext()) for part in ElementTree.fromstring(text).iterfind(where[kind])]
    return len(re.findall(RECORD_STARTS[kind], text, re.M)), abstracts


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_count_and_whole_abstracts(path):
    count, abstracts = count_and_abstracts(path)
    items = [item for item in read_documents(path) if not isinstance(item, Deletion)]
    records = [item for item in items if isinstance(item, Record)]
    assert len(items) == count
    assert count - len(records) == (path.name in ("bom.ris", "book-article-set.xml"))  # one has no words
    found = "|".join(letters(record.title + record.text) for record in records)
    assert [text for text in abstracts if letters(text) not in found and "No abstract" not in text] == []
    if path.parent.name not in ("bioc", "pubtator"):
        assert all(record.bibliographic and record.id is None for record in records)
        assert {name for record in records for name in record.fields} <= BIBLIOGRAPHIC_FIELDS | USERS_FIELDS


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("efetch-html-instead-of-xml.html", "ASN.1"),
        ("epost-error.xml", "Empty ID list"),
        ("epost.xml", "upload receipt"),
        ("esearch-empty.xml", "search reply"),
        ("esearch-history.xml", "search reply"),
        ("esearch.xml", "search reply"),
        ("esummary-error.xml", "Neither query_key nor id"),
        ("esummary.xml", "summary reply"),
    ],
)
def test_replies_without_documents(name, cause):
    with pytest.raises(FileError, match=cause):
        list(read_documents(SHARED / "formats/eutils" / name))


@pytest.mark.parametrize(
    ("name", "entries", "obsolete"),
    [
        ("mesh-2024/descriptors.jsonl.gz", 30764, 0),
        ("mesh-xml/desc-sample.xml", 5, 0),
        ("obo/symp.obo", 895, 125),
        ("skos/physh.ttl.gz", 3925, 0),
        ("skos/uat.rdf.gz", 2275, 97),
    ],
)
def test_vocabularies(name, entries, obsolete):
    vocabulary = read_vocabulary(SHARED / "vocab" / name)
    assert (len(vocabulary.entries), len(vocabulary.skipped)) == (entries, obsolete)
