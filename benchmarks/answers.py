"""Score and time `ask`.

python benchmarks/answers.py PART... [--db DB] [--tuning] [--sample N] [--cache FOLDER]

classes   Li and Roth's classes: by rules, and trained on the training split
squad1    answer F1 with all paragraphs as the corpus, without the extra
neural1   the same with the extra
neural2   squad2 with the extra: how often answers are right, by the least confidence
trecqa    MAP of the sentences in the order that an answer gives them
lists     list answers over BC5CDR's gold relations
speed     a median answer beside parsing its five best abstracts; --db must hold pubmed-bacteria

Every third of SQuAD's articles is held out, and only those are scored. --tuning takes the others, and the
training splits, instead. --sample draws questions with a fixed seed. --cache keeps the networks' outputs.
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from common import DATA, interval, loaded, parser_for, rows

import askback
from askback.language.parsing import load_model
from askback.language.questions.extraction import answer_words, by_evidence, choices, overlap, pooled, scored
from askback.language.questions.network import network
from askback.language.questions.patterns import answer_patterns
from askback.language.questions.question import Question
from askback.language.questions.sentences import Sentence, Source
from askback.problems.answer import from_reader
from askback.problems.answer.asking import LEAST_NEURAL_CONFIDENCE, need_of
from askback.problems.answer.from_text import CANDIDATES
from askback.problems.answer.retrieval import ranked, skimmed
from askback.problems.rank import retrieve

BACTERIA_QUESTIONS = """\
What causes Lyme disease?
Which bacterium causes cholera?
Which gene confers methicillin resistance in Staphylococcus aureus?
What is the optimal growth temperature of Listeria monocytogenes?
Where was Vibrio parahaemolyticus isolated from?
How many isolates of Klebsiella pneumoniae produced carbapenemase?
What does MRSA stand for?
Which antibiotics inhibit Pseudomonas aeruginosa?
When was Helicobacter pylori discovered?
What percentage of Escherichia coli isolates were resistant to ampicillin?
How is Salmonella transmitted?
Why are biofilms resistant to antibiotics?
What is quorum sensing?
Which toxins does Clostridium difficile produce?
Who is at risk of Acinetobacter baumannii infection?
What enzyme degrades penicillin?
In which country was NDM-1 first reported?
What regulates sporulation in Bacillus subtilis?
How long does tuberculosis treatment last?
Which vaccine protects against Streptococcus pneumoniae?""".splitlines()


def article(id: str) -> str:
    return id.rpartition("-")[0]


def squad(name: str, tuning: bool, sample: int | None = None) -> list[dict]:
    held_out = sorted({article(row["id"]) for row in rows("qa/squad1/docs")})[2::3]
    asked = [row for row in rows(f"qa/{name}/questions") if (article(row["doc"]) in held_out) != tuning]
    return random.Random(0).sample(asked, len(asked))[:sample] if sample else asked


def answer_f1(answer: str | None, golds: Sequence[str]) -> float:
    return max((overlap(answer_words(answer or ""), answer_words(gold)) for gold in golds), default=0.0)


def classes(options: argparse.Namespace) -> bool:
    asked = rows("qa/trec-question-classes/docs")
    train, test = ([row for row in asked if row["split"] == split] for split in ("train", "test"))
    if options.tuning:
        train, test = train[:-1000], train[-1000:]
    with tempfile.TemporaryDirectory() as folder, loaded(options.db, [{"text": "empty"}]) as corpus:
        files = Path(folder, "train.jsonl"), Path(folder, "test.jsonl")
        for file, part in zip(files, (train, test), strict=True):
            file.write_text("\n".join(map(json.dumps, part)))
        print("classes by rules:", corpus.learn_questions(evaluate=files[1]).accuracy)
        print("classes trained: ", trained := corpus.learn_questions(files[0], evaluate=files[1]).accuracy)
    return trained["coarse"] >= 0.92 and trained["fine"] >= 0.86


def squad1(options: argparse.Namespace, neural: bool = False) -> bool:
    asked = squad("squad1", options.tuning, options.sample)
    with loaded(options.db, "qa/squad1") as corpus:
        answers = [corpus.ask(row["question"], neural=neural) for row in asked]
    scores = [answer_f1(found.answer, row["answers"]) for found, row in zip(answers, asked, strict=True)]
    answered = statistics.fmean(found.answer is not None for found in answers)
    print(
        f"squad1 {'with' if neural else 'without'} the extra: F1 {interval(scores)}; {answered:.1%} answered"
    )
    for low in (0, 0.25, 0.5, 0.75):
        if band := [
            f1 for f1, found in zip(scores, answers, strict=True) if low < found.confidence <= low + 0.25
        ]:
            print(f"  confidence {low:.2f} to {low + 0.25:.2f}: F1 {interval(band)}")
    return statistics.fmean(scores) >= (0.78 if neural else 0.40)


def neural1(options: argparse.Namespace) -> bool:
    return squad1(options, neural=True)


def neural2(options: argparse.Namespace) -> bool:
    """Right is an exact match with a gold answer. Any answer to an unanswerable question is wrong."""
    asked = squad("squad2", options.tuning, options.sample)
    with loaded(options.db, "qa/squad2") as corpus:
        answers = [(corpus.ask(row["question"], neural=True), row["answers"]) for row in asked]
    met = False
    half = statistics.median_low(found.confidence if found.answer else 0 for found, gold in answers if gold)
    for least in sorted({LEAST_NEURAL_CONFIDENCE, 0.3, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, half}):
        given = [
            (found.answer, gold) for found, gold in answers if found.answer and found.confidence >= least
        ]
        scores = [answer_f1(*pair) for pair in given] or [0.0]
        right = [answer_words(a) in map(answer_words, gold) for a, gold in given] or [False]
        answered = [bool(found.answer) and found.confidence >= least for found, gold in answers if gold]
        print(
            f"squad2 at {least:.3f}: exact {interval(right)}, F1 {statistics.fmean(scores):.3f}; "
            f"answerable answered {interval(answered)}"
        )
        met |= least == half and statistics.fmean(right) >= 0.85 and statistics.fmean(answered) >= 0.5
    return met


def trecqa(options: argparse.Namespace) -> bool:
    """The set hides numbers as <num>. Each sentence gets a stand-in, which says nothing of its relevance."""
    split = "train" if options.tuning else "test"
    numbers = random.Random(0)
    texts = {
        r["id"]: r["text"].replace("<num>", str(numbers.randrange(1001, 2000)))
        for r in rows("qa/trecqa/docs")
    }
    asked = [row for row in rows("qa/trecqa/questions") if row["split"] == split]
    used = sorted({id for row in asked for id in row["candidates"]})
    precisions = []
    with loaded(options.db, [{"id": id, "text": texts[id]} for id in used]) as corpus:
        for row in asked:
            need = need_of(corpus.store, Question(load_model()(row["question"].replace("<num>", "1000"))))
            hits = dict(retrieve(corpus.store, need.query, len(row["candidates"]), row["candidates"]))
            best = max(hits.values(), default=1.0)
            order = [*hits, *(id for id in row["candidates"] if id not in hits)]
            sources = [
                Source(id, "", texts[id], rank, hits.get(id, 0) / best) for rank, id in enumerate(order)
            ]
            found = ranked(need, skimmed(need, [Sentence(source, 0, source.text) for source in sources]))
            spans = scored(choices(need, found, answer_patterns(need.question, {})), network("spans"))
            final = dict.fromkeys([*by_evidence(spans, pooled(spans, CANDIDATES)), *found])
            places = [place for place, s in enumerate(final, 1) if s.source.id in row["relevant"]]
            precisions.append(statistics.fmean(count / place for count, place in enumerate(places, 1)))
    print(f"TrecQA {split}: MAP {interval(precisions)}")
    return statistics.fmean(precisions) >= 0.75


def lists(options: argparse.Namespace) -> bool:
    """The gold's relations become edges between MeSH's entities. The target is for questions by their names."""
    from entities import gold

    documents = gold("bc5cdr", "train" if options.tuning else "dev")
    edges = [
        [r.subject, r.predicate, r.object, d.id, d.text[: d.title_end]]
        for d in documents
        for r in d.relations
    ]
    written = defaultdict(list)
    for document in documents:
        for mention in (mention for mention in document.mentions if len(mention.entities) == 1):
            written[mention.entities[0]].append(document.text[mention.start : mention.end])
    met = True
    with loaded(options.db, [{"id": d.id, "text": d.text} for d in documents]) as corpus:
        corpus.vocabulary(DATA / "vocab/mesh-2024/descriptors.jsonl.gz")
        entity = corpus.store.schema.label("Entity")
        # MeSH's supplementary concepts are no descriptors, and go by the name that the texts give them.
        corpus.cypher(
            f"UNWIND $names AS row MERGE (e:{entity} {{id: row[0]}}) ON CREATE SET e.name = row[1], e.kind = row[2]",
            {
                "names": [
                    [e[i], statistics.mode(written[e[i]] or [e[i]]), kind]
                    for e in edges
                    for i, kind in ((0, "chemical"), (2, "disease"))
                ]
            },
            write=True,
        )
        corpus.cypher(
            f"UNWIND $edges AS edge MATCH (a:{entity} {{id: edge[0]}}), (b:{entity} {{id: edge[2]}}) "
            "CREATE (a)-[:RELATED {predicate: edge[1], confidence: 1.0, document: edge[3], evidence: [edge[4]]}]->(b)",
            {"edges": edges},
            write=True,
        )
        names = {
            row["id"]: row["name"]
            for row in corpus.cypher(f"MATCH (e:{entity}) RETURN e.id AS id, e.name AS name")
        }
        for naming in ("their entity's name", "the texts' commonest words"):
            scores = []
            for form, known, wanted in (
                ("Which chemicals cause {}?", 2, 0),
                ("What diseases are induced by {}?", 0, 2),
            ):
                for id in sorted({edge[known] for edge in edges}):
                    name = statistics.mode(written[id]) if "texts" in naming and written[id] else names[id]
                    found = [item.entity or "" for item in corpus.ask(form.format(name), neural=False).items]
                    scores.append(overlap(found, list({edge[wanted] for edge in edges if edge[known] == id})))
            print(f"lists, asked by {naming}: F1 {interval(scores)}")
            met &= "texts" in naming or statistics.fmean(scores) >= 0.9
    return met


def speed(options: argparse.Namespace) -> bool:
    """Each question is timed when it is first asked, in a process that has answered another."""
    model, asking, parsing = load_model(), [], []
    with askback.open(options.db) as corpus:
        corpus.ask("Which organisms produce lactic acid?", neural=False)
        for text in BACTERIA_QUESTIONS:
            start = time.perf_counter()
            corpus.ask(text, neural=False)
            asking.append(time.perf_counter() - start)
            ids = [
                id for id, _ in retrieve(corpus.store, need_of(corpus.store, Question(model(text))).query, 5)
            ]
            abstracts = [f"{document.title} {document.text}" for document in corpus.documents(ids)]
            start = time.perf_counter()
            list(model.pipe(abstracts))
            parsing.append(time.perf_counter() - start)
    ours, theirs = statistics.median(asking), statistics.median(parsing)
    print(f"median answer {1000 * ours:.0f} ms; parsing its five best abstracts {1000 * theirs:.0f} ms")
    return ours <= theirs


def main() -> int:
    parts = {part.__name__: part for part in (classes, squad1, neural1, neural2, trecqa, lists, speed)}
    parser = parser_for(__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--db")
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--sample", type=int)
    parser.add_argument("--cache")
    options = parser.parse_args()
    if options.cache:
        from joblib import Memory

        memory = Memory(options.cache, verbose=0)
        from_reader.read, from_reader.rerank = (
            memory.cache(from_reader.read),
            memory.cache(from_reader.rerank),
        )
    met = [parts[name](options) for name in options.parts]
    return int(not all(met))


if __name__ == "__main__":
    raise SystemExit(main())
