"""`relations`: apply, evaluate and learn relation extraction. `phases` has the call itself."""

from askback.language.relations.extractor import Extractor
from askback.language.relations.relation import Relation
from askback.problems.relations.stored import extractor

__all__ = ["Extractor", "Relation", "extractor"]
