"""Made-up reports on drugs. Most drugs are in no vocabulary, and each report has its own."""

import random
import re

from askback.language.entities.mention import Concept
from askback.language.entities.names import Vocabulary
from askback.language.entities.recogniser import Recogniser

CONCEPTS = [
    Concept("C1", "Aspirin", "chemical", ["acetylsalicylic acid"]),
    Concept("C2", "Water", "chemical"),
    Concept("C3", "Heparin", "chemical"),
    Concept("D1", "Asthma", "disease"),
    Concept("D2", "Headache", "disease"),
    Concept("D3", "Renal Failure", "disease"),
    Concept("D4", "Hemorrhage", "disease"),
    Concept("A1", "B Cells", "anatomy"),
    Concept("A2", "T Cells", "anatomy"),
    Concept("O1", "Rats", "organism"),
]
VOCABULARY = "id,name,kind,synonyms\n" + "".join(
    f'{c.id},{c.name},{c.kind},"{"|".join(c.synonyms)}"\n' for c in CONCEPTS
)
ILLS = {"asthma": "D1", "headache": "D2", "renal failure": "D3", "kidney trouble": "D3", "hemorrhage": "D4"}


def reader(match="lemma", lessons=None):
    return Recogniser(Vocabulary(CONCEPTS, match), lessons)


def pubtator(numbers):
    return "".join(map(_report, numbers))


def _report(number):
    chance = random.Random(number)
    drug = "".join(chance.choice("bdfklmprtz") + chance.choice("aeiou") for _ in range(3)) + "micin"
    treated, caused = chance.sample(["asthma", "headache", chance.choice(list(ILLS)[2:4]), "hemorrhage"], 2)
    title = "A report on rats."
    sentences = [
        f"The rats had {treated}, and got aspirin in water.",
        chance.choice([f"Later {caused} followed {drug}.", f"We blame {drug} for the {caused}."]),
    ]
    chance.shuffle(sentences)
    text = " ".join(sentences)
    marked = {drug: ("Drug", drug.upper()), "aspirin": ("Drug", "C1")}
    marked |= {name: ("Illness", id) for name, id in ILLS.items()}
    lines = [f"{number}|t|{title}", f"{number}|a|{text}"]
    for found in re.finditer("|".join(marked), f"{title} {text}"):
        lines.append("\t".join(map(str, (number, *found.span(), found[0], *marked[found[0]]))))
    return "\n".join([*lines, f"{number}\tharms\t{drug.upper()}\t{ILLS[caused]}", "", ""])
