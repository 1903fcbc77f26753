"""`relations`: apply, evaluate and learn relation extraction."""

from askback.language.relations.extractor import Extractor
from askback.language.relations.relation import Relation
from askback.problems.relations.stored import extractor

__all__ = ["Extractor", "Relation", "extractor"]
