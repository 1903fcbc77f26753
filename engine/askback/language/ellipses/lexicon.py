"""What the spelling of a word tells."""

import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from askback.language.function_words import FUNCTION_WORDS
from askback.language.inflections import lemma
from askback.language.words import tokenize

GREEK = "alpha|beta|gamma|delta|epsilon|zeta|theta|kappa|lambda|sigma|[α-ω]"
# First parts of words that are set against each other: "pre- and postnatal".
COMBINING_FORMS = (
    "pre|post|peri|ante|neo|hyper|hypo|normo|eu|homo|hetero|hemi|intra|inter|extra|sub|supra|infra|ultra|"
    "up|down|over|under|micro|macro|nano|meso|mono|uni|bi|di|tri|tetra|penta|oligo|poly|multi|endo|exo|ecto|"
    "epi|auto|allo|xeno|para|juxta|ipsi|contra|pro|anti|cis|trans|chemo|radio|immuno|thermo|photo|neuro|"
    "cardio|nephro|hepato|myelo|lympho|erythro|cyto|geno|pheno|gluco|mineralo|osteo|chondro|retro|antero|"
    "dorso|ventro|fore|mid|hind|in|out|short|long"
)

_SHAPES = re.compile(
    rf"(?P<number>[\d.,]+%?)|(?P<roman>[IVX]+[ab]?)|(?P<letter>[A-Za-z])|(?P<greek>(?:{GREEK})\d?)"
    r"|(?P<numbered>\d+\w{1,5})|(?P<bracket>[(\[].*)|(?P<signed>.*[+−)])|(?P<lower>[a-z]+)"
    r"|(?P<capital>[A-Z][a-z]{3,})|(?P<capitals>[A-Z]+s)|(?P<upper>[A-Z]+)|(?P<participle>.+-[a-z]+(?:ed|ing))"
    rf"|(?P<code>.*(?:\d|{GREEK})[A-Za-z]?)|(?P<compound>.+-[a-z]{{3,}})|(?P<name>.*)",
    re.DOTALL,
)
_ENDINGS = re.compile(
    r"(?P<adjective>al|ic|ous|ive|ar|ary|ory|oid|ble|[ae]nt|ian|ile|ful|less|like|type)\Z|(?P<ed>ed)\Z"
    r"|(?P<ing>ing)\Z|(?P<ly>ly)\Z|(?P<abstract>ion|ment|[ae]nc[ey]|ity|sis|ism|ness|ure|th|ogy|ia)\Z"
    r"|(?P<plural>[^sui]s|mice|men|ae)\Z"
)
_GROUPS = {
    **dict.fromkeys(("number", "roman", "letter", "greek", "numbered"), "index"),
    **dict.fromkeys(("signed", "upper", "code", "name"), "name"),
    **dict.fromkeys(("adjective", "ed", "participle"), "modifier"),
    **dict.fromkeys(("plural", "capitals"), "plural"),
}


class Word(NamedTuple):
    head: str  # its last token: "induced" of "PMA-induced"
    first: str
    shape: str
    kind: str  # the shape, or for an ordinary word the class of its ending
    group: str  # coarser still
    ending: str
    outline: str  # "A-0" for "IL-2"
    keys: tuple[int, ...]
    first_key: int
    head_key: int


def is_content(token: str) -> bool:
    return token not in FUNCTION_WORDS or (len(token) == 1 and token != "a")  # the T of "T cells"


def word_key(token: str) -> int:
    return written_key(lemma(token))


def written_key(token: str) -> int:
    return crc32(token.encode(errors="replace"))


@lru_cache(maxsize=1 << 16)
def word(text: str) -> Word:
    bare = text.strip("-") or text
    tokens = tokenize(bare) or [""]
    matched = _SHAPES.fullmatch(bare)
    shape = kind = str(matched and matched.lastgroup)
    if shape in ("lower", "capital", "compound"):
        ending = _ENDINGS.search(bare)
        kind = str(ending.lastgroup) if ending else "plain" if is_content(tokens[-1]) else "function"
    outline = re.sub(r"\d+", "0", re.sub("[A-Z]+", "A", re.sub("[a-z]+", "a", bare)))
    keys = tuple(map(word_key, tokens))
    head = tokens[-1]
    return Word(
        head,
        tokens[0],
        shape,
        kind,
        _GROUPS.get(kind, kind),
        head[-3:],
        outline,
        keys,
        written_key(tokens[0]),
        written_key(head),
    )
