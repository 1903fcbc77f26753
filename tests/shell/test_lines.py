"""From typed text to entries and arguments. This needs no database."""

import pytest

from askback import UsageError
from askback.shell.arguments import arguments
from askback.shell.commands import call_of
from askback.shell.entries import entries, is_complete
from askback.shell.highlighting import highlighted


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Alzheimer's OR Crohn's --count", "search|--count|--|Alzheimer's OR Crohn's"),
        (
            'explain "heart attack" AND mice --against @known',
            'explain|--against=@known|--|"heart attack" AND mice',
        ),
        ("explain a --against b OR c --document 7", "explain|--against=b OR c|--document=7|--|a"),
        (
            'search --limit 3 "a --count b" c --save "my set"',
            'search|--limit=3|--save=my set|--|"a --count b" c',
        ),
        ("askback search 'a AND \"b c\"' --limit=2", 'search|--limit=2|--|a AND "b c"'),
        ("load AND stress", "search|--|load AND stress"),
        ("search info", "search|--|info"),
        ("match (point OR set)", "search|--|match (point OR set)"),
        ("return to work", "search|--|return to work"),
        ("compare #1 #2", "compare|--|#1|#2"),
        ("compare (a OR b) (c d)", "compare|--|(a OR b)|(c d)"),
        ("compare a OR b vs c d", "compare|--|a OR b|c d"),
        ("sets save mine #1 AND b --replace", "sets|save|--replace|--|mine|#1 AND b"),
        ('export a AND b "my hits.csv"', "export|--|a AND b|my hits.csv"),
        ("match (n) return n", "cypher|--|match (n) return n"),
        ("MATCH (n) SET n.a = 'x --write y'", "cypher|--|MATCH (n) SET n.a = 'x --write y'"),
        ("MATCH (n)--(m) DELETE n --write", "cypher|--write|--|MATCH (n)--(m) DELETE n"),
        ("explain --against a OR\nb\n1. c\n2. d", "explain|--against=a OR\nb|--|1. c\n2. d"),
        ("a --limit", "search|--limit"),
    ],
)
def test_arguments(line, expected):
    assert arguments(line, call_of(line)) == expected.split("|")


def test_two_queries_must_be_told_apart():
    with pytest.raises(UsageError, match="write vs"):
        arguments("compare a b c", call_of("compare a b c"))


@pytest.mark.parametrize(
    "text",
    [
        "(a OR",
        "a AND",
        '"heart',
        "a \\",
        "MATCH (n)",
        "CALL () { RETURN 1 AS n }",
        "1. a",
        "search --dialect ovid\na.ti.",
    ],
)
def test_what_goes_on(text):
    assert not is_complete(text)
    assert is_complete(f"{text}\n")


@pytest.mark.parametrize(
    "text",
    [
        "a",
        "Crohn's",
        "brand",
        "MATCH (n) RETURN n",
        "CALL db.labels()",
        "CREATE (n);",
        "help",
        "a --dialect ovid",
    ],
)
def test_what_runs_at_once(text):
    assert is_complete(text)


def test_a_script_is_cut_into_entries():
    script = "# a comment\n\na\nOR b\n#1 AND (c OR\nd)\nMATCH (n)\nRETURN n\nLIMIT 1\nexplain --dialect ovid\n1 a\n2 b\n\ne \\\nf"
    assert list(entries(script.split("\n"))) == [
        (3, "a\nOR b"),
        (5, "#1 AND (c OR\nd)"),
        (7, "MATCH (n)\nRETURN n\nLIMIT 1"),
        (10, "explain --dialect ovid\n1 a\n2 b"),
        (14, "e  f"),
    ]


def test_highlighting_keeps_the_text():
    line = 'explain title:"a b" or android\n#1 --against @known "open'
    fragments = highlighted(line)
    assert "".join(text for _, text in fragments) == line
    assert [(style.removeprefix("class:"), text.strip()) for style, text in fragments if style] == [
        ("command", "explain"),
        ("field", "title:"),
        ("phrase", '"a b"'),
        ("operator", "or"),
        ("reference", "#1"),
        ("option", "--against"),
        ("reference", "@known"),
        ("phrase", '"open'),
    ]
