"""Dutch inflection. Spelling follows the syllable: `boom` and `bomen` are one word, `bom` and `bommen` another."""

import re
from collections.abc import Iterator

from askback.language.lemmas.rules import SHORTEST_ROOT, Rules

_VOWELS = re.compile("[aeiouy]+")
_PLURAL_S = re.compile(r"(?:[aeiouy][^aeiouy]+[aeiouy]*(?:e|[aeiou][lnr]|eau)|[bgkmpw]|rd|ket|st)s$")
_OPEN_SYLLABLE = re.compile("^([^aeiouy]*)([aeou])([^aeiouywx])$")
_LONG_VOWEL = re.compile(r"([aeou])\1(?=[^aeiouy]$)")
_LAST_VOWEL = re.compile("[aeou](?=[^aeiouy]$)")
_DOUBLED = re.compile(r"([^aeiouy])\1$")
_DENTAL = re.compile("(?<=[^aeiouyh])[td]$")
_UNVOICED = {"v": "f", "z": "s"}
_VOICED = {"f": "v", "s": "z"}


class Dutch(Rules):
    def singular(self, token: str) -> str:
        return self.base_of.get(token) or _short(self._without_number(token))

    def _without_number(self, token: str) -> str:
        if _short(token) in self.whole or len(token) <= SHORTEST_ROOT:
            return token
        word = token[:-1] if _PLURAL_S.search(token) else token
        return _without_ending(word[:-5] + "heid" if word.endswith("heden") and len(word) > 7 else word)

    def regular_root(self, token: str) -> str:
        root = self._without_number(token)
        if self._is_known(root):
            return _short(root)
        bare = _DENTAL.sub("", root) if len(root) > SHORTEST_ROOT else root
        is_participle = root.startswith("ge") and root.endswith(("t", "d")) and not self._is_known(bare)
        if is_participle and len(bare) >= SHORTEST_ROOT + 2 and _VOWELS.search(bare, 2):
            # gepraat, gewerkt
            bare = root[2:] if self._is_known(root[2:]) else bare[2:]
        return _short(bare)

    def _is_known(self, root: str) -> bool:
        return _short(root) in self.whole or _short(root) in self.main_root

    def regular_forms(self, root: str) -> Iterator[str]:
        lengths = {root, _LAST_VOWEL.sub(r"\g<0>\g<0>", root), _LONG_VOWEL.sub(r"\1", root)}
        bases = {ge + each + dental for ge in ("", "ge") for each in lengths for dental in ("", "t", "d")}
        bases |= {base[:-1] + _VOICED.get(base[-1], base[-1]) for base in bases}
        bases |= {base + base[-1] for base in bases}
        bases |= {base[:-4] + "hed" for base in bases if base.endswith("heid")}
        return (base + ending + s for base in bases for ending in ("", "e", "en", "een") for s in ("", "s"))


def _without_ending(word: str) -> str:
    if word.endswith("oen"):
        return word
    word = word[:-2] if word.endswith("ieen") else word
    root = word[:-2] if word.endswith("en") else word.removesuffix("e")
    if root == word or not _VOWELS.search(root) or root.endswith("e"):
        return word
    root = _OPEN_SYLLABLE.sub(r"\1\2\2\3", root)
    root = _DOUBLED.sub(r"\1", root)
    return root[:-1] + _UNVOICED.get(root[-1], root[-1]) if len(root) >= SHORTEST_ROOT else word


def _short(root: str) -> str:
    """In a longer word, spelling does not tell a long vowel from an unstressed one: studeren, wandelen."""
    return _LONG_VOWEL.sub(r"\1", root) if len(_VOWELS.findall(root)) > 1 else root


DUTCH = Dutch(
    families="""
    kind kinderen, ei eieren, stad steden, schip schepen, lid leden, dag dagen, weg wegen, pad paden, dak daken,
    glas glazen, god goden, blad bladen bladeren, gat gaten, bad baden, volk volken volkeren, koe koeien,
    lied liederen, kalf kalveren, zee zeeen, idee ideeen, knie knieen, museum musea museums, centrum centra,
    medicus medici, politicus politici, auto autos, foto fotos, spel spellen, ui uien, fan fans, reden redenen,
    gaan ga gaat ging gingen gegaan, staan sta stond stonden gestaan, zien zie ziet zag zagen gezien,
    komen kom komt kwam kwamen gekomen, eten eet at aten gegeten, slaan sla slaat sloeg sloegen geslagen
    """,
    alternations="""
    loop liep gelop, geef gaf gaaf gegef, neem nam genom, spreek sprak spraak gesprok, schrijf schreef geschref,
    lees las geles, vind vond gevond, blijf bleef geblef, krijg kreeg gekreg, kijk keek gekek,
    denk dacht, breng bracht gebracht, koop kocht gekocht, verkop verkocht, zoek zocht gezocht,
    onderzoek onderzocht, bezoek bezocht, zeg zei gezegd, vraag vroeg, draag droeg, help hielp geholp,
    houd hield gehoud, val viel, begin begon, win won, drink dronk gedronk, zing zong gezong,
    slaap sliep geslap, vlieg vloog gevlog, rijd reed, sterf stierf gestorf, kies koos gekos,
    verlies verlor, zwem zwom gezwom
    """,
    whole="""
    hand land kant hart hard wind paard kaart punt mond hond grond rond bord woord sport start markt kunst feest
    kust last post gast geld veld beeld held soort buurt band brand strand wand tand rand zand stand krant plant
    klant tent kast lijst rest test rust dienst winst oost west noord moord poort beurt taart baard aard waard
    maand vriend wereld eind kort zwart wild mild schuld hoofd kracht
    gebruik gebeur gelof gebied gezicht gezond geluid gemeent gewicht gedicht gedacht geschied geniet geest
    proces succes adres congres advies
    """,
)
