"""MeSH subheadings: their two-letter codes, their names as MEDLINE records spell them, their families."""

from collections.abc import Iterable

from askback_grammar.dialects.results import Notes
from askback_grammar.errors import Span

_TABLE = """aa analogs & derivatives; ab abnormalities; ad administration & dosage; ae adverse effects;
ag agonists; ah anatomy & histology; ai antagonists & inhibitors; an analysis; bi biosynthesis; bl blood;
bs blood supply; cf cerebrospinal fluid; ch chemistry; ci chemically induced; cl classification;
cn congenital; co complications; cs chemical synthesis; ct contraindications; cy cytology; de drug effects;
df deficiency; dg diagnostic imaging; dh diet therapy; di diagnosis; dt drug therapy; du diagnostic use;
ec economics; ed education; eh ethnology; em embryology; en enzymology; ep epidemiology; es ethics;
et etiology; gd growth & development; ge genetics; hi history; im immunology; in injuries;
ip isolation & purification; ir innervation; is instrumentation; lj legislation & jurisprudence;
ma manpower; me metabolism; mi microbiology; mo mortality; mt methods; nu nursing;
og organization & administration; pa pathology; pc prevention & control; pd pharmacology; ph physiology;
pk pharmacokinetics; po poisoning; pp physiopathology; ps parasitology; px psychology; py pathogenicity;
ra radiography; re radiation effects; rh rehabilitation; ri radionuclide imaging; rt radiotherapy;
sc secondary; sd supply & distribution; se secretion; sn statistics & numerical data; st standards;
su surgery; td trends; th therapy; tm transmission; to toxicity; tr transplantation; tu therapeutic use;
ul ultrastructure; ur urine; us ultrasonography; ut utilization; ve veterinary; vi virology"""
NAMES = dict(entry.strip().split(" ", 1) for entry in _TABLE.split(";"))
CODES = {name: code for code, name in NAMES.items()}

_NARROWER = {
    "ae": "po to",
    "ah": "bs cy em ir pa",
    "an": "bl cf ip ur",
    "ch": "ag aa ai cs",
    "co": "sc",
    "cy": "ul",
    "di": "dg",
    "em": "ab",
    "ep": "eh mo",
    "et": "ci co cn em ge im mi ps tm",
    "me": "bi bl cf df en pk ur",
    "mi": "vi",
    "og": "ec lj st sd td",
    "pd": "ad ae ag ai pk",
    "ph": "ge gd im me pp",
    "sn": "ep sd",
    "su": "tr",
    "th": "dh dt nu pc rt rh su",
    "tu": "ad ae po",
}
_SYNONYMS = {"pathophysiology": "pp", "aetiology": "et", "side effects": "ae", "treatment": "th"}
_MERGED_INTO_IMAGING = ("radiography", "radionuclide imaging", "ultrasonography")


def full_name(written: str) -> str | None:
    key = " ".join(written.lower().split()).replace(" and ", " & ")
    return NAMES.get(_SYNONYMS.get(key, key)) or (key if key in CODES else None)


def family(name: str) -> list[str]:
    """A subheading and all narrower ones."""
    below = _NARROWER.get(CODES.get(name, ""), "").split()
    return list(dict.fromkeys([name, *(each for code in below for each in family(NAMES[code]))]))


def qualifiers(written: Iterable[str], explode: bool, notes: Notes, span: Span) -> tuple[str, ...]:
    names = []
    for each in written:
        name = full_name(each)
        if name is None:
            notes.approximate(f"'{each}' is no MeSH subheading, and is looked for as written", span)
            name = each.lower()
        names += family(name) if explode else [name]
        if name in _MERGED_INTO_IMAGING:
            notes.approximate(f"MeSH has merged '{name}' into 'diagnostic imaging'; both are searched", span)
            names.append("diagnostic imaging")
    return tuple(dict.fromkeys(names))
