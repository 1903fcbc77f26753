"""MeSH headings as MEDLINE writes them: `*Brain Ischemia/diagnostic imaging/*surgery`."""

from collections.abc import Iterable
from functools import lru_cache

from askback.records import Tag

MESH = "mesh"
# MeSH's own names that hold a slash, such as "Bone Morphogenetic Protein 2/7", are told from qualifiers so.
QUALIFIERS = frozenset(
    """abnormalities, administration & dosage, adverse effects, agonists, analogs & derivatives, analysis,
    anatomy & histology, antagonists & inhibitors, biosynthesis, blood, blood supply, cerebrospinal fluid,
    chemical synthesis, chemically induced, chemistry, classification, complications, congenital,
    contraindications, cytology, deficiency, diagnosis, diagnostic imaging, diagnostic use, diet therapy,
    drug effects, drug therapy, economics, education, embryology, enzymology, epidemiology, ethics, ethnology,
    etiology, genetics, growth & development, history, immunology, injuries, innervation, instrumentation,
    isolation & purification, legislation & jurisprudence, manpower, metabolism, methods, microbiology,
    mortality, nursing, organization & administration, parasitology, pathogenicity, pathology,
    pharmacokinetics, pharmacology, physiology, physiopathology, poisoning, prevention & control, psychology,
    radiation effects, radiography, radionuclide imaging, radiotherapy, rehabilitation, secondary, secretion,
    standards, statistics & numerical data, supply & distribution, surgery, therapeutic use, therapy, toxicity,
    transmission, transplantation, trends, ultrasonography, ultrastructure, urine, utilization, veterinary,
    virology""".replace("\n    ", " ").split(", ")
)


@lru_cache(maxsize=1 << 14)
def parse_heading(text: str) -> Tag:
    name, *rest = text.split("/")
    qualifiers = []
    for part in rest:
        qualifier = part.strip(" *").lower().replace(" and ", " & ")
        if qualifier in QUALIFIERS:
            qualifiers.append(qualifier)
        elif qualifier:
            name += f"/{part}"
    return Tag(name.strip(" *"), MESH, None, "*" in text, tuple(qualifiers))


def one_per_heading(tags: Iterable[Tag]) -> list[Tag]:
    """Some exports repeat a heading for each of its qualifiers."""
    merged: dict[str, Tag] = {}
    for tag in tags:
        if earlier := merged.get(tag.name):
            qualifiers = tuple(dict.fromkeys(earlier.qualifiers + tag.qualifiers))
            tag = earlier._replace(major=earlier.major or tag.major, qualifiers=qualifiers)
        if tag.name:
            merged[tag.name] = tag
    return list(merged.values())
