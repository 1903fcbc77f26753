import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askback.errors import Error, UsageError
from askback.language.neural import has_extra

TEXTS = {
    "tube": "In 2006, YouTube was purchased by Google for $1.65 billion.",
    "next": "YouTube bought Next New Networks in 2011.",
    "skype": "Microsoft's acquisition of Skype surprised the market. Skype bought GroupMe.",
    "slack": "The takeover of Slack by Salesforce was completed in July.",
    "denial": "Yahoo never bought Tumblr's rival Medium. Verizon acquired Yahoo.",
    "date": "Albert Einstein was born on 14 March 1879.",
    "place": "Albert Einstein was born in Germany.",
    "family": "Albert Einstein was born in a Jewish family.",
    "staph": "Methicillin-resistant Staphylococcus aureus (MRSA) spreads in hospitals.",
    "wheat": "Farmers in Kenya grow coffee.",
    "tea": "Farmers in Kenya also grow tea.",
    "curie": "Marie Curie ~ Warsaw, 1867. She later moved to Paris.",
    "bohr": "Niels Bohr ~ Copenhagen, 1885. He later moved to Manchester.",
    "fermi": "Enrico Fermi ~ Rome, 1901. Enrico Fermi later worked in Chicago.",
}
STAGES = [
    "question analysis",
    "question classification",
    "query construction",
    "document retrieval",
    "sentence retrieval",
    "sentence annotation",
    "answer extraction",
    "answer validation",
]


@pytest.fixture(scope="module")
def news(module_corpus):
    corpus = module_corpus()
    corpus.load([{"id": id, "text": text} for id, text in TEXTS.items()])
    return corpus


@pytest.mark.parametrize(
    ("question", "answer", "document"),
    [
        ("Who bought YouTube?", "Google", "tube"),
        ("Who was YouTube acquired by?", "Google", "tube"),
        ("What did YouTube purchase?", "Next New Networks", "next"),
        ("Who bought Skype?", "Microsoft", "skype"),
        ("Who purchased Slack?", "Salesforce", "slack"),
        ("Who was the buyer of YouTube?", "Google", "tube"),
        ("How much did Google pay for YouTube?", "$1.65 billion", "tube"),
        ("In what country was Albert Einstein born?", "Germany", "place"),
        ("When was Albert Einstein born?", "14 March 1879", "date"),
        ("What does MRSA stand for?", "Methicillin-resistant Staphylococcus aureus", "staph"),
    ],
)
def test_answers_right_after_load(news, question, answer, document):
    found = news.ask(question, neural=False)
    assert (found.answer, found.document) == (answer, document)
    assert answer in found.sentence and found.sentence in TEXTS[document]
    assert 0 < found.confidence <= 1 and found.sentences[0].document == document


@pytest.mark.parametrize("question", ["Who painted the Mona Lisa?", "Who bought Instagram?", "Why?"])
def test_says_when_there_is_no_answer(news, cli, question):
    found = news.ask(question, neural=False)
    assert (found.answer, found.sentence, found.document) == (None, None, None)
    assert cli(news, "ask", question, "--no-neural")[1].startswith("The corpus has no answer.")


def test_a_list_comes_from_sentences_without_a_graph(news):
    found = news.ask("Which crops do farmers in Kenya grow?", neural=False)
    assert {(item.answer, item.evidence[0].document) for item in found.items} == {
        ("coffee", "wheat"),
        ("tea", "tea"),
    }


def test_within_and_least_confidence(news):
    assert news.ask("When was Albert Einstein born?", within=["tube"], neural=False).answer is None
    assert news.ask("Who bought YouTube?", confidence=1, neural=False).answer is None


def test_explain_shows_stages_whose_cypher_runs_and_nothing_is_written(news, cli):
    before = news.store.state()
    status, out, _ = cli(news, "ask", "Who bought YouTube?", "--explain", "--no-neural", "--json")
    stages = {stage["name"]: stage for stage in json.loads(out)["stages"]}
    assert status == 0 and list(stages) == STAGES
    assert "roles: buy(agent ?, patient YouTube)" in stages["question analysis"]["lines"]
    assert news.cypher(stages["answer validation"]["cypher"])[0]["hits"]
    assert "Answer validation" in cli(news, "ask", "Who bought YouTube?", "--explain", "--no-neural")[1]
    assert news.store.state() == before


PIECES = "who what how many papers mention which cause that by of is the YouTube bought or and \" \\ ( * ? : $x ' β 猫"


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=7))
def test_any_words_stay_text(news, words):
    found = news.ask(
        " ".join([*words, "Google"][::-1] if len(words) % 2 else [*words, "Google"]), neural=False
    )
    assert found.answer is None or found.count is not None or found.answer in TEXTS[found.document]


@pytest.mark.parametrize("question", ["", " ?", "word " * 300, None])
def test_refuses_what_is_no_question(news, question):
    with pytest.raises(UsageError, match="the question has"):
        news.ask(question)


def test_patterns_are_learned_from_pairs(news, cli, tmp_path):
    pairs = tmp_path / "pairs.csv"
    pairs.write_text(
        "question,answer\nWhere did Marie Curie come from?,Warsaw\nWhere did Niels Bohr come from?,Copenhagen\n"
    )
    question = "Where did Enrico Fermi come from?"
    before = news.ask(question, neural=False, confidence=0)
    assert "X ~ Y ," in cli(news, "ask", "--learn", pairs, "--save")[1]
    after = news.ask(question, neural=False, explain=True)
    assert after.answer == "Rome" and after.confidence > before.confidence
    assert "Rome; by pattern X ~ Y" in after.stages[-2].lines[0]
    news.learn_questions(forget=True)
    assert news.ask(question, neural=False, confidence=0) == before


def test_classes_are_learned_from_a_file(news, tmp_path):
    file = tmp_path / "questions.label"
    file.write_text("HUM:gr Who bought Skype ?\nHUM:gr Who bought Slack ?\nNUM:date When was it sold ?\n")
    assert news.learn_questions(evaluate=file).accuracy == {
        "coarse": 1,
        "fine": pytest.approx(1 / 3, abs=1e-3),
    }
    assert news.learn_questions(file, evaluate=file, save=True).accuracy["fine"] == 1
    assert news.ask("Who bought YouTube?", neural=False).kind == "HUM:gr"
    with pytest.raises(UsageError, match="already keeps"):
        news.learn_questions(file, save=True)
    news.learn_questions(forget=True)
    assert news.ask("Who bought YouTube?", neural=False).kind == "HUM:ind"


@pytest.mark.parametrize("content", [None, "question\nWho?\n"])
def test_a_useless_file_is_named(news, tmp_path, content):
    file = tmp_path / "questions.csv"
    if content:
        file.write_text(content)
    with pytest.raises(Error, match=r"questions\.csv"):
        news.learn_questions(file)


@pytest.mark.skipif(not has_extra(), reason="the neural extra is not installed: pip install '.[neural]'")
def test_the_neural_reader(news):
    found = news.ask("Who bought YouTube?")
    assert (found.answer, found.document, found.sentence) == ("Google", "tube", TEXTS["tube"])
    assert found.method == "neural"
    assert news.ask("Who bought Instagram?").answer is None
