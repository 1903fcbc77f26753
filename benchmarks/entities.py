"""Score entity recognition, and time the gazetteer beside spaCy's PhraseMatcher, with all of MeSH.

python benchmarks/entities.py [accuracy] [folds] [speed] [cost] [--rounds N]

accuracy  learns from each corpus's train split and scores on its dev split
folds     cross-validates within the train splits, which is what to tune on
speed     runs each matcher in a new process: imports, set-up and matching, in CPU time
cost      sets the recogniser and the extractor against the parser
"""

import multiprocessing
import time
from collections.abc import Sequence
from functools import partial

from common import DATA, parser_for, timed

from askback.formats import read_documents, read_vocabulary
from askback.formats.gold import read_gold
from askback.language.entities.mention import Concept, parted
from askback.records import Annotated, Record

CORPORA = ("bc5cdr", "ncbi-disease")
TARGETS = {"Chemical": 0.85, "Disease": 0.77}
SPEED_TARGET = 2.0
FOLDS = 3
cpu_timed = partial(timed, clock=time.process_time)


def mesh() -> list[Concept]:
    entries = read_vocabulary(DATA / "vocab/mesh-2024/descriptors.jsonl.gz").entries
    return [Concept(e.id, e.name, e.kind, e.synonyms, e.broader) for e in entries]


def gold(corpus: str, split: str) -> list[Annotated]:
    return read_gold(DATA / f"bio/{corpus}/{split}.pubtator.gz").documents


def abstracts(corpus: str) -> list[str]:
    records = read_documents(DATA / f"bio/{corpus}/docs.jsonl.gz")
    return [f"{record.title} {record.text}" for record in records if isinstance(record, Record)]


def folds_of(documents: list[Annotated]) -> list[tuple[list[Annotated], list[Annotated]]]:
    cuts = [len(documents) * fold // FOLDS for fold in range(FOLDS + 1)]
    return [
        (documents[: cuts[f]] + documents[cuts[f + 1] :], documents[cuts[f] : cuts[f + 1]])
        for f in range(FOLDS)
    ]


def accuracy(concepts: list[Concept], within_train: bool) -> bool:
    from dataclasses import replace

    from askback.language.entities.learning import learn
    from askback.language.entities.names import Vocabulary
    from askback.language.entities.recogniser import Recogniser
    from askback.problems.entities.evaluation import entity_scores

    vocabulary, met = Vocabulary(concepts, "lemma"), True
    for corpus in CORPORA:
        train = gold(corpus, "train")
        splits = folds_of(train) if within_train else [(train, gold(corpus, "dev"))]
        scored = [document for _, held in splits for document in held]
        lessons = [learn(vocabulary, learned) for learned, _ in splits]
        # NCBI's four kinds are all diseases, which is all that MeSH can say of them.
        as_diseases = [replace(d, mentions=[m._replace(kind="Disease") for m in d.mentions]) for d in scored]
        for method, taught in (
            ("no learning", [None] * len(splits)),
            ("learned names", [replace(each, tagger=None) for each in lessons]),
            ("learned names and tagger", lessons),
        ):
            readers = [Recogniser(vocabulary, each) for each in taught]
            found = [
                reader.find(parted(document.text, document.title_end))
                for reader, (_, held) in zip(readers, splits, strict=True)
                for document in held
            ]
            is_plain_ncbi = corpus == "ncbi-disease" and taught[0] is None
            for s in entity_scores(as_diseases if is_plain_ncbi else scored, found):
                print(
                    f"{corpus:13}{method:26}{s.name:17}{s.measure:7} P {s.precision:.3f}  R {s.recall:.3f}  F1 {s.f1:.3f}"
                )
                if taught is lessons and s.measure == "span":
                    met &= s.f1 >= TARGETS.get(s.name, 0)
    return met


def with_askback(concepts: list[Concept], texts: Sequence[str]) -> int:
    from askback.language.entities.names import Vocabulary
    from askback.language.entities.recogniser import Recogniser

    reader = Recogniser(Vocabulary(concepts, "lemma"))
    return sum(len(reader.find(text)) for text in texts)


def with_spacy(concepts: list[Concept], texts: Sequence[str]) -> int:
    """The quickest pipeline that spaCy's manual gives: the tokenizer alone."""
    import spacy
    from spacy.matcher import PhraseMatcher
    from spacy.util import filter_spans

    language = spacy.blank("en")
    matcher = PhraseMatcher(language.vocab, attr="LOWER")
    for concept in concepts:
        matcher.add(concept.id, list(language.tokenizer.pipe([concept.name, *concept.synonyms])))
    return sum(len(filter_spans(matcher(doc, as_spans=True))) for doc in language.tokenizer.pipe(texts))


def speed(concepts: list[Concept], rounds: int) -> bool:
    met = True
    for corpus in ("bc5cdr", "pubmed-mesh"):
        texts = abstracts(corpus)
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            runs = [
                [pool.apply(cpu_timed, (side, concepts, texts)) for side in (with_askback, with_spacy)]
                for _ in range(rounds)
            ]
        (ours, mentions), (theirs, matches) = map(min, zip(*runs, strict=True))
        print(
            f"{len(texts):,} abstracts: askback {ours:.1f} s for {mentions:,} mentions, "
            f"PhraseMatcher {theirs:.1f} s for {matches:,}: {theirs / ours:.1f} times as fast"
        )
        met &= theirs / ours >= SPEED_TARGET
    return met


def cost(concepts: list[Concept]) -> None:
    from askback.language.entities.learning import learn
    from askback.language.entities.names import Vocabulary
    from askback.language.entities.recogniser import Recogniser
    from askback.language.parsing import load_model
    from askback.language.relations.extractor import Extractor

    vocabulary, texts = Vocabulary(concepts, "lemma"), abstracts("pubmed-mesh")
    earlier, texts = texts[:2000], texts[2000:2300]
    model, extractor = load_model(), Extractor()
    parsing, docs = cpu_timed(lambda: list(model.pipe(texts, batch_size=8)))
    print(f"spaCy's pipeline: {1000 * parsing / len(texts):.1f} ms an abstract")
    for method, lessons in (("no learning", None), ("learned", learn(vocabulary, gold("bc5cdr", "train")))):
        reader = Recogniser(vocabulary, lessons, all_kinds=True)
        for text in earlier:  # as in the middle of a corpus
            reader.find(text)
        finding, found = cpu_timed(list, map(reader.find, texts))
        relating, _ = cpu_timed(list, map(extractor.extract, docs, found))
        print(f"{method}: entities {finding / parsing:.1%} and relations {relating / parsing:.1%} of that")


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("parts", nargs="*", default=["accuracy", "speed"])
    parser.add_argument("--rounds", type=int, default=3)
    arguments, concepts = parser.parse_args(), mesh()
    parts = {
        "accuracy": lambda: accuracy(concepts, within_train=False),
        "folds": lambda: accuracy(concepts, within_train=True),
        "speed": lambda: speed(concepts, arguments.rounds),
        "cost": lambda: cost(concepts),
    }
    if unknown := set(arguments.parts) - parts.keys():
        parser.error(f"there is no part named {unknown.pop()}")
    return int(False in [parts[part]() for part in arguments.parts])


if __name__ == "__main__":
    raise SystemExit(main())
