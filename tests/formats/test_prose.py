import io
import json

import pypdf
import pytest
from tests.formats.reading import contents, outline, read, write

from askback.errors import FileError
from askback.formats import find_files, read_documents
from askback.server.folder import Folder
from askback.server.password import ensure_password


def pdf(text, password=None):
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def dictionary(**items):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in items.items()})

    writer = pypdf.PdfWriter()
    page = writer.add_blank_page(200, 200)
    font = dictionary(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    page[NameObject("/Resources")] = dictionary(Font=dictionary(F1=font))
    stream = DecodedStreamObject()
    stream.set_data(f"BT /F1 12 Tf 10 100 Td ({text}) Tj ET".encode())
    page.replace_contents(stream)
    writer.add_metadata({"/Title": "Dough"})
    if password:
        writer.encrypt(password)
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()


def test_a_database_of_any_name_holds_no_documents(tmp_path):
    database = Folder(tmp_path / "mine")
    database.create()
    ensure_password(database)
    write(tmp_path, "notes/askback.txt", "What to try next.")
    assert find_files(tmp_path) == [tmp_path / "notes/askback.txt"]


def test_a_folder(tmp_path):
    write(
        tmp_path,
        "notes/a b.md",
        "---\ntags: [rye]\ndate: 2024-01-31\n---\n# Dough\n\nIt *rises*. [See](http://x).",
    )
    write(
        tmp_path,
        "b.html",
        "<title>Dough</title><script>x()</script><nav>Home</nav><p>It<b>s</b></p><p>ri&#115;e",
    )
    write(tmp_path, "c.pdf", pdf("It rises."))
    write(tmp_path, "d.TXT", "Dough\r\nrises.\r\n")
    for name in (".hidden.txt", ".git/a.txt", "photo.jpg", "~$lock.xlsx"):
        write(tmp_path, name, "x")
    assert contents(
        item for file in find_files(tmp_path) for item in read_documents(file, root=tmp_path)
    ) == [
        ("b.html", "Dough", "Its\n\nrise", {}),
        ("c.pdf", "Dough", "It rises.", {}),
        ("d.TXT", "", "Dough\nrises.", {}),
        ("notes/a b.md", "Dough", "It rises. See.", {"tags": ["rye"], "date": "2024-01-31"}),
    ]
    assert next(read_documents(tmp_path / "notes/a b.md")).id == "a b.md"
    with pytest.raises(FileError, match="no such file"):
        find_files(tmp_path / "missing")


@pytest.mark.parametrize(
    "text",
    [
        "[ ] buy flour\n[x] knead",
        "Dear all, see below.\nThe title, I think, is fine.",
        "1. Read the paper with PMID: 101.\n\n2. Bake.",
        "<b>Note</b> that this is text.",
        "We bake.\n" * 9 + "@article{a,\n title={Cite us}}",
    ],
)
def test_prose_is_not_taken_for_another_format(tmp_path, text):
    assert outline(read(tmp_path, "a.txt", text)) == [text]


def test_files_without_text(tmp_path):
    assert "OCR" in read(tmp_path, "scan.pdf", pdf(""))[0].reason
    assert "neither title nor text" in read(tmp_path, "empty.txt", "\n")[0].reason
    assert "lists ids" in read(tmp_path, "pmids.txt", "101\n102\n103\n")[0].reason
    with pytest.raises(FileError, match="password"):
        read(tmp_path, "a.pdf", pdf("a", password="secret"))
    with pytest.raises(FileError, match="damaged or cut short"):
        read(tmp_path, "a.pdf", pdf("a")[:200])


PASSAGES = [
    {"infons": {"type": "title"}, "text": "Dough"},
    {"infons": {}, "sentences": [{"text": "It & rye."}]},
]
COLLECTIONS = {
    "a.txt": "7|t|Dough\n7|a|It & rye.\n7\t0\t5\tDough\tFood\n\n",
    "a.json": json.dumps({"source": "x", "infons": {}, "documents": [{"id": "7", "passages": PASSAGES}]}),
    "list.json": json.dumps([{"infons": {}, "documents": [{"id": "7", "passages": PASSAGES}]}]),
    "a.xml": '<collection><document><id>7</id><passage><infon key="type">title</infon>'
    "<text>Dough</text></passage>"
    "<passage><text>It &amp; rye.</text><annotation><text>rye</text></annotation></passage></document>"
    "</collection>",
    "AP880212": "<DOC>\n<DOCNO> 7 </DOCNO>\n<HEAD>Dough</HEAD>\n<TEXT>\n<P>It & rye.</P>\n</TEXT>\n</DOC>\n",
}


@pytest.mark.parametrize("name", COLLECTIONS)
def test_research_collections(tmp_path, name):
    assert contents(read(tmp_path, name, COLLECTIONS[name])) == [("7", "Dough", "It & rye.", {})]
