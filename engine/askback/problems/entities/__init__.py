"""`entities`: apply, evaluate and learn named entity recognition."""

from askback.language.entities.mention import Mention
from askback.language.entities.recogniser import Recogniser
from askback.problems.entities.phases import Phases, entities
from askback.problems.entities.results import Entities
from askback.problems.entities.stored import recogniser

__all__ = ["Entities", "Mention", "Phases", "Recogniser", "entities", "recogniser"]
