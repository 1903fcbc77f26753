"""Each parser as a function of a file's name and bytes, with the valid inputs that it starts from."""

import gzip
import hashlib
import io
import re
import tarfile
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import click
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

import askback
from askback import formats
from askback.formats import conllu, gold, judgments
from askback.formats.pubmed_service import replies
from askback.problems.answer.examples import read_examples
from askback.problems.backup import file as backup_file
from askback.problems.load import identity
from askback.records import Record
from askback.shell import arguments, commands, completion, entries, highlighting, lexer
from askback.shell.catalogue import Catalogue
from askback.store.target import parse_target
from askback_grammar import dialects
from askback_grammar.emsee import expansion
from askback_grammar.emsee import parser as emsee
from askback_grammar.parser import parse

TESTS = Path(__file__).parents[1]

SHELL_LINES = [
    "describe @animals --terms 5 --ban 'a b' --json",
    'compare #1 vs insulin AND (mice OR "fat rats")',
    "search --dialect ovid\n1. exp Asthma/\n2. child*.ti,ab.\n3. 1 and 2\n",
    "MATCH (d:Document {id: 'a'})\n  RETURN `x y`, d; --write",
    "db backup 'my file' --replace\n# a comment\nrank Alzheimer's disease \\\n --limit=3",
    "askback sets rename a b\nhelp search\nmore 5",
]
ADDRESSES = ["neo4j+s://me:p%40ss@host.example:7687/db?policy=eu", "bolt://[::1]:7687", "~/a.db", "host:7687"]
REPLIES = [
    "<eSearchResult><Count>2</Count><IdList><Id>1</Id></IdList><WarningList><OutputMessage>x</OutputMessage>"
    "</WarningList></eSearchResult>",
    "<eLinkResult><LinkSet><IdList><Id>1</Id></IdList><LinkSetDb><LinkName>pubmed_pubmed</LinkName><Link><Id>2</Id>"
    "<Score>5</Score></Link></LinkSetDb></LinkSet></eLinkResult>",
    '{"error": "API key invalid"}',
]
BACKUP = """{"askback_backup":1,"store_format":1}
["node","m",["AskbackCorpus"],[],false,{"format":1,"fields":["year"]}]
["node","a",["Document"],["Read"],false,{"id":"1","f":[1.5,{"float":"nan"}],"b":{"bytes":"AAE="},"d":{"date":7}}]
["node","b",[],["Person"],false,{"t":{"time":[5,3600]},"at":{"datetime":[738822,9,7200,"Europe/Berlin"]}}]
["relationship","a","BY","b",{"p":{"point":[4326,1.0,2.0]},"s":{"duration":[1,2,3,4]},"v":{"vector":["i8","AAE="]}}]
["rule","askback_words","FULLTEXT",true,["Document"],[],["_words"],{"fulltext.analyzer":"whitespace"},""]
["rule","x","NODE_PROPERTY_TYPE",true,["Document"],[],["id"],{},"STRING"]
"""


def _text(data):
    """As Python hands over a command's arguments."""
    return data.decode(errors="surrogateescape")


def _texts(texts):
    return [("text", text.encode()) for text in texts]


def _cases(*names):
    lines = [line for name in names for line in (TESTS / name).read_text("utf-8").splitlines()]
    cases = [re.sub(r"^(askback|pubmed|ovid): ", "", line.split(" => ")[0]) for line in lines]
    return _texts(case.replace("⏎", "\n") for case in cases if case)


@cache
def files():
    parts = re.split(r"^==> (.+) <==\n", (TESTS / "fuzz/samples.txt").read_text("utf-8"), flags=re.MULTILINE)
    whole = [(name, (TESTS / "formats/fixtures" / name).read_bytes()) for name in ("paper.nbib", "paper.xml")]
    return [*zip(parts[1::2], map(str.encode, parts[2::2]), strict=True), *whole]


def _files_that(read):
    def chosen(folder):
        def is_read(name, data):
            with suppress(askback.Error):
                return read(_written(folder, name, data))

        return [(name, data) for name, data in files() if is_read(name, data)]

    return chosen, lambda folder, name, data: read(_written(folder, name, data))


def _written(folder, name, data):
    (folder / name).write_bytes(data)
    return folder / name


def _documents(path):
    items = list(formats.read_documents(path))
    for record in items:
        if isinstance(record, Record) and not identity.unstorable(record, identity.names_of(record, "")[0]):
            identity.record_digest(record)  # fails on what could not be stored
    return items


def _binary_files(folder):
    import pandas as pd
    from tests.formats.test_prose import pdf

    frame = pd.DataFrame({"id": [1, 2], "text": ["rye", "wheat"], "day": pd.to_datetime(["2020-01-31"] * 2)})
    table, packed, tarred = frame.to_csv(index=False).encode(), io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo("a.csv"), table, zipfile.ZIP_DEFLATED)
    with tarfile.open(fileobj=tarred, mode="w") as archive:
        member = tarfile.TarInfo("a.csv")
        member.size = len(table)
        archive.addfile(member, io.BytesIO(table))
    return [
        ("a.csv.gz", gzip.compress(table, mtime=0)),
        ("a.zip", packed.getvalue()),
        ("a.tar", tarred.getvalue()[:1100]),
        ("a.parquet", frame.to_parquet()),
        ("a.pdf", pdf("Sour rye")),
        ("a.xls", (TESTS / "formats/fixtures/tickets.xls").read_bytes()),
        ("a.csv", table.decode().encode("utf-16")),
    ]


@cache
def _workbook():
    import datetime

    import openpyxl

    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["id", "text", "day", "ok"], [1, "rye", datetime.date(2020, 1, 31), True]):
        book.active.append(row)
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _in_workbook(folder, member, data):
    with zipfile.ZipFile(folder / "a.xlsx", "w") as archive:
        for name, content in (_workbook() | {member: data}).items():
            archive.writestr(name, content)
    _documents(folder / "a.xlsx")


def _query(_, __, data):
    tree = parse(_text(data))
    assert parse(str(tree)) == tree


def _dialect(name):
    return lambda _, __, data: str(dialects.read(_text(data), name).query)


def _shell(folder, _, data):
    text = _text(data)
    assert all(text[piece.start : piece.end] == piece.text for piece in lexer.pieces(text))
    assert "".join(part[1] for part in highlighting.highlighted(text)) == text
    completer = completion.ShellCompleter(Catalogue(askback.open(folder / "none.db").store))
    list(completer.get_completions(Document(text), CompleteEvent()))
    for _, entry in entries.entries(text.split("\n")):
        if (call := commands.call_of(entry)).command:
            with suppress(click.ClickException):
                arguments.arguments(entry, call)


def _reply(_, __, data):
    for root, read in (
        ("eSearchResult", replies.hits),
        ("eLinkResult", replies.neighbours),
        ("PubmedArticleSet", replies.records),
    ):
        with suppress(replies.BadReply):
            read(replies.parse(data, root))


def sealed(data):
    """With a checksum that fits, so that the damage reaches the parser."""
    return data + b'["end","%s"]\n' % hashlib.sha256(data).hexdigest().encode()


def _backup(_, name, data):
    contents = backup_file.verify(io.BytesIO(data if name == "gz" else sealed(data)), Path(name), int)
    assert contents.state


TARGETS = {
    "query": (lambda _: _cases("grammar/fixtures/parse.txt", "grammar/fixtures/errors.txt"), _query),
    "strategy": (lambda _: _cases("grammar/fixtures/read_askback.txt"), _dialect("askback")),
    "pubmed": (lambda _: _cases("grammar/fixtures/read_pubmed.txt"), _dialect("pubmed")),
    "ovid": (lambda _: _cases("grammar/fixtures/read_ovid.txt"), _dialect("ovid")),
    "emsee": (
        lambda _: _cases("ellipses/fixtures/patterns.txt"),
        lambda _, __, data: expansion.expand(emsee.parse(_text(data))),
    ),
    "shell": (lambda _: _texts(SHELL_LINES), _shell),
    "address": (
        lambda _: _texts(ADDRESSES),
        lambda _, __, data: parse_target(_text(data) or ".", None, None),
    ),
    "documents": (lambda _: files(), _files_that(_documents)[1]),
    "binary": (_binary_files, _files_that(_documents)[1]),
    "workbook": (lambda _: [part for part in _workbook().items() if "theme" not in part[0]], _in_workbook),
    "vocabulary": _files_that(formats.read_vocabulary),
    "ids": _files_that(lambda path: (formats.read_weights(path), formats.read_ids(path))[1]),
    "gold": _files_that(gold.read_gold),
    "topics": _files_that(judgments.read_topics),
    "judgments": _files_that(judgments.read_judgments),
    "trees": _files_that(conllu.read_trees),
    "questions": _files_that(lambda path: read_examples(path, [])),
    "replies": (lambda _: [*_texts(REPLIES), files()[-1]], _reply),
    "backup": (
        lambda _: [("plain", BACKUP.encode()), ("gz", gzip.compress(sealed(BACKUP.encode()), mtime=0))],
        _backup,
    ),
}
