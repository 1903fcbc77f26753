import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from askback.shell.catalogue import Catalogue
from askback.shell.completion import ShellCompleter


@pytest.fixture(scope="module")
def complete(papers):
    catalogue = Catalogue(papers.store)
    catalogue.refresh()

    def completed(line):
        found = ShellCompleter(catalogue).get_completions(Document(line), CompleteEvent())
        return [line[: len(line) + each.start_position] + each.text for each in found]

    return completed


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("expl", "explain"),
        ("help tr", "help translate"),
        ("sets ren", "sets rename"),
        ("sets delete kn", "sets delete known"),
        ("mice --cou", "mice --count"),
        ("search a --dialect o", "search a --dialect ovid"),
        ("INS", "insulin"),
        ("mice AND (title:=ins", "mice AND (title:=insulin"),
        ('"insulin resistan', '"insulin resistance'),
        ("mice ye", "mice year:"),
        ("mice year:20", "mice year:2021"),
        ("explain mice --against @k", "explain mice --against @known"),
        ("tag:dia", 'tag:"Diabetes Mellitus"'),
        ('"a" labels:"heart d', '"a" labels:"Heart Diseases"'),
    ],
)
def test_completion(complete, line, first):
    assert complete(line)[0] == first


def test_files_complete(complete, tmp_path):
    (tmp_path / "known.txt").touch()
    assert complete(f"load {tmp_path}/kn") == [f"load {tmp_path}/known.txt"]
    assert complete(f"explain a --against {tmp_path}/kn") == [f"explain a --against {tmp_path}/known.txt"]


def test_any_half_typed_line_is_safe(complete):
    line = 'explain (tag:="a \\" b"/x,y OR @"c d" [e] \'f\n--against=g --db  - "h'
    for end in range(len(line) + 1):
        complete(line[:end])
        complete(line[end:])
