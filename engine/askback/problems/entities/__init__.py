"""`entities`: apply, evaluate and learn named entity recognition."""

from askback.language.entities.mention import Mention
from askback.language.entities.recogniser import Recogniser
from askback.problems.entities.stored import recogniser

__all__ = ["Mention", "Recogniser", "recogniser"]
