"""Teach the chunker of `keywords` to mark noun phrases as spaCy's English model does.

python scripts/train_phrases.py [--cache FILE]

It writes engine/askback/language/keyphrases/data/*.tsv, and prints the agreement on texts that were held out.
"""

import argparse
import gzip
import json
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from askback.language.keyphrases import chunker
from askback.language.languages import stop_words
from askback.language.parsing import load_model

DATA = Path(__file__).parents[2] / "shared/data"
TABLES = Path(chunker.__file__).parent / "data"
SOURCES = ("summaries/scitldr", "bio/bc5cdr", "bio/ncbi-disease", "qa/squad1", "qa/squad2")
CREDIT = """\
# Written by scripts/train_phrases.py, from texts that spaCy's en_core_web_sm (MIT) labelled: SciTLDR's training
# split (Cachola, Lo, Cohan and Weld 2020; Apache 2.0), the abstracts of BC5CDR and NCBI Disease (public domain),
# and SQuAD's paragraphs, by Wikipedia's authors (CC BY-SA 4.0).
# This file is under CC BY-SA 4.0: https://creativecommons.org/licenses/by-sa/4.0/
"""
TAGS = {
    "NN": "N",
    "NNP": "N",
    "NNS": "S",
    "NNPS": "S",
    "JJ": "J",
    "JJR": "C",
    "JJS": "C",
    "VB": "V",
    "VBP": "V",
}
TAGS |= {"VBZ": "Z", "VBD": "D", "VBN": "P", "VBG": "G", "RB": "R", "CD": "0"}
STOP_WORDS = stop_words("en")

# A token, its tag, and whether it is inside a noun phrase.
Tagged = list[tuple[str, str, bool]]


def texts() -> list[str]:
    found = {}
    for source in SOURCES:
        with gzip.open(DATA / source / "docs.jsonl.gz", "rt", encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                if row.get("split") != "test":
                    title = "" if source.startswith("qa/") else row["title"].rstrip(".") + ".\n"
                    found[title + (row.get("text") or row["abstract"])] = None
    return list(found)


def tagged(texts: list[str]) -> list[Tagged]:
    result = []
    for doc in tqdm(load_model().pipe(texts, disable=["ner", "lemmatizer"], batch_size=16), total=len(texts)):
        result.append([])
        for token in chunker.TOKEN.finditer(doc.text):
            parts = doc.char_span(*token.span(), alignment_mode="expand") or doc[:1]
            last = parts[-2] if len(parts) > 1 and parts[-1].tag_ == "POS" else parts[-1]
            modifies = any(
                part.dep_ in ("amod", "compound", "nmod") and part.head.i > last.i for part in parts
            )
            tag = TAGS.get(last.tag_, "O")
            result[-1].append((token[0], tag, tag in "NSJ" or modifies))
    return result


def learn_lexicon(documents: list[Tagged]) -> dict[str, str]:
    """Stop words and marks are classes of their own. Endings are learned from the rare words."""
    uses = Counter(token.lower() for document in documents for token, _, _ in document)
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        for token, tag, _ in document:
            word, *endings = chunker.spellings(token)
            for key in [word] * (uses[word] >= 3 and not word.isdigit()) + endings * (uses[word] < 6):
                tags[key][tag] += 1
    lexicon = {}
    for key, counts in tags.items():
        if key in STOP_WORDS or (len(key) == 1 and not key.isalnum()):
            lexicon[key] = "." if key == "\n" else key if counts.total() > 300 else "o"
        elif " " not in key or counts.total() >= 8:
            lexicon[key] = "".join(tag for tag, n in counts.most_common(2) if n >= 0.15 * counts.total())
    return {key: name for key, name in lexicon.items() if key not in "\n|"}


def examples(
    documents: list[Tagged], lexicon: dict[str, str]
) -> tuple[list[tuple[str, ...]], dict[str, list]]:
    rows, answers = [], defaultdict(list)
    for document in documents:
        classes = [
            *chunker.MARGIN,
            *(chunker.class_of(token, lexicon) for token, _, _ in document),
            *chunker.MARGIN,
        ]
        for place, (token, tag, inside) in enumerate(document):
            if token[0].isalnum() and token.lower() not in STOP_WORDS:
                rows.append(chunker.features(token.lower(), classes[place : place + 5]))
                answers["inside"].append(inside)
                answers["noun"].append(tag in "NS")
    return rows, answers


def write(name: str, table: dict[str, object]) -> None:
    lines = (f"{key}\t{value}\n" for key, value in sorted(table.items()))
    (TABLES / f"{name}.tsv").write_text(CREDIT + "".join(lines), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, help="keeps spaCy's labels between runs")
    cache = parser.parse_args().cache
    documents = json.loads(cache.read_text()) if cache and cache.exists() else tagged(texts())
    if cache:
        cache.write_text(json.dumps(documents))
    held_out, learning = documents[::20], [each for place, each in enumerate(documents) if place % 20]

    lexicon = learn_lexicon(learning)
    members = defaultdict(list)
    for key, name in sorted(lexicon.items()):
        members[name].append(key)
    write("classes", {name: "|".join(keys) for name, keys in members.items()})

    # A word is often new, or new in its use. Classes from the other half of the texts show the models that.
    rows, answers = examples(learning[::2], learn_lexicon(learning[1::2]))
    more_rows, more_answers = examples(learning[1::2], learn_lexicon(learning[::2]))
    vectorizer = CountVectorizer(analyzer=list, min_df=5, dtype=np.float32)
    matrix = vectorizer.fit_transform(rows + more_rows)
    test_rows, test_answers = examples(held_out, lexicon)
    for name in answers:
        model = LogisticRegression(
            C=0.3, l1_ratio=1, solver="liblinear", fit_intercept=False, tol=1e-3, random_state=0
        )
        model.fit(matrix, answers[name] + more_answers[name])
        weights = zip(vectorizer.get_feature_names_out(), model.coef_[0].round(2), strict=True)
        write(name, {feature: f"{weight:g}" for feature, weight in weights if abs(weight) >= 0.05})
        print(f"{name}: {model.score(vectorizer.transform(test_rows), test_answers[name]):.1%} agree")


if __name__ == "__main__":
    main()
