import csv
import datetime
import io
import json

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.formats.reading import FIXTURES, contents, outline, read

from askback.errors import FileError
from askback.formats import Columns, read_documents, read_rows
from askback.records import Record, Tag

CLEAN = (
    'id,title,text,count,score,open,created\n7,Café,"a, b; c",2015,1234.5,true,2024-01-31\n'
    "007,Tea,d,3,0.5,false,2024-02-03\n"
)
EXPECTED = [
    ("7", "Café", "a, b; c", {"count": 2015, "score": 1234.5, "open": True, "created": "2024-01-31"}),
    ("007", "Tea", "d", {"count": 3, "score": 0.5, "open": False, "created": "2024-02-03"}),
]
ROWS = [{"id": id, "title": title, "text": text, **fields} for id, title, text, fields in EXPECTED]
SAVED = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": CLEAN.encode("utf-16"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "separate accents": CLEAN.replace("é", "e\u0301"),
    "title above": "My export\nDate,2024\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n007", "\n,,,,,,\n\n007") + "  \n",
    "joined": CLEAN.replace("\n007", "\n\ufeff" + CLEAN.partition("\n")[0] + "\n007"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "pandas index": "".join(f"{i},{line}\n" for i, line in zip(["", 0, 1], CLEAN.splitlines(), strict=True)),
    "European": "sep=;\nID ;Title;TEXT;Count;Score;Open;Created\n"
    '7.0;Café;"a, b; c";2015;1.234,5;WAHR;31.01.2024\n'
    "007;Tea;d;3;0,5;FALSCH;03.02.2024\n",
    "American": "id\ttitle\ttext\tcount\tscore\topen\tcreated\n"
    "7\tCafé\ta, b; c\t2015\t1,234.5\tTRUE\t1/31/2024\n"
    "007\tTea\td\t3\t5.0E-01\tFalse\t2/3/24\n",
    "serial dates": CLEAN.replace("2024-01-31", "45322").replace("2024-02-03", "45325"),
    "named months": CLEAN.replace("2024-01-31", "31-Jan-24").replace("2024-02-03", '"February 3, 2024"'),
}
AS_JSON = {
    "lines": "".join(json.dumps(row) + "\n\n" for row in ROWS),
    "array": json.dumps(ROWS),
    "indented": json.dumps(ROWS, indent=2),
    "trailing comma": json.dumps(ROWS)[:-1] + ",]",
    "objects in a row": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "wrapped": json.dumps({"title": "Export", "meta": {"title": "x"}, "data": ROWS, "total": 2}),
    "wrapped twice": json.dumps({"response": {"found": 2, "docs": ROWS}}),
    "wrapped under any name": json.dumps({"tickets": ROWS}),
    "by id": json.dumps({row["id"]: {k: v for k, v in row.items() if k != "id"} for row in ROWS}),
    "by column": pd.DataFrame(ROWS).to_json(),
    "lists by column": json.dumps(pd.DataFrame(ROWS).to_dict("list")),
    "split": pd.DataFrame(ROWS).to_json(orient="split"),
    "with a schema": pd.DataFrame(ROWS).to_json(orient="table", index=False),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, way):
    assert contents(read(tmp_path, "table.csv", SAVED[way])) == EXPECTED


@pytest.mark.parametrize("way", AS_JSON)
def test_json_reads_the_same_in_any_shape(tmp_path, way):
    assert contents(read(tmp_path, "table.json", AS_JSON[way])) == EXPECTED


@pytest.mark.parametrize("name", ["table.txt", "table.xls", "table.json", "table"])
def test_content_beats_the_extension(tmp_path, name):
    assert contents(read(tmp_path, name, SAVED["American"].encode("utf-16"))) == EXPECTED
    assert contents(read(tmp_path, name, AS_JSON["lines"])) == EXPECTED


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Müller’s café costs 5 € – naïve", "cp1252"),
        ("Señor Ñandú", "cp1252"),
        ("Größe 5 µm", "cp1252"),
        ("これは日本語の文章です。検索に使います。", "cp932"),
        ("这是一个中文句子，用于检索文献。", "gb18030"),
    ],
)
def test_legacy_encodings(tmp_path, text, encoding):
    assert outline(read(tmp_path, "a.csv", f"id;title\n1;{text}\n".encode(encoding))) == [text]


def test_a_late_change_of_encoding_is_refused_with_its_place(tmp_path):
    content = ("text\n" + f"é{'a' * 999}\n" * 1100).encode() + "the naïve row\n".encode("cp1252")
    with pytest.raises(FileError, match=r"(?s)the na.ve row.*UTF-8"):
        read(tmp_path, "a.csv", content)


def test_parquet_frames_and_xml_agree(tmp_path):
    frame = pd.DataFrame(ROWS)
    assert contents(read_rows(frame)) == contents(read_rows(frame.set_index("id"))) == EXPECTED
    assert contents(read(tmp_path, "a.parquet", frame.to_parquet())) == EXPECTED
    assert contents(read(tmp_path, "a.xml", frame.to_xml(index=False))) == EXPECTED


def test_workbooks(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    for row in ROWS:
        sheet = book.create_sheet()
        for cells in (
            ["Tickets"],
            [],
            list(row),
            [*[*row.values()][:-1], datetime.date.fromisoformat(row["created"])],
        ):
            sheet.append(cells)
    book.save(tmp_path / "a.xlsx")
    skipped, *records = read_documents(tmp_path / "a.xlsx")
    assert "'Sheet'" in skipped.reason
    assert contents(records) == EXPECTED
    assert records[0].line == 4
    old = contents(read_documents(FIXTURES / "tickets.xls"))
    assert old == [("7", "Printer jam", "", {"opened": "2024-01-31", "urgent": True})]


def test_a_far_cell_does_not_make_a_workbook_large(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"], book.active["XFD50000"] = "text", "one", "stray"
    book.save(tmp_path / "a.xlsx")
    assert outline(read_documents(tmp_path / "a.xlsx")) == ["one", 50000]


def test_ambiguous_dates_and_numbers_stay_text_with_a_warning(tmp_path, caplog):
    [record] = read(tmp_path, "a.csv", 'text,due,size,date\na,01/02/2024,"1,234",03/04/2024\n')
    assert record.fields == {"due": "01/02/2024", "size": "1,234", "date_text": "03/04/2024"}
    assert "column 'due'" in caplog.text
    assert "column 'size'" in caplog.text


def test_gaps_depend_on_the_column(tmp_path):
    first, _ = read(tmp_path, "a.csv", "title,text,region,size\na,NA,NA,NA\nb,c,EU,3\n")
    assert (first.text, first.fields) == ("", {"region": "NA"})


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", 'id,text\n1,a\n2,"open\n3,"c"\n4,d\n', ["a", 3, "c", "d"]),
        ("a.csv", 'id,text\n1,a\n2,"open\n3,c\n', ["a", 3, "c"]),
        ("a.csv", "id,text\n1,a, b\n2,c\n3,\n", [2, "c", 4]),
        ("a.csv", 'id,text\n1,"two\nlines"\n2,"say \\"hi\\""\n', ["two\nlines", 'say "hi"']),
        ("a.csv", "title,text,size\na,b,1\nTotal,,1\n", ["a", 3]),
        ("a.csv", "text\nHello, world\nBye\n", ["Hello, world", "Bye"]),
        ("a.tsv", 'id\ttext\n1\t"Hi," she said\n2\t"open\n3\tc\n', ['"Hi," she said', '"open', "c"]),
        ("a.jsonl", '{"text": oops}\n{"text": "b"}\n5\n{}\n{"text": "c", "n": NaN}\n', [1, "b", 3, "c"]),
        ("a.json", '[{"text": "a"},\n{"text": oops},\n{"text": "c"}]', ["a", 2, "c"]),
        ("a.json", '{"title": "One", "sections": [{"title": "Part"}]}', ["One"]),
    ],
)
def test_a_broken_row_costs_only_itself(tmp_path, name, content, expected):
    assert outline(read(tmp_path, name, content)) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "key,Remark\n1,comment\n", "its columns are 'key', 'Remark'"),
        ("a.jsonl", '{"key": 1, "words": "a"}\n', "its columns are 'key', 'words'"),
        ("a.csv", 'id,text\n1,a\n2,"cut in the mid', "line 3: it is cut short"),
        ("a.json", '[{"text": "a"},\n{"text": "b', "line 2: the JSON is cut short"),
        ("a.json", '[{"text": "a"},', "cut short"),
        ("a.csv", "", "it is empty"),
        ("a.csv", "<html><title>Sign in</title></html>", "web page .'Sign in'"),
        ("a.xlsx", b"PK\x03\x04" + bytes(50), "damaged"),
        ("a.parquet", b"PAR1" + bytes(50), "damaged"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) + bytes(9), "binary"),
    ],
)
def test_refusals_name_the_cause(tmp_path, name, content, message):
    with pytest.raises(FileError, match=message):
        read(tmp_path, name, content)


def test_named_columns(tmp_path):
    table = "Export of Monday\nTicket Key,Gist,Remark,Title,id\nT-1,a,b,Dr,5\n,c,d,Ms,6\n"
    first, second = read(tmp_path, "a.csv", table, id="ticket key", title="GIST", text="remark")
    assert contents([first]) == [("T-1", "a", "b", {"title_2": "Dr", "id_2": 5})]
    assert "no id" in second.reason
    with pytest.raises(FileError, match=r"no column 'body'.*'Ticket Key', 'Gist'"):
        read(tmp_path, "a.csv", table, text="body")


def test_field_names_and_values():
    row = {
        "text": "a\ud83d",
        "Ticket Status": "x",
        "ticketStatus": "y",
        "_tokens": 1,
        "2024": 2,
        "big": 2**70,
    }
    row |= {
        "mixed": [1, "a", None],
        "numbers": [1, 2.5],
        "meta": {"a": {"b": 1}},
        "none": [],
        "nan": float("nan"),
    }
    [record] = read_rows([row | {"people": [{"name": "A"}, {"name": "B"}]}])
    assert record.text == "a\ufffd"
    assert record.fields == {
        **{"ticket_status": "x", "ticket_status_2": "y", "tokens": 1, "column_2024": 2, "big": str(2**70)},
        **{"mixed": ["1", "a"], "numbers": [1.0, 2.5], "meta_a_b": 1, "people_name": ["A", "B"]},
    }


def test_long_numbers_stay_distinct_ids(tmp_path):
    lines = "".join(f'{{"id": {10**22 + n}, "text": "a"}}\n' for n in (1, 2))
    assert [record.id for record in read(tmp_path, "a.jsonl", lines)] == [str(10**22 + 1), str(10**22 + 2)]


def test_frames_give_python_values():
    frame = pd.DataFrame(
        {
            "id": [7.0, np.nan],
            "text": ["a", "b"],
            "when": pd.to_datetime(["2024-01-31", None]),
            "count": pd.array([3, None], dtype="Int64"),
            "vector": [np.array([1, 2]), np.array([])],
        }
    )
    assert contents(read_rows(frame)) == [
        ("7", "", "a", {"when": "2024-01-31", "count": 3, "vector": [1, 2]}),
        (None, "", "b", {}),
    ]
    assert outline(read_rows(["one", "", "two", 3])) == ["one", "two", 4]


def test_headings_and_labels_are_tags_and_fields(tmp_path):
    table = 'text,MeSH Terms,Labels\na,"Wounds, Gunshot/*surgery; Wounds, Gunshot/therapy; Humans",'
    table += "\"['x', 'y']\"\n"
    [record] = read(tmp_path, "a.csv", table)
    assert record.fields == {"mesh": ["Wounds, Gunshot", "Humans"], "labels": ["x", "y"]}
    assert record.tags == [
        Tag("Wounds, Gunshot", "mesh", None, True, ("surgery", "therapy")),
        Tag("Humans", "mesh"),
        Tag("x", "labels"),
        Tag("y", "labels"),
    ]


@pytest.mark.parametrize(
    ("table", "id", "bibliographic", "fields"),
    [
        ("id,title,PMID\n5,a,101.0", "5", False, {"pmid": "101"}),
        (
            "title,DOI,Cited by,included\na,https://doi.org/10.1000/X,4,1",
            None,
            True,
            {"doi": "10.1000/x", "included": 1},
        ),
        (",title,Year\n0,a,2015", None, False, {"year": 2015}),
        (",title\nalpha,a", None, False, {"column_1": "alpha"}),
        ("record_id,title,abstract,included\n0,a,b,0", None, True, {"included": 0}),
        (
            "Key,Item Type,Title,Abstract Note,Date Added,Author,Volume,My verdict\n"
            'K1,book,a,b,2024-01-01,"Li, W.; Wu, X.",3,keep',
            None,
            True,
            {"authors": ["Li, W.", "Wu, X."], "volume": "3", "my_verdict": "keep"},
        ),
    ],
)
def test_which_tables_are_bibliographic(tmp_path, table, id, bibliographic, fields):
    [record] = read(tmp_path, "a.csv", table)
    assert (record.id, record.bibliographic, record.fields) == (id, bibliographic, fields)


def test_a_pmid_named_as_id_is_still_a_pmid():
    [record] = read_rows([{"PMID": 101, "title": "a"}], Columns(id="pmid"))
    assert (record.id, record.fields) == ("101", {"pmid": "101"})


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.json"])
def test_long_titles_and_texts(tmp_path, name):
    row = {"title": "t" * 9000, "text": "wörd " * 1_000_000 + "end"}
    content = {"a.csv": f"title,text\n{row['title']},{row['text']}\n", "a.json": json.dumps([row])}
    [record] = read(tmp_path, name, content.get(name, json.dumps(row)))
    assert (record.title, record.text) == (row["title"], row["text"])


TEXTS = st.text('ab ,;"\t\n|é', max_size=12).map(lambda text: f"w{text}w")
CELLS = st.one_of(
    TEXTS, st.integers(-(2**70), 2**70), st.booleans(), st.floats(allow_nan=False, allow_infinity=False)
)
ANYTHING = st.recursive(
    st.one_of(CELLS, st.none(), st.floats(), st.text(), st.dates()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(TEXTS, CELLS), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_cells_equal_the_same_data_in_python(tmp_path_factory, rows, separator):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("id", "text", "own"), *((1, *row) for row in rows)])
    from_file = read(tmp_path_factory.getbasetemp(), "property.csv", table.getvalue())
    assert contents(from_file) == contents(
        read_rows({"id": 1, "text": text, "own": own} for text, own in rows)
    )


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.dictionaries(
        st.text(max_size=4) | st.sampled_from(["mesh", "year", "date", "doi", "labels"]), ANYTHING
    )
)
def test_any_row_is_storable(row):
    [record] = read_rows([row | {"text": "a"}])
    assert isinstance(record, Record)
    for name, value in record.fields.items():
        assert name.isidentifier()
        assert name == name.lower()
        assert not name.startswith("_")
        assert name not in ("id", "title", "text")
        items = value if isinstance(value, list) else [value]
        assert {type(item) for item in items} in ({str}, {int}, {float}, {bool})
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
