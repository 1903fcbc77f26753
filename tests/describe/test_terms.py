import random
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.describe.support import random_documents

from askback.language.inflections import lemma
from askback.problems.definition import Definition
from askback.problems.describe.fit.formula import AND, OR, join, negated
from askback.problems.describe.index.corpus_index import CorpusIndex
from askback.problems.describe.index.terms import Kind
from askback.problems.describe.options import Options
from askback.problems.describe.tasks import Tasks
from askback_grammar.tree import And, Concept, Not, Or, Range

VOCABULARY = "id,name,parent\nA,Animals,\nR,Rodents,A\nM,Mice,R\nT,Rats,R\nB,Birds,A\nP,Plants,\n"
POOL = "cell cells cellular of the t mice rats birds plants 2 1999 infect infected infection".split()


@pytest.fixture(scope="module")
def mixed(module_corpus, tmp_path_factory):
    rng = random.Random(4)
    documents = [
        {
            "id": str(row),
            "title": " ".join(rng.choices(POOL, k=rng.randrange(3))),
            "text": " ".join(rng.choices(POOL, k=rng.randrange(1, 9))),
            "year": rng.randrange(2000, 2008),
            "journal": rng.choice(["Gut", "GUT", "Gut Microbes", "Cell"]),
            "mesh": rng.sample(["Mice", "Rats", "Birds", "Plants", "Rodents"], rng.randrange(1, 3)),
        }
        for row in range(150)
    ]
    file = tmp_path_factory.mktemp("vocabulary") / "life.csv"
    file.write_text(VOCABULARY)
    corpus = module_corpus()
    corpus.load(documents)
    corpus.vocabulary(file)
    corpus.store.state()
    index = CorpusIndex.of(corpus.store)
    options = Options(using="words,phrases,entities,tags,fields")
    task = Tasks(index, options, np.arange(len(documents)), Definition()).task(np.ones(len(documents)))
    return corpus, index, task, {document["id"]: document for document in documents}


def holds(query, document):
    """The plain loop."""
    below = {"Animals": "Rodents Mice Rats Birds", "Rodents": "Mice Rats"}
    match query:
        case And(parts) | Or(parts):
            return (all if isinstance(query, And) else any)(holds(part, document) for part in parts)
        case Not(part):
            return not holds(part, document)
        case Range(field, low, high):
            return int(low or 0) <= document[field] <= int(high or 9999)
        case Concept(kind, name):
            said = (
                document["mesh"]
                if kind == "tag"
                else f"{document['title']} {document['text']}".title().split()
            )
            return any(concept in said for concept in [name, *below.get(name, "").split()])
    if query.field not in (None, "title"):
        return str(document[query.field]).lower() == query.text.lower()
    key = str if query.exact or "*" in query.text else lemma
    pattern = " ".join(map(key, query.text.split())).replace("*", r"\w*")
    zones = [document["title"]] if query.field else [document["title"], document["text"]]
    return any(re.search(rf"\b{pattern}\b", " ".join(map(key, zone.split()))) for zone in zones)


def as_query(formula, terms):
    if isinstance(formula, int):
        return Not(terms.query(formula >> 1)) if formula & 1 else terms.query(formula >> 1)
    return (And if formula[0] == AND else Or)(tuple(as_query(part, terms) for part in formula[1]))


@settings(max_examples=80)
@given(data=st.data())
def test_cypher_bitmaps_and_a_plain_loop_agree(mixed, data):
    corpus, index, task, documents = mixed
    by_kind = [np.flatnonzero((task.terms.kinds == kind) & (task.frequencies > 0)).tolist() for kind in Kind]
    term = st.one_of([st.sampled_from(terms) for terms in by_kind if terms]).map(lambda term: 2 * term)
    formula = data.draw(
        st.recursive(
            term,
            lambda part: (
                part.map(negated)
                | st.builds(join, st.sampled_from([AND, OR]), st.lists(part, min_size=2, max_size=3))
            ),
            max_leaves=6,
        )
    )
    query = as_query(formula, task.terms)
    by_loop = {id for id, document in documents.items() if holds(query, document)}
    assert set(corpus.search(str(query)).ids) == by_loop
    assert {index.ids[row] for row in np.flatnonzero(task.hits(formula))} == by_loop
    board = task.board_of(np.flatnonzero(task.frequencies))
    assert board.fit(board.in_columns(formula)).hits == len(by_loop)


def test_there_are_terms_of_every_kind_and_none_is_a_function_word_or_number(mixed):
    *_, task, _ = mixed
    present = np.flatnonzero(task.frequencies)
    assert set(task.terms.kinds[present]) >= set(range(Kind.FIELD + 1))
    texts = {str(task.terms.query(term)) for term in present}
    assert {"cell*", '"t cell"', '"cell 2"', "year:2003..", "tag:Animals", "entity:Rodents"} <= {
        text.replace("cells", "cell") for text in texts
    }
    assert not texts & {"of", "the", "2", "1999", "t", '"of the"', '"cell of"', '"cell 1999"'}
    assert not any(text.startswith(("id:", "mesh:")) for text in texts)


def test_tags_and_fields_must_be_asked_for(mixed):
    corpus, *_ = mixed
    ids = corpus.search("tag:Rodents AND year:2004..").ids
    assert not any(term.startswith(("tag:", "year:", "journal:")) for term in corpus.describe(ids).terms)
    assert sorted(corpus.describe(ids, using="tags,fields").terms) == ["tag:Rodents", "year:2004.."]
    assert "tag:Rodents" in corpus.describe(ids, goal="search").terms


def test_what_defined_a_subset_is_not_used_even_through_a_saved_set(mixed):
    corpus, *_ = mixed
    corpus.search("tag:Rodents AND year:2004..", save="late rodents")
    for subset in ("tag:Rodents AND year:2004..", '@"late rodents"'):
        for method in ("best", "cover"):
            terms = corpus.describe(subset, using="words,tags,fields", method=method).terms
            assert not any(re.match(r"year:|tag:=?(Animals|Rodents|Mice|Rats)", term) for term in terms)


def test_by_labels_every_value_without_its_field(mixed, cli):
    corpus, *_ = mixed
    labels = corpus.describe(by="Journal", using="words,fields", terms=3)
    assert {value.lower(): label.size for value, label in labels.items()} == {
        name: corpus.search(f'journal:"{name}"').count for name in ("gut", "gut microbes", "cell")
    }
    assert not any("journal:" in str(label.query) for label in labels.values())
    assert len(cli(corpus, "describe", "--by", "journal")[1].splitlines()) == 4


def test_terms_are_spelled_as_the_documents_spell_them(corpus):
    said = [
        "Some mice had Sjögren's",
        "Levels of IL-6 rose",
        "Studies of DNA",
        "Isolates of Escherichia coli grew",
    ]
    others = [
        "IL-2 and 6 more",
        "Escherichia alone",
        "Some coli grew alone",
        "Levels of some mice rose and grew",
        "Isolates in studies",
    ]
    corpus.load(
        {"id": f"{group}-{copy}", "text": f"{text} here{copy}x."}
        for group, text in enumerate([*said, *others])
        for copy in range(3)
    )
    found = [
        str(corpus.describe([f"{group}-{copy}" for copy in range(3)], ban="of").query) for group in range(4)
    ]
    assert found == ["Sjögren's", "IL-6", "DNA", '"Escherichia coli"']


def test_a_label_holds_no_two_forms_of_one_word(corpus):
    forms = ["connection", "connected", "connective"]
    documents = random_documents(90, seed=3)
    for row, document in enumerate(documents[:45]):
        document["text"] += f" {forms[row % 3]}"
    corpus.load(documents)
    assert corpus.describe([document["id"] for document in documents[:45]]).terms == ["connect*"]
    two_of_three = [document["id"] for row, document in enumerate(documents[:45]) if row % 3]
    assert sum(term.lstrip("=").startswith("connect") for term in corpus.describe(two_of_three).terms) == 1
