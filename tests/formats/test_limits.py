"""Archives, and the limits that keep a file from reading other files or filling memory."""

import bz2
import gzip
import io
import lzma
import subprocess
import sys
import tarfile
import zipfile

import pytest
from tests.formats.reading import outline, read, write

from askback.errors import FileError
from askback.formats import read_vocabulary, source, unpacking

TABLE = b"id,text\n1,one\n"
ARTICLE = (
    "<PubmedArticle><MedlineCitation><Article><ArticleTitle>{}</ArticleTitle></Article>"
    "</MedlineCitation></PubmedArticle>"
)


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def tarred(members):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
        link = tarfile.TarInfo("link.txt")
        link.type, link.linkname = tarfile.SYMTYPE, "private.txt"
        archive.addfile(link)
    return file.getvalue()


def pubmed(declarations, title):
    doctype = f"<!DOCTYPE PubmedArticleSet {declarations}>"
    return f"{doctype}<PubmedArticleSet>{ARTICLE.format(title)}</PubmedArticleSet>"


@pytest.mark.parametrize(
    "compress", [gzip.compress, bz2.compress, lzma.compress, lambda t: zipped({"a.csv": t})]
)
def test_compression_is_told_by_content(tmp_path, compress):
    assert outline(read(tmp_path, "a.csv", compress(TABLE))) == ["one"]
    with pytest.raises(FileError, match="cut short"):
        read(tmp_path, "a.csv", compress(TABLE)[:-12])


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_archives(tmp_path, pack):
    write(tmp_path, "private.txt", "private")
    members = {"a.csv.gz": gzip.compress(TABLE), "b/c.txt": b"two", "__MACOSX/c.txt": b"x", "d.png": b"\0"}
    records = read(tmp_path, "archive", pack(members))
    assert [(record.id, record.text) for record in records] == [("1", "one"), ("b/c.txt", "two")]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["archive", "private.txt"]


@pytest.mark.parametrize("pack", [zipped, tarred, lambda members: gzip.compress(members["a.jsonl"])])
def test_unpacked_size_is_limited(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(unpacking, "EXPANSION_FLOOR", 1 << 20)
    with pytest.raises(FileError, match="out of proportion"):
        read(tmp_path, "a.jsonl", pack({"a.jsonl": (b'{"text": "' + b"a" * 9000 + b'"}\n') * 999}))


def test_nesting_is_limited(tmp_path):
    content = TABLE
    for _ in range(6):
        content = gzip.compress(content)
    with pytest.raises(FileError, match="times over"):
        read(tmp_path, "a.csv.gz", content)


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.jsonl", '{"text": "'), ("a.json", '[{"text": "'), ("a.txt", ""), ("a.xml", "<PubmedArticleSet>")],
)
def test_a_record_is_limited(tmp_path, monkeypatch, name, start):
    monkeypatch.setattr(source, "RECORD_LIMIT", 1 << 20)
    with pytest.raises(FileError, match="larger than 1 MB"):
        read(tmp_path, name, start + "a " * (1 << 20))


@pytest.mark.parametrize("padding", [0, 200_000])
def test_entities_cannot_read_files(tmp_path, padding):
    private = write(tmp_path, "private.txt", "private").as_uri()
    declarations = f'[<!ENTITY a "a"><!--{" " * padding}--><!ENTITY e SYSTEM "{private}">]'
    with pytest.raises(FileError) as refusal:
        read(tmp_path, "a.xml", pubmed(declarations, "&e;"))
    assert "private" not in refusal.value.cause.replace(str(tmp_path), "")


def test_a_dtd_is_not_loaded(tmp_path):
    dtd = write(tmp_path, "a.dtd", '<!ENTITY e "private">').as_uri()
    assert outline(read(tmp_path, "a.xml", pubmed(f'SYSTEM "{dtd}"', "&e; &alpha;"))) == ["&e; α"]


def test_entities_expand_only_so_far(tmp_path):
    assert outline(read(tmp_path, "a.xml", pubmed('[<!ENTITY e "rye">]', "&e;"))) == ["rye"]
    levels = '<!ENTITY e0 "rye">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(FileError, match="entities expand"):
        read(tmp_path, "a.xml", pubmed(f"[{levels}]", "&e9;"))
    with pytest.raises(FileError, match="entities expand"):
        read_vocabulary(write(tmp_path, "a.rdf", f'<!DOCTYPE r [{levels}]><r:RDF xmlns:r="r:">&e9;</r:RDF>'))


PEAK_MEMORY = """
import re, sys
from pathlib import Path
from askback.formats import read_documents
for name in sys.argv[1:]:
    count = sum(1 for _ in read_documents(Path(name)))
    print(count, re.search(r"VmHWM:\\s+(\\d+)", Path("/proc/self/status").read_text())[1])
"""
TEXT = "word " * 600
GROWING = {
    "a.json": ('{"data": [', f'{{"text": "{TEXT}"}},', "]}"),
    "a.jsonl": ("", f'{{"text": "{TEXT}"}}\n', ""),
    "a.csv": ("id,text\n", f"1,{TEXT}\n", ""),
    "a.xml": ("<PubmedArticleSet>", ARTICLE.format(TEXT), "</PubmedArticleSet>"),
    "a.ris": ("", f"TY  - JOUR\nAB  - {TEXT}\nER  - \n", ""),
}


@pytest.mark.skipif(sys.platform != "linux", reason="reads its peak memory from /proc")
@pytest.mark.parametrize("name", GROWING)
def test_memory_stays_flat(tmp_path, name):
    start, record, end = GROWING[name]
    files = [write(tmp_path, f"{count}{name}", start + record * count + end) for count in (1200, 12000)]
    output = subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, *files], text=True)
    files[1].unlink()
    small_count, small_peak, large_count, large_peak = map(int, output.split())
    assert (small_count, large_count) == (1200, 12000)
    assert large_peak - small_peak < 8000  # kilobytes, while the file grows by 32,000


def test_importing_is_light():
    heavy = {"lxml", "orjson", "pandas", "numpy", "chardet", "isal", "rdflib", "pyarrow"}
    loaded = subprocess.check_output(
        [sys.executable, "-c", "import sys, askback.formats; print(*sys.modules)"]
    )
    assert not heavy.intersection(loaded.decode().split())
