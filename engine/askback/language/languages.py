"""The languages that have their own inflections and stop words, and which of them a text is in.

Stored lemmas depend on it, so a change here or to the stop words is a change of the store's format.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from askback.language.function_words import DUTCH, FUNCTION_WORDS, ITALIAN, SPANISH
from askback.language.words import tokenize

ENGLISH = "en"
LANGUAGES = {"en": "English", "nl": "Dutch", "es": "Spanish", "it": "Italian"}
FIELDS = ("language", "lang")

_STOP_WORDS = {"en": FUNCTION_WORDS, "nl": DUTCH, "es": SPANISH, "it": ITALIAN}
_NAMES = {
    "en": "en eng english engels ingles inglese",
    "nl": "nl nld dut dutch flemish nederlands vlaams neerlandes holandes olandese",
    "es": "es spa esp spanish castilian espanol castellano spaans spagnolo",
    "it": "it ita italian italiano italiaans",
}
_CODE_OF = {name: code for code, names in _NAMES.items() for name in names.split()}

# Neighbours that have no rules here. They are known so as not to be taken for one that has.
_NEIGHBOURS = {
    "fr": "le la les l un une des du de d et est en dans pour par sur au aux que qui qu ne pas ce cette ces il "
    "elle ils nous vous sont avec plus ou se son sa ses a ete chez ont leur mais y entre",
    "de": "der die das den dem des ein eine einer eines einem einen und ist in im von vom zu zum zur mit auf fur "
    "nicht sich bei auch als an aus es sind wird werden wurde wurden nach oder dass durch uber wir ich sie er",
    "pt": "o a os as um uma de do da dos das em no na nos nas e que para por com nao se ao aos foi foram sao mais "
    "como pelo pela seu sua ou entre este esta sobre tambem ser",
}
_GRAMMAR = _STOP_WORDS | {code: frozenset(words.split()) for code, words in _NEIGHBOURS.items()}
# English has these too, as words, in names or as abbreviations: de novo, Los Angeles, IL-6, E. coli.
_BORROWED = frozenset(
    """
    de la el los las le les del della di da du des van der den ten ter al il en un con sin ante contra per via
    die dat men met door want hoe ben mag wil doe even pas son era hay ya tan solo dos tres uno sea ha han tu
    come dove due fine non ed ad ai col dal dell sue ma mi mia si se su lo li ne ni na ci vi ti te ze er op om
    af al tot toe hen hem dan als os mas mis eso ese tal sus tus cui fu ho io chi che pero poi tra fra sub
    est par plus pour sur aux ces ce sa em um com im mit fur das dem aus zu kan kun mee nu zo elk es ser nos tre esso
    """.split()
)
_ENDINGS = {
    "en": r"tions?|[^aeiou]ed|ly|ness|ships?|ous|ity|ities|ogy|ics?|ght|th|ism|[^aeiou]y|^wh.*|ings",
    "nl": r"heid|heden|lijke?|ingen|ische?|aties?|schap|tjes?|ij[dfgklnsvz](?:en?|t)?|ui[dfgkmpz]en|^[^aeiou]+uis|aa[gklmnrt]",
    "es": r"cion|ciones|siones|dad|dades|mientos?|ados|adas|idos|idas|icos|icas|ncias?|ieron|iendo|dores",
    "it": r"zion[ei]|sion[ei]|aggio?|ezz[ae]|azz[aeio]|iche|menti|ett[aio]|enz[e]|issim[aeio]|gli[aeio]|tori",
}
_ENDING = re.compile("|".join(f"(?P<{code}>{endings})$" for code, endings in _ENDINGS.items()))
_FOREIGN = frozenset().union(DUTCH, SPANISH, ITALIAN) - FUNCTION_WORDS
_TELLING_FOREIGN = frozenset(word for word in _FOREIGN - _BORROWED if len(word) > 1)

_GLANCE, _TOKENS_READ = 120, 600
_LONG_TEXT = 40  # from here on, a text without any telling stop word is not in that language
_TELLING, _SLIGHT = 1.0, 0.4  # the points that a token gives a language
# A text is clearly in a language that leads English by so many points, and has so many for each token, or in all.
_LEAST_POINTS, _LEAST_SHARE, _ENOUGH_POINTS = 1.3, 0.1, 6


def stop_words(code: str) -> frozenset[str]:
    return _STOP_WORDS[code]


def language_named(name: object) -> str | None:
    """The code for `es`, `es-ES`, `spa`, `Spanish` or `Español`. Of several, the first counts."""
    first = name[0] if isinstance(name, list | tuple) and name else name
    return _code_of(first) if isinstance(first, str) else None


@lru_cache(maxsize=256)
def _code_of(name: str) -> str | None:
    return _CODE_OF.get(next(iter(tokenize(name)), ""))


def stated_language(fields: Mapping[str, object], title: str = "") -> object:
    """What a document's fields say of its text.

    PubMed names the language of the article, and gives its title in English, between brackets.
    """
    if title.startswith("[") and title.rstrip(". ").endswith(("]", ")")):
        return None
    return next((fields[name] for name in FIELDS if name in fields), None)


def language_of(tokens: Sequence[str], stated: object = None) -> str:
    """By the text where that is clear, else as `stated`, else English."""
    named = language_named(stated)
    if (
        named in (None, ENGLISH)
        and len(tokens) >= _LONG_TEXT
        and _TELLING_FOREIGN.isdisjoint(tokens[:_GLANCE])
    ):
        return ENGLISH
    tokens = tokens[:_TOKENS_READ]
    points = _points(tokens)
    best = max(points, key=points.__getitem__)
    if named and points[best] - points[named] < (_LEAST_POINTS if named == ENGLISH or best != ENGLISH else 1):
        return named
    rival = max(points[ENGLISH] + _LEAST_POINTS, 1.25 * points[ENGLISH])
    is_clear = points[best] >= max(rival, min(_LEAST_SHARE * len(tokens), _ENOUGH_POINTS))
    if is_clear or best == ENGLISH:
        return best if best in LANGUAGES else ENGLISH
    return named if named and points[named] > points[ENGLISH] else ENGLISH


def _points(tokens: Sequence[str]) -> dict[str, float]:
    points = dict.fromkeys(_GRAMMAR, 0.0)
    for token, times in Counter(filter(_evidence, tokens)).items():
        for code, weight in _evidence(token):
            # One word over and over is a name or a symbol more often than it is grammar.
            points[code] += weight * times**0.7
    return points


@lru_cache(maxsize=1 << 16)
def _evidence(token: str) -> tuple[tuple[str, float], ...]:
    if codes := [code for code, words in _GRAMMAR.items() if token in words]:
        if len(token) == 1:
            return tuple((code, _SLIGHT / 2) for code in codes)
        if codes == [ENGLISH]:
            return ((ENGLISH, 2 * _TELLING),)  # a wrong guess costs English corpora most
        slight = token in _BORROWED or (ENGLISH in codes and len(codes) > 1)
        return tuple((code, _SLIGHT if slight else _TELLING) for code in codes)
    ending = _ENDING.search(token) if len(token) > 3 else None
    return ((str(ending.lastgroup), _TELLING),) if ending else ()
