"""English inflection: `organ` and `organs` are one word, `organic` is another.

A lemma is an index key and is never shown: `isolate` and `isolated` share "isolat". The rules need no
dictionary, so a query resolves at once and a library's update cannot change what a store means.
"""

import re
from functools import lru_cache

from askback.language.function_words import FUNCTION_WORDS

_IRREGULAR_FAMILIES = """
    mouse mice, louse lice, goose geese, foot feet, tooth teeth, child children, man men, woman women,
    ox oxen, calf calves, half halves, wife wives, knife knives, wolf wolves, shelf shelves, gas gases,
    bus buses, fungus fungi, nucleus nuclei, locus loci, stimulus stimuli, calculus calculi,
    embolus emboli, thrombus thrombi, bronchus bronchi, alveolus alveoli, villus villi, radius radii,
    glomerulus glomeruli, pilus pili, genus genera, corpus corpora, testis testes, serum sera, ovum ova,
    atrium atria, septum septa, spectrum spectra, stratum strata, flagellum flagella, cilium cilia,
    inoculum inocula, curriculum curricula, criterion criteria, phenomenon phenomena, ganglion ganglia,
    mitochondrion mitochondria, taxon taxa, index indices, matrix matrices, cortex cortices,
    vertex vertices, appendix appendices, buy bought, sell sold, pay paid, say said, make made,
    take took taken, give gave given, grow grew grown, know knew known, show shown, see seen,
    go went gone goes going, come came, become became, begin began begun, bring brought, build built,
    choose chose chosen, draw drew drawn, drive drove driven, eat ate eaten, fall fell fallen, feed fed,
    find found, freeze froze frozen, get got, hold held, keep kept, lose lost, run ran, rise risen,
    seek sought, send sent, sleep slept, speak spoke spoken, spend spent, steal stole stolen,
    teach taught, tell told, think thought, win won, write wrote written, break broke broken,
    undergo underwent undergone undergoes undergoing, die dying, lie lying, tie tying, use used using,
    age aged aging ageing, dye dyed dyeing, agree agreed, free freed, guarantee guaranteed, add added adding,
    tomato tomatoes, potato potatoes, mosquito mosquitoes, hero heroes, echo echoes, cargo cargoes,
    bias biases biased, lens lenses, focus foci focussed focussing, menu menus, virus viruses,
    larva larvae, alga algae, vertebra vertebrae, antenna antennae, sequela sequelae, fistula fistulae,
    hypha hyphae, formula formulae, fimbria fimbriae, pupa pupae, amoeba amoebae
"""
_BASE_OF = {
    form: family.split()[0] for family in _IRREGULAR_FAMILIES.split(",") for form in family.split()[1:]
}
_IRREGULAR_OF = {family.split()[0]: family.split() for family in _IRREGULAR_FAMILIES.split(",")}
_LATIN_PLURALS = (("cocci", "coccus"), ("bacilli", "bacillus"), ("bacteria", "bacterium"))

# Words that only look like an inflection, or whose final e tells them from another word.
_UNINFLECTED = frozenset(
    "news does this thus has was his its yes bias lens atlas pancreas diabetes herpes rabies series species "
    "always perhaps whereas evening morning during nothing something anything everything ceiling herring "
    "united hundred humane locale morale rationale severe suite paste finale caries".split()
)
_VOWEL = re.compile("[aeiou]|(?<=[^aeiou])y")
# One syllable that ends in a short vowel and one consonant: `rat`, whose e in `rate` matters.
_SHORT = re.compile("(?:qu|[^aeiou])*[aeiouy][^aeiouwxy]")
_DOUBLED = re.compile(r"([bdgkmnprtv])\1$")


@lru_cache(maxsize=1 << 18)
def lemma(token: str) -> str:
    token = _BASE_OF.get(token, token)
    if len(token) < 4 or token in _UNINFLECTED or not (token.isascii() and token.isalpha()):
        return token
    for plural, singular in _LATIN_PLURALS:
        if token.endswith(plural):
            return token.removesuffix(plural) + singular
    singular = _without_plural(token)
    if singular != token and (singular in _UNINFLECTED or singular in _BASE_OF):
        return lemma(singular)
    return _without_silent_ending(_without_tense(singular))


def _without_plural(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith("sis") and len(word) > 6:
        return word[:-2]  # analysis, analyses
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        return word[:-1]
    return word


def _without_tense(word: str) -> str:
    if word.endswith("ied"):
        return word[:-3] + "y" if len(word) > 4 else word[:-1]
    ending = "ing" if word.endswith("ing") else "ed" if word.endswith("ed") and word[-3:] != "eed" else ""
    base = word.removesuffix(ending)
    if base == word or len(base) < 3 or not _VOWEL.search(base):
        return word
    if _DOUBLED.search(base):
        return base[:-1]
    return base + "e" if _SHORT.fullmatch(base) else base


def _without_silent_ending(word: str) -> str:
    if word.endswith("e") and len(word) > 3 and word[-2] not in "ae" and not _SHORT.fullmatch(word[:-1]):
        word = word[:-1]  # but not after an a: `pneumoniae` is no form of `pneumonia`
    if word.endswith("ll") and len(_VOWEL.findall(word)) > 1:
        return word[:-1]  # control, controlled
    return word


@lru_cache(maxsize=1 << 14)
def inflections(token: str) -> tuple[str, ...]:
    """Every string with the lemma of `token`, words or not: the rules above, run backwards."""
    key = lemma(token)
    roots = {key, key + "l", key + key[-1], key[:-1], key[:-1] + "i", key.removesuffix("y")}
    singulars = {root + e + tense for root in roots for e in ("", "e") for tense in ("", "ed", "ing")}
    singulars |= {form for base in singulars.copy() for form in _IRREGULAR_OF.get(base, ())}
    singulars |= {key.removesuffix(one) + many for many, one in _LATIN_PLURALS if key.endswith(one)}
    forms = {word + plural for word in singulars for plural in ("", "s", "es", "is")}
    return tuple(sorted(form for form in forms | {token} if lemma(form) == key))


def usual_inflections(token: str) -> tuple[str, ...]:
    """The forms worth spelling out when no corpus tells which are in use: `token` and its other number."""
    if token in FUNCTION_WORDS:
        return (token,)
    base = _BASE_OF.get(token, token)
    if base in _IRREGULAR_OF and (base != token or len(_IRREGULAR_OF[base]) == 2):
        guesses = _IRREGULAR_OF[base]
    elif token.endswith("sis"):
        guesses = [token[:-2] + "es"]
    elif token.endswith("ies"):
        guesses = [token[:-3] + "y"]
    elif re.search("(ss|sh|ch|x|z)es$", token):
        guesses = [token[:-2]]
    elif re.search("(ss|us|sh|ch|x|z)$", token):
        guesses = [token + "es"]
    elif re.search("[^aeiou]y$", token):
        guesses = [token[:-1] + "ies"]
    elif token.endswith(("ed", "ing")):
        guesses = []
    else:
        guesses = [token[:-1] if token.endswith("s") else token + "s"]
    forms = [token, *guesses, *_IRREGULAR_OF.get(base, ())]
    return tuple(form for form in dict.fromkeys(forms) if lemma(form) == lemma(token))
