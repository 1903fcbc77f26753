"""Learning relations from gold documents, and scoring against them. The entities are given."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from askback.errors import UsageError
from askback.language.entities.hierarchy import Hierarchy
from askback.language.entities.mention import Mention
from askback.language.relations.examples import Example, signatures
from askback.language.relations.extractor import Extractor
from askback.language.relations.tree import Tree
from askback.problems.entities.gold import Score
from askback.problems.entities.texts import parses
from askback.problems.wording import listed
from askback.progress import progress
from askback.records import Annotated

_Fact = tuple[str, str, str]  # document, subject, object


def parsed_examples(documents: Sequence[Annotated], model: str, file: object) -> list[tuple[str, Example]]:
    """One for each piece of a document, with that document's id. A composite is a mention of each entity."""
    if not any(document.relations for document in documents):
        raise UsageError(
            f"{file} marks entities, but no relations",
            "in PubTator, give each a line of document, predicate, subject's id and object's id, between tabs",
        )
    examples = []
    with progress("Parsing the gold", len(documents)) as advance:
        for document, pieces in parses(documents, model):
            for shift, text, doc in pieces:
                mentions = [
                    Mention(
                        start - shift,
                        end - shift,
                        document.text[start:end],
                        kind,
                        entity,
                        document.text[start:end],
                        1.0,
                    )
                    for start, end, kind, entities in sorted(document.mentions)
                    for entity in entities
                    if shift <= start and end <= shift + len(text)
                ]
                examples.append((document.id, Example(Tree(doc), mentions, document.relations)))
            advance(1)
    return examples


def trained(examples: Sequence[tuple[str, Example]], hierarchy: Hierarchy, notes: list[str]) -> Extractor:
    from askback.language.relations.learning import LEAST_EXAMPLES, learn

    models = learn([example for _, example in examples], hierarchy)
    marked = {relation.predicate for _, example in examples for relation in example.relations}
    if unlearned := sorted(marked - {model.predicate for model in models}):
        cause = f"too few examples to learn {listed(unlearned)}"
        need = f"a relation needs {LEAST_EXAMPLES} pairs of mentioned entities that have it, and as many that do not"
        if not models:
            raise UsageError(cause, need)
        notes.append(f"{cause}: {need}")
    return Extractor(models, hierarchy)


def relation_scores(
    documents: Sequence[Annotated], examples: Sequence[tuple[str, Example]], extractor: Extractor
) -> list[Score]:
    """For each of the gold's predicates: what was learned, and three ways that need no learning."""
    extracted = [extractor.extract(example.tree.doc, example.mentions) for _, example in examples]
    stated = [Extractor().extract(example.tree.doc, example.mentions) for _, example in examples]
    scores = []
    for predicate, kinds in signatures([example for _, example in examples]):
        found: dict[str, set[_Fact]] = defaultdict(set)
        for (id, example), learned, said in zip(examples, extracted, stated, strict=True):
            nearness = _nearness(example, kinds)
            found["learned"] |= {
                (id, r.subject, r.object) for r in learned if r.predicate == predicate and not r.negated
            }
            linked = {
                frozenset((r.subject, r.object)) for r in said if r.source != "cooccurrence" and not r.negated
            }
            found["stated, by any verb"] |= {(id, *pair) for pair in nearness if frozenset(pair) in linked}
            found["in one sentence"] |= {(id, *pair) for pair, together in nearness.items() if together}
            found["in one document"] |= {(id, *pair) for pair in nearness}
        if all(model.predicate != predicate for model in extractor.models):
            del found["learned"]
        gold = {
            (d.id, r.subject, r.object) for d in documents for r in d.relations if r.predicate == predicate
        }
        scores += [Score.of(predicate, measure, facts, gold) for measure, facts in found.items()]
    return scores


def _nearness(example: Example, kinds: Sequence[Sequence[str]]) -> dict[tuple[str, str], bool]:
    """Each pair of entities of these kinds, and whether the two share a sentence."""
    sentences: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for mention in example.mentions:
        sentences[mention.kind.lower()][mention.entity].add(example.tree.sentence_at(mention.start))
    return {
        (subject, object): not sentences[first][subject].isdisjoint(sentences[second][object])
        for first, second in kinds
        for subject, object in product(sentences[first], sentences[second])
        if subject != object
    }
