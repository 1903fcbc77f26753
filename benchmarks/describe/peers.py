"""Other ways to a short query, on Snowball stems and their pairs.

Each yields (setting, length, hits on the unseen half). The benchmark keeps each peer's best setting.
"""

import re
import warnings
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas
import Stemmer
from benchmarks.describe.tasks import Data, f1
from imodels import FIGSClassifier
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer
from sklearn.feature_selection import chi2
from sklearn.tree import DecisionTreeClassifier
from wittgenstein import RIPPER

LENGTHS = (1, 2, 3, 5, 7, 10)
Answers = Iterator[tuple[str, int, np.ndarray]]

_stem = Stemmer.Stemmer("english").stemWords
warnings.filterwarnings("ignore", module="wittgenstein|imodels|sklearn")


def _terms(text: str) -> list[str]:
    words = re.findall(r"\w+", text.lower())
    stems = [
        None if word in ENGLISH_STOP_WORDS or word.isdigit() else stem
        for word, stem in zip(words, _stem(words), strict=True)
    ]
    return [*filter(None, stems), *(f"{one} {other}" for one, other in pairwise(stems) if one and other)]


class Features:
    def __init__(self, data: Data) -> None:
        texts = np.array(data.texts, object)
        vectoriser = CountVectorizer(analyzer=_terms, min_df=3)
        self.counts = vectoriser.fit_transform(texts[data.learning]).tocsc()
        self.seen = (self.counts > 0).astype(np.float32)
        self.unseen = (vectoriser.transform(texts[~data.learning]).tocsc() > 0).astype(np.float32)

    def best(self, members: np.ndarray, count: int) -> np.ndarray:
        return np.argsort(-np.nan_to_num(chi2(self.seen, members)[0]), kind="stable")[:count]

    def frames(self, members: np.ndarray, count: int) -> list[pandas.DataFrame]:
        columns = self.best(members, count)
        names = [f"t{column}" for column in columns]
        return [
            pandas.DataFrame(half[:, columns].toarray() > 0, columns=names)
            for half in (self.seen, self.unseen)
        ]


def c_tf_idf(features: Features, members: np.ndarray) -> Answers:
    """The top words, ORed; of up to `length` of them, as many as fit the learning half best."""
    inside, everywhere = (
        np.asarray(rows.sum(axis=0)).ravel() for rows in (features.counts[members], features.counts)
    )
    for setting, weights in {
        "plain": inside * np.log1p(everywhere.sum() / 2 / everywhere),
        "damped": np.sqrt(inside) * np.log1p(everywhere.sum() / 2 / everywhere),
        "class-sized": inside * np.log1p(inside.sum() / 100 / everywhere),
    }.items():
        top = np.argsort(-weights)[: max(LENGTHS)]
        seen, unseen = (
            half[:, top].toarray().cumsum(axis=1) > 0 for half in (features.seen, features.unseen)
        )
        fits = [f1(seen[:, count], members) for count in range(len(top))]
        yield from ((setting, length, unseen[:, np.argmax(fits[:length])]) for length in LENGTHS)


def _thresholded(seen: np.ndarray, unseen: np.ndarray, members: np.ndarray) -> np.ndarray:
    """The leaves that give the best F1 on the learning half, which is kinder than a cut at one half."""
    return unseen >= max(np.unique(seen), key=lambda cut: f1(seen >= cut, members))


def decision_tree(features: Features, members: np.ndarray) -> Answers:
    columns = features.best(members, 2000)
    seen, unseen = features.seen[:, columns], features.unseen[:, columns].tocsr()
    for criterion, weight in (("gini", 1), ("gini", 3), ("entropy", 1)):
        for length in LENGTHS:
            tree = DecisionTreeClassifier(
                criterion=criterion,
                max_leaf_nodes=length + 1,
                min_samples_leaf=2,
                class_weight={True: weight, False: 1},
                random_state=0,
            )
            tree.fit(seen, members)
            scores = (tree.predict_proba(half)[:, 1] for half in (seen.tocsr(), unseen))
            yield f"{criterion}, weight {weight}", length, _thresholded(*scores, members)


def figs(features: Features, members: np.ndarray) -> Answers:
    seen, unseen = (frame.to_numpy(np.float32) for frame in features.frames(members, 100))
    for length in (2, 5, 10):
        model = FIGSClassifier(max_rules=length, random_state=0).fit(seen, members)
        yield (
            "100 terms",
            length,
            _thresholded(model.predict_proba(seen)[:, 1], model.predict_proba(unseen)[:, 1], members),
        )


def fit_ripper(seen: pandas.DataFrame, members: np.ndarray, **settings) -> RIPPER:
    model = RIPPER(random_state=0, **settings)
    model.fit(seen, members, pos_class=True)
    return model


def ripper(features: Features, members: np.ndarray) -> Answers:
    """Its first rules, as far as they fit into each length."""
    for count, settings in ((200, {}), (40, {"max_rule_conds": 3})):
        seen, unseen = features.frames(members, count)
        rules = fit_ripper(seen, members, max_total_conds=max(LENGTHS), **settings).ruleset_.rules
        for length in LENGTHS:
            hits, room = np.zeros(len(unseen), bool), length
            for rule in rules:
                if (room := room - len(rule.conds)) >= 0:
                    hits |= np.all([unseen[cond.feature] == cond.val for cond in rule.conds], axis=0)
            yield f"{count} terms", length, hits


PEERS = {"c-TF-IDF words": c_tf_idf, "RIPPER": ripper, "decision tree": decision_tree, "FIGS": figs}
