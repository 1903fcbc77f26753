import json

import pytest
from tests.problems.conftest import EXAMPLES

import askback
from askback.problem import Call
from askback.problems.notation import row_of, split
from askback.serialise import to_json

R = "id:1 OR id:2 OR id:11"
TABLE = {
    f"𝔻 | {R} | 𝐗 | err₁ | R": "describe",
    f"D | {R} | cluster labels | err_2 | R": "describe",
    "𝕊 | ∅ | 𝐟 | e | {𝕊×[0,1]}": "entities",
    f"D | {R} | L | sim | ∅": "summarize",
    f"D | {R} | K | sim | -": "keywords",
    f"D | {R} | 𝔻^𝔻 | sim | ∅": "relations",
    rf"\mathbb{{D}} | {R} | \mathbf{{D}} | sim | R": "similar",
    f"p = D | {R} | G | sim | none": "parse",
}


@pytest.mark.parametrize(("problem", "command"), TABLE.items())
def test_each_row_gives_its_command_s_result(demo, cli, problem, command):
    expected = to_json(getattr(demo, command)(subset=R if R in problem else None))
    assert to_json(demo.solve(problem)) == expected
    assert json.loads(cli(demo, "solve", problem, "--json")[1]) == json.loads(expected)


def test_clustering_is_scored_against_its_reference(demo, cli):
    problem = askback.Problem(demo, None, "C = {1,…,3}", "nmi", "topic")
    result = problem.solve(save=False)
    assert result == demo.cluster(k=3, save=False)
    assert problem.evaluate(result).scores == {"NMI": demo.evaluate(result, "topic").scores["NMI"]}
    printed = json.loads(cli(demo, "solve", "D | ∅ | C3 | NMI | topic", "--with", "no-save", "--json")[1])
    assert printed["evaluation"]["scores"] == problem.evaluate(result).scores and not demo.sets()


def test_the_places_become_options(demo):
    def call(text):
        return askback.Problem.parse(demo, text).call()

    train, dev = EXAMPLES / "train.pubtator", EXAMPLES / "dev.pubtator"
    assert call("sleep | coffee | X_cover | err | R") == Call(
        "describe", "coffee", {"method": "cover", "within": "sleep"}
    )
    assert call("sleep | coffee | K_{5} | sim | ∅") == Call("keywords", "(sleep) AND (coffee)", {"limit": 5})
    assert call(f"D | {train} | f | e | {dev}") == Call("entities", None, {"learn": train, "evaluate": dev})
    assert split('D | {(B | T) * cells} "a|b" | X | e | R')[1] == '{(B | T) * cells} "a|b"'
    assert [row_of(name)[0].command for name in ("Dᴰ", "Named Entity Recognition", "summary")] == [
        "relations",
        "entities",
        "summarize",
    ]
    ids = (id for id in [1, 2])
    problem = askback.Problem(demo, ids, "query", "f1", "R")
    assert problem.evaluate().scores == {"f1": problem.solve().f1}


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        ("D | coffee | X", "five places"),
        ("D | R | X | err | R", "names none"),
        ("D | ∅ | D | sim | ∅", "needs a subset"),
        ("D | coffee | keywrods | sim | ∅", "try 'keywords'"),
        ("D | coffee | G_3 | sim | ∅", "no index"),
        ("D | coffee | K | NMI | ∅", "no measure of keywords"),
    ],
)
def test_refusals_say_why(demo, problem, message):
    with pytest.raises(askback.UsageError, match=message):
        demo.solve(problem)
