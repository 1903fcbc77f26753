"""Li and Roth's classes of questions, by rules. A fine class is written with its coarse one: `LOC:city`."""

import re

from askback.language.questions.lexicon import noun_class
from askback.language.questions.question import Question

_BE = r"(?:is|are|was|were|'s)"
_RULES = [
    (re.compile(pattern), name)
    for pattern, name in (
        (r"\bstands? for\b|\bfull form\b|\b(?:abbreviation|acronym|short) (?:of|for)(?: what)?$", "ABBR:exp"),
        (r"^what .*\b(?:abbreviation|acronym) .* mean$", "ABBR:exp"),
        (r"\babbreviat|\bacronym\b", "ABBR:abb"),
        (r"^why\b|^how come\b|\bwhat reason\b|^what (?:causes?|caused|makes|prompted)\b", "DESC:reason"),
        (r"^what .* (?:famous|known|used) for$", "DESC:reason"),
        (r"^how (?:do|would|can) (?:you|i) say\b", "ENTY:termeq"),
        (r"^how much .*\bweigh|^how heavy\b", "NUM:weight"),
        (r"^how much (?:money|is|are|was|were|does|do|did|will|would)\b", "NUM:money"),
        (r"^how much .*\b(?:cost|pay|paid|worth|spen[dt]|earn|charge)|^what .* cost$", "NUM:money"),
        (r"^how long (?:is|are) (?!.*\b(?:gestation|pregnan|life|term|period|game|season|day))", "NUM:dist"),
        (r"^how (?:long|old)\b", "NUM:period"),
        (r"^how (?:far|tall|high|deep|wide|thick)\b", "NUM:dist"),
        (r"^how (?:fast|quickly)\b", "NUM:speed"),
        (r"^how (?:hot|cold|warm)\b|^what .*\b(?:boiling|melting|freezing) point", "NUM:temp"),
        (r"^how (?:big|large|small)\b", "NUM:volsize"),
        (r"^how (?:many|much)\b", "NUM:count"),
        (r"^how (?:often|loud|frequently)\b", "NUM:other"),
        (r"^how\b", "DESC:manner"),
        (r"^when\b", "NUM:date"),
        (r"^where (?:does|did|do) .*\b(?:term|word|name|expression|phrase|saying)\b", "DESC:desc"),
        (r"^where\b", "LOC:other"),
        (r"^who(?:m|se)?\b", "HUM:ind"),
        (r"^define\b|^what (?:does|do|did) .* mean\b|^what is meant\b", "DESC:def"),
        (r"^what .* (?:made|composed|consists?) (?:up |out )?(?:of|from)$", "ENTY:substance"),
        (r"^what .* for a living$", "HUM:title"),
        (r"^what (?:do|does|did) .* (?:eat|drink)$", "ENTY:food"),
        (rf"^what (?:do|does|did) .* call\b|^what {_BE} .* (?:called|known as)$", "ENTY:termeq"),
        (r"^what .*\b(?:another|other|common|former|scientific) name\b", "ENTY:termeq"),
        (r"^describe\b|^what happen|^what .* (?:look like|in common|do|say|believe|about)$", "DESC:desc"),
    )
]
_PERSON = re.compile(r"Who (?:is|was) (?:[A-Z][\w.]* ?)+\W*")
_LETTERS = re.compile(r"What (?:is|does) (?:an? |the )?[A-Z][A-Z.]+(?: mean)?\W*")
# The labels of spaCy's entities that answer a class: the fine one where it is listed, and else the coarse.
_ENTITIES = {
    "HUM": "PERSON ORG",
    "HUM:gr": "ORG NORP",
    "HUM:title": "",
    "HUM:desc": "",
    "LOC": "GPE LOC FAC",
    "LOC:country": "GPE NORP",
    "NUM": "CARDINAL QUANTITY PERCENT",
    "NUM:count": "CARDINAL QUANTITY",
    "NUM:date": "DATE TIME",
    "NUM:period": "DATE TIME CARDINAL",
    "NUM:money": "MONEY CARDINAL",
    "NUM:ord": "ORDINAL CARDINAL",
    "NUM:perc": "PERCENT CARDINAL",
    "ENTY:cremat": "WORK_OF_ART",
    "ENTY:event": "EVENT",
    "ENTY:lang": "LANGUAGE NORP",
    "ENTY:product": "PRODUCT ORG",
    "ENTY:religion": "NORP",
    "ENTY:veh": "PRODUCT",
}


def coarse(fine: str) -> str:
    return fine.partition(":")[0]


def entity_labels(fine: str) -> list[str]:
    return _ENTITIES.get(fine, _ENTITIES.get(coarse(fine), "")).split()


def class_by_rules(question: Question) -> str:
    if _PERSON.fullmatch(question.doc.text):
        return "HUM:desc"
    if _LETTERS.fullmatch(question.doc.text):
        return "ABBR:exp"
    asking = " ".join(token.lower_ for token in question.doc[question.wh_token :] if not token.is_punct)
    for pattern, name in _RULES:
        if pattern.search(asking):
            return name
    if _asks_for_definition(question):
        return "DESC:def"
    if question.focus_token is None:
        return "ENTY:other"
    is_name = question.focus in ("name", "names") or question.doc[question.focus_token].ent_type_ == "PERSON"
    return noun_class(question.focus) or ("HUM:ind" if is_name else "ENTY:other")


def _asks_for_definition(question: Question) -> bool:
    """ "What is" and a bare noun phrase."""
    if question.wh != "what" or len(question.doc) < 3 or question.doc[1].lemma_ != "be":
        return False
    rest = [token for token in question.doc[2:] if not token.is_punct]
    if any(token.tag_ in ("IN", "POS", "JJS", "RBS", "TO", "WDT", "PRP$", "VBZ", "VBD") for token in rest):
        return False
    if len(rest) > 1 and rest[-1].tag_ == "VBN":
        return False
    return 0 < len(rest) <= 4 and not (rest[0].lower_ == "the" and noun_class(question.focus))
