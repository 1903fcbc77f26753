"""Classes of questions, learned from examples: a linear SVM for the fine classes and one for the coarse."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from askback.language.questions.classes import class_by_rules, coarse
from askback.language.questions.lexicon import noun_class
from askback.language.questions.question import Question

_SMALLEST_WEIGHT = 0.005


@dataclass(frozen=True)
class Classifier:
    """`weights` has, for each feature, its weight for each class."""

    classes: list[str]
    weights: dict[str, dict[str, float]]

    @classmethod
    def trained(cls, questions: Sequence[Question], classes: Sequence[str]) -> "Classifier":
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.svm import LinearSVC

        vectorizer = DictVectorizer()
        matrix = vectorizer.fit_transform(map(_features, questions))
        matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
        weights: dict[str, dict[str, float]] = defaultdict(dict)
        for labels in (list(classes), [coarse(name) + ":" for name in classes]):
            if len(set(labels)) > 1:
                model = LinearSVC(C=0.25, fit_intercept=False, random_state=0, max_iter=3000)
                rows = model.fit(matrix, labels).coef_
                for name, row in zip(
                    model.classes_, rows if len(rows) > 1 else [-rows[0], rows[0]], strict=True
                ):
                    for column in (abs(row) >= _SMALLEST_WEIGHT).nonzero()[0]:
                        weights[vectorizer.feature_names_[column]][str(name)] = round(float(row[column]), 3)
        return cls(sorted(set(classes)), dict(weights))

    def classify(self, question: Question) -> str:
        scores: dict[str, float] = defaultdict(float)
        for feature, value in _features(question).items():
            for name, weight in self.weights.get(feature, {}).items():
                scores[name] += value * weight
        return max(self.classes, key=lambda name: scores[name] + scores[coarse(name) + ":"])


def _features(question: Question) -> dict[str, float]:
    doc, wh = question.doc, question.wh
    words = [token.lemma_.lower() for token in doc if not token.is_punct]
    ruled = class_by_rules(question)
    features = {f"noun {noun_class(token.text)}": 0.4 for token in doc if token.pos_ == "NOUN"}
    features |= {f"shape {token.shape_}": 0.3 for token in doc[1:]}
    features |= {f"pair {first} {second}": 0.5 for first, second in pairwise(["^", *words, "$"])}
    features |= {f"word {word}": 0.7 for word in words}
    verb = "" if question.verb is None else doc[question.verb].lemma_
    strong = [
        "always",
        f"wh {wh}",
        f"focus {'' if question.focus_token is None else doc[question.focus_token].lemma_.lower()}",
        f"rule {ruled}",
        f"coarse rule {coarse(ruled)}",
        f"focus class {wh} {noun_class(question.focus)}",
    ]
    weak = [f"verb {wh} {verb}", f"ending {question.focus[-3:]}", "tags " + " ".join(t.tag_ for t in doc[:4])]
    return features | dict.fromkeys(strong, 0.8) | dict.fromkeys(weak, 0.5)
