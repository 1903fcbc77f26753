import pytest

from askback import QueryError
from askback_grammar.lexicon import quoted

TEXTS = {
    "il6": "IL-6 levels in mice",
    "il6r": "The IL-6R blockade in rats",
    "il7": "IL-7 and 6 others",
    "cpp": "Written in C++ and C#",
    "c": "Vitamin C for rats and mice",
    "hiv": "People with HIV/AIDS",
    "aid": "HIV aid groups",
    "dose": "Given 5 mg/kg daily",
    "weight": "kg, not mg",
    "attack": "Heart attacks recur",
    "apart": "Attack of the heart",
    "beta": "Extended β-lactamase",
    "spelled": "Beta-lactamases spread",
    "umlaut": "Sjögren's syndrome",
    "plain": "Sjogren syndrome",
    "chinese": "胰岛素抵抗",
}
SYNTAX = [
    "x' OR 1=1 //",
    'x" OR "y',
    "x\\",
    "x\\' RETURN 1",
    "x\\u0027 RETURN 2",
    "x\\\\u0027\\u005c RETURN 3",
    "x` }) DETACH DELETE d /*",
    "$p0 x ${p1}",
    "_words:x^2 ~3 [a TO b] /y/ && !z",
    "(?:x|y)+ \\Q \\E .{9}",
]


@pytest.fixture(scope="module")
def awkward(module_corpus):
    corpus = module_corpus()
    corpus.load([{"id": id, "text": text} for id, text in TEXTS.items()])
    return corpus


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("IL-6*", "il6 il6r"),
        ("IL-6", "il6"),
        ("C++", "cpp"),
        ("C#", "cpp"),
        ("C", "c"),
        ("=HIV/AIDS", "hiv"),
        ("HIV/AIDS", "hiv aid"),
        ('"mg/kg"', "dose"),
        ('"heart attack*"', "attack"),
        ("β-lactamase", "beta spelled"),
        ("Sjögren", "umlaut plain"),
        ("Sjogren", "umlaut plain"),
        ("NOT mice", " ".join(sorted(set(TEXTS) - {"il6", "c"}))),
        ("rats OR NOT mice", " ".join(sorted(set(TEXTS) - {"il6"}))),
        ("a*", "il7 cpp c hiv aid attack apart"),
        ("胰岛素", "chinese"),
        ('"and" "not"', ""),
        ('"not"', "weight"),
    ],
)
def test_awkward_terms(awkward, query, expected):
    assert set(awkward.search(query).ids) == set(expected.split())


@pytest.fixture(scope="module")
def hostile(module_corpus):
    corpus = module_corpus()
    rows = [
        {"id": text, "text": f"{text} n{n}", "remark": text, "labels": [text]}
        for n, text in enumerate(SYNTAX)
    ]
    corpus.load(rows)
    for text in SYNTAX:
        corpus.save_set(text, [text])
    return corpus


@pytest.mark.parametrize("text", SYNTAX)
def test_syntax_within_a_term_stays_text(hostile, text):
    phrase = f"{text} n{SYNTAX.index(text)}".replace("*", "").replace("?", "")
    terms = [quoted(phrase), *(prefix + quoted(text) for prefix in ("@", "tag:", "remark:", "id:"))]
    qualified = f"NOT tag:*/{quoted(text)}"
    padding = " ".join(f'NOT "w{number} y*"' for number in range(20))  # takes the plan for long queries
    for query in (*terms, " ".join([*terms, qualified]), " ".join([*terms, qualified, padding])):
        found = hostile.search(query)
        assert found.ids == [text], query
    for query in (" ".join([*terms, qualified]), " ".join([*terms, qualified, padding])):
        assert [row["id"] for row in hostile.cypher(hostile.search(query).cypher)] == [text]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("remarc:x", "try 'remark'"),
        ("@nowhere", "no set is named 'nowhere'"),
        ("tag:nowhere", "no tag is named 'nowhere'"),
        ('"--"', "no letter or digit"),
        ("remark:1..2", "holds no numbers or dates"),
        ("title:x NEAR/2 y", "same place"),
        ("1. x\n2. #1 AND remarc:x", "at 2:11"),
    ],
)
def test_errors_point_at_their_place(hostile, query, message):
    with pytest.raises(QueryError, match=message) as raised:
        hostile.search(query)
    assert "^" in str(raised.value)
