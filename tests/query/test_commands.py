import json
import subprocess
import sys

import pytest
from tests.query.papers import PAPERS

import askback
from askback.errors import UsageError
from askback.problems.translate import export_tree
from askback_grammar.tree import leaves


@pytest.fixture
def nowhere(tmp_path):
    yield askback.open(tmp_path / "askback.db")
    assert not list(tmp_path.iterdir())


def test_search_marks_what_matched(cli, papers):
    _, out, _ = cli(
        papers, "search", '"heart attack" OR (obese NEAR/2 resist*) OR (pump NOT (child AND rat))'
    )
    assert "3  «Heart attack»" in out and "«Heart attacks» in the mouse." in out
    assert "1  Insulin resistance in mice\n    «Obese» mice became «resistant» to insulin." in out
    assert "Children wore" in out and "infected hearts" in out
    assert out.endswith("4 documents.\n")


def test_a_snippet_is_cut_around_the_match(cli, corpus):
    corpus.load(
        [
            {"id": "1", "text": "filler " * 200 + "(β-Lactamase's) " + "rest " * 200},
            {"id": "2", "text": "的" * 900 + "胰岛素" + "的" * 900},
        ]
    )
    _, out, _ = cli(corpus, "search", "beta-lactamase OR 胰岛素")
    assert "…filler" in out and "(«β-Lactamase's»)" in out and "的«胰岛素»的" in out
    assert len(out) < 600


def test_search_shows_a_page_and_json_all(cli, papers):
    assert "25 documents; 15 more" in cli(papers, "search", "weather")[1]
    assert cli(papers, "search", "weather", "--count")[1] == "25\n"
    assert len(json.loads(cli(papers, "search", "weather", "--json")[1])["ids"]) == 25
    assert json.loads(cli(papers, "search", "weather", "--json", "--limit", 2)[1])["ids"] == ["10", "11"]
    assert len(papers.cypher(cli(papers, "search", "weather", "--cypher")[1])) == 25


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_strategy_comes_from_a_file(cli, papers, tmp_path, encoding):
    file = tmp_path / "strategy.txt"
    file.write_bytes("1. insulin\r\n2. “mouse” OR rat\r\n3. #1 AND #2\r\n".encode(encoding))
    assert cli(papers, "search", "--file", file, "--count")[1] == "2\n"
    assert [line.split()[:2] for line in cli(papers, "explain", "--file", file)[1].splitlines()[1:4]] == [
        ["1", "3"],
        ["2", "3"],
        ["3", "2"],
    ]


def test_quotes_lost_to_the_system_shell_are_noticed(cli, papers):
    assert cli(papers, "search", "insulin", "AND", "mice", "--count")[1] == "1\n"
    status, _, err = cli(papers, "search", "heart attack", "AND", "mice")
    assert status == 2 and "single quotes" in err


def test_explain_against_known_documents(papers):
    explained = papers.explain("insulin AND (mice OR rats OR zebra) AND NOT review", against="@known")
    insulin, animals, no_review = explained.tree.parts
    assert (insulin.hits, insulin.finds, insulin.loses, insulin.effect) == (3, ["1", "2"], ["4"], 1)
    assert (animals.loses, no_review.loses, no_review.parts[0].loses) == ([], ["2"], ["2"])
    assert (explained.known.found, explained.known.missed, explained.known.precision) == (
        ["1"],
        ["2", "4"],
        1,
    )
    assert explained.idle == ["rats", "zebra"]


def test_explain_one_document(cli, papers):
    query = "insulin AND (mice OR rats) AND NOT review AND year:2015.."
    assert papers.explain(query, document=1).document.reasons == [
        "insulin",
        "mice",
        "NOT review",
        "year:2015..",
    ]
    assert papers.explain(query, document=5).document.reasons == ["mice OR rats"]
    assert (
        "because it fails:\n  NOT review\n      A «review» of"
        in cli(papers, "explain", query, "--document", 2)[1]
    )
    assert "lacks 1 id: 99" in cli(papers, "explain", query, "--document", 99)[2]


def test_explain_names_typos_and_unknown_tags(cli, papers):
    status, out, err = cli(papers, "explain", 'wether OR pump OR tag:"Diabetes Melitus"')
    assert status == 0 and "'wether' may be a typo for 'weather'" in out and "'pump'" not in out
    assert "try 'Diabetes Mellitus'" in err


def test_explain_shows_a_pubmed_term_as_one_clause(papers):
    tree = papers.explain("insulin[tiab] OR mice [tw]", dialect="pubmed").tree
    assert [(part.text, part.hits) for part in tree.parts] == [("insulin[tiab]", 3), ("mice [tw]", 1)]


def test_translate_spells_out_real_forms(papers, nowhere):
    assert papers.translate("title:infect").text == "infect[ti] OR infects[ti] OR infected[ti]"
    assert nowhere.translate("title:infect").text == "infect[ti] OR infects[ti]"
    [words] = leaves(export_tree(papers.store, papers.search("infect").query))
    assert words.tokens[0].forms == ("infect", "infects", "infected")


def test_translate_spells_out_only_the_unusual_forms_that_a_phrase_has(corpus):
    corpus.load([{"id": 1, "text": "Infected and healthy."}, {"id": 2, "text": "Infecting the healthy."}])
    spellings = corpus.translate('title:"infect and healthy"').text.replace("[ti]", "").split(" OR ")
    assert '"infected and healthy"' in spellings
    assert not [each for each in spellings if "infecting" in each or "ands" in each]


def test_translate_needs_no_corpus(nowhere):
    assert (
        nowhere.translate("exp Asthma/ and child$.ti.", "ovid", "pubmed").text
        == '"Asthma"[mh] AND child*[ti]'
    )
    assert nowhere.translate("mice[ti]", "pubmed", "askback").text == "title:=mice"
    assert "queryNodes" in nowhere.translate("mice", to="cypher").text
    with pytest.raises(askback.QueryError, match="depends on what a corpus holds"):
        nowhere.translate("mice AND year:2015", to="cypher")


def test_translate_names_what_it_cannot_carry(papers):
    assert any("becomes AND" in note for note in papers.translate("insul* NEAR/2 mice").notes)
    with pytest.raises(askback.QueryError, match=r"(?s)at 1:10.*saved set"):
        papers.translate("mice AND @known")
    assert len(papers.cypher(papers.translate("insulin NOT @known", to="cypher").text)) == 1


def test_simplify(nowhere):
    assert (
        str(nowhere.simplify("(a AND mouse) OR (a AND rat) OR (Mice AND a)").query) == "a AND (mouse OR rat)"
    )
    assert str(nowhere.simplify("a AND (b OR c)", "dnf").query) == "(a AND b) OR (a AND c)"
    assert "contradicts" in nowhere.simplify("mouse AND b AND NOT mice").notes[0]


@pytest.mark.parametrize(
    ("first", "second", "relation"),
    [
        ("NOT (a OR b)", "NOT a AND NOT b", "equal"),
        ("mouse", "Mice", "equal"),
        ('title:"heart attack"', "heart", "narrower"),
        ("diabet*", "=diabetes OR diabeti*", "broader"),
        ("a BEFORE/1 b", "b NEAR/3 a", "narrower"),
        ("mous*", "mouse", "different"),
        ("journal:Gut", "journal:Cell", "different"),
    ],
)
def test_compare_in_logic(nowhere, first, second, relation):
    compared = nowhere.compare(first, second)
    assert (compared.in_logic, compared.in_corpus) == (relation, None)


def test_compare_gives_a_counter_example(cli, papers):
    compared = papers.compare("insulin", 'tag:"Diabetes Mellitus"')
    assert (compared.in_logic, compared.in_corpus) == ("different", "broader")
    assert (compared.first.only, compared.first.example.id, compared.second.example) == (["5"], "5", None)
    assert "Only A finds 1 document:\n  5  «Insulin» pumps" in cli(papers, "compare", "insulin", "@known")[1]


def test_info(cli, papers):
    info = papers.info()
    assert (info.documents, info.with_mentions, info.parsed) == (30, 0, 0)
    assert [(each.name, each.documents, each.values, each.low, each.high) for each in info.fields] == [
        ("labels", 3, 2, None, None),
        ("year", 5, 4, 2015, 2021),
    ]
    assert [(each.source, each.documents, each.tags) for each in info.tags] == [("labels", 3, 2)]
    assert "@known" in cli(papers, "info")[1]


def test_sets(cli, corpus):
    corpus.load(PAPERS)
    assert cli(corpus, "search", "insulin", "--save", "a", "--limit", 1)[2] == "Saved 3 documents as @a.\n"
    assert "--replace" in cli(corpus, "sets", "save", "a", "mice")[2]
    cli(corpus, "sets", "save", "b", "mice")
    assert cli(corpus, "sets", "rename", "@a", "my set")[1] == 'Renamed @a to @"my set".\n'
    cli(corpus, "sets", "delete", "b")
    assert json.loads(cli(corpus, "sets", "--json")[1]) == [{"name": "my set", "size": 3, "query": "insulin"}]


def test_cypher_writes_only_when_asked(cli, corpus):
    corpus.load(PAPERS[:1])
    documents = f"MATCH (d:{corpus.store.schema.label('Document')})"
    status, _, err = cli(corpus, "cypher", f"{documents} SET d.year = 1")
    assert status == 1 and "--write" in err
    assert cli(corpus, "cypher", f"{documents} RETURN d.year AS year")[1] == "year\n2015\n1 row.\n"
    cli(corpus, "cypher", f"{documents} SET d.year = 1", "--write")
    assert corpus.search("year:1").ids == ["1"]


@pytest.mark.parametrize(
    "command",
    [
        ["explain", "mice", "--against", "@known", "--document", "1"],
        ["translate", "mice"],
        ["simplify", "a a"],
        ["compare", "a", "mice"],
        ["info"],
    ],
)
def test_json_stands_alone(cli, papers, command):
    assert json.loads(cli(papers, *command, "--json")[1])


def imported_by(*arguments):
    script = "import sys; from askback.cli.app import run; run(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True
    )
    return set(done.stdout.splitlines()[-1].split())


def test_imports_stay_light(papers):
    assert not imported_by("--help") & {"neo4j", "numpy", "pyparsing", "prompt_toolkit"}
    searching = imported_by(
        "search", "mice", "--db", str(papers.store.connection), "--namespace", papers.store.namespace
    )
    assert "neo4j" in searching and not searching & {"numpy", "pandas", "sympy", "prompt_toolkit"}


@pytest.mark.parametrize("call", ["search", "rank", "frames"])
@pytest.mark.parametrize("limit", [2.5, "3", -1])
def test_a_limit_must_be_a_whole_number(papers, call, limit):
    with pytest.raises(UsageError, match="the limit cannot be"):
        getattr(papers, call)("insulin", limit=limit)
