"""The prepositions that a frame keeps, in each language."""

from askback.language.languages import ENGLISH
from askback.language.words import fold

_LISTED = {
    "en": "about above across after against along among around as at before behind below beside between beyond by "
    "despite down during except following for from in including inside into like near of off on onto outside "
    "over past per since than through throughout to toward towards under unlike until up upon versus via "
    "with within without",
    "nl": "aan achter als bij binnen boven buiten door in langs met na naar naast om ondanks onder op over per rond "
    "sinds tegen tijdens tot tussen uit van vanaf vanuit vanwege via volgens voor zonder",
    "es": "a ante bajo como con contra de desde durante en entre hacia hasta mediante para por segun sin sobre tras",
    "it": "a attraverso come con contro da di dopo durante fra in per presso secondo senza sopra sotto su tra "
    "tramite verso",
}
PREPOSITIONS_OF = {code: frozenset(words.split()) for code, words in _LISTED.items()}
# "Pollution of the air" is "air pollution", and the air is polluted by what pollutes it.
GENITIVE = {"en": "of", "nl": "van", "es": "de", "it": "di"}
AGENTIVE = {"en": "by", "nl": "door", "es": "por", "it": "da"}

_ITALIAN_FUSED = {"de": "di", "a": "a", "da": "da", "ne": "in", "su": "su", "co": "con"}
_WITH_ARTICLE = {
    "es": {"del": "de", "al": "a"},
    "it": {"d": "di", "ad": "a"}
    | {
        start + article: preposition
        for start, preposition in _ITALIAN_FUSED.items()
        for article in ("l", "llo", "lla", "i", "gli", "lle", "ll")
    },
}


def plain_preposition(word: str, language: str) -> str:
    """Without its accent, and without the article of `del` or `nell'`."""
    if language == ENGLISH:
        return word
    folded = fold(word).rstrip("'")
    return _WITH_ARTICLE.get(language, {}).get(folded, folded)
