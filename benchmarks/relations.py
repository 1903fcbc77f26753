"""Score chemical-induces-disease relations on BC5CDR, given the gold's entities, beside co-occurrence.

python benchmarks/relations.py [--folds] [--no-mesh]

It learns from the train split and scores on dev. With --folds it stays within train, which is what to tune on.
"""

from common import parser_for
from entities import folds_of, gold, mesh

from askback.language.entities.hierarchy import Hierarchy
from askback.language.model_download import MODEL
from askback.problems.relations.gold import parsed_examples, relation_scores, trained

TARGET = 0.58


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--folds", action="store_true")
    parser.add_argument("--no-mesh", action="store_true", help="learn without MeSH's hierarchy")
    arguments = parser.parse_args()
    hierarchy = Hierarchy({} if arguments.no_mesh else {concept.id: concept.broader for concept in mesh()})
    train = gold("bc5cdr", "train")
    met = True
    for learned, held in folds_of(train) if arguments.folds else [(train, gold("bc5cdr", "dev"))]:
        extractor = trained(parsed_examples(learned, MODEL, "train"), hierarchy, [])
        for s in relation_scores(held, parsed_examples(held, MODEL, "dev"), extractor):
            print(f"{s.name} {s.measure:20} P {s.precision:.3f}  R {s.recall:.3f}  F1 {s.f1:.3f}")
            met &= s.measure != "learned" or s.f1 >= TARGET
    return int(not met)


if __name__ == "__main__":
    raise SystemExit(main())
