import json

import pytest


@pytest.fixture
def script(cli, papers, tmp_path):
    def run(*lines, options=()):
        file = tmp_path / "script.ask"
        file.write_text("\n".join(lines))
        return cli(papers, "shell", file, *options)

    return run


def test_earlier_searches_and_sets(script, tmp_path):
    status, out, err = script(
        "insulin --count",
        "mice OR rats --count",
        "#1 AND #2 --save both --count",
        "sets save rest #1 NOT @both",
        "explain #1 --against #2",
        "translate #2 --to ovid",
        f"export #3 {tmp_path}/hits.txt",
        "history",
    )
    assert status == 0 and out.startswith("3\n3\n2\nSaved 1 document as @rest.") and "This is #3." in err
    assert "finds 2 of the 3 documents" in out and "(mice or mouse).ti,ab." in out
    assert "#3     2  insulin AND (mice OR rats)" in out
    assert (tmp_path / "hits.txt").read_text().split() == ["1", "2"]


def test_a_foreign_search_can_be_built_on(script):
    _, out, _ = script(
        "search --dialect ovid --count",
        "1 Unknown Heading/",
        "2 insulin.ti.",
        "3 1 or 2",
        "",
        "#1 AND mice --count",
    )
    assert out == "3\n1\n"


def test_an_earlier_search_sees_later_documents(cli, corpus, tmp_path):
    corpus.load([{"id": "1", "text": "a", "year": 2001}])
    (tmp_path / "new.jsonl").write_text('{"id": "2", "text": "b", "year": 2002}')
    (tmp_path / "script").write_text(f"year:2000.. --count\nload {tmp_path}/*.jsonl\n#1 --count")
    assert cli(corpus, "shell", tmp_path / "script")[1].splitlines()[::2] == ["1", "2"]


def test_paging(script):
    status, out, err = script("weather", "more", "more 100", "more")
    assert "Hits 11 to 20 of 25." in out and "Hits 21 to 25 of 25." in out and out.count("«weather»") == 25
    assert status == 1 and "no more hits" in err


def test_a_script_stops_at_its_first_error(script):
    status, out, err = script("mice --count", "", "yaer:2015", "rats --count")
    assert (status, out) == (1, "2\n") and "try 'year'" in err and "line 3 of" in err
    assert script("mice --nonsense")[0] == 2
    assert script("exit", "yaer:2015")[0] == 0


def test_options_hold_for_one_command(script):
    assert script("mice --json --count", "mice --count")[1].endswith("}\n2\n")
    out = script("mice", "show 1", options=["--json"])[1]
    assert json.loads("[" + out.replace("}\n{", "},{") + "]")[1]["title"] == "Insulin resistance in mice"


def test_typed_cypher_only_reads(script, papers):
    documents = f"MATCH (d:{papers.store.schema.label('Document')})"
    status, out, err = script(documents, "RETURN count(d) AS n", f"{documents} DETACH DELETE d;")
    assert (status, out) == (1, " n\n30\n1 row.\n") and "--write" in err
    assert papers.search("*").count == 30
