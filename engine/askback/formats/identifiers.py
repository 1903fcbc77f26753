"""One spelling for each id, PMID and DOI."""

import re
import unicodedata
from urllib.parse import unquote

WHOLE_NUMBER = re.compile(r"(-?(?:0|[1-9][0-9]*))\.0+")
GROUPED_NUMBER = re.compile(r"[1-9][0-9]{0,2}([,.'’\s])[0-9]{3}(?:\1[0-9]{3})?")
PMID = re.compile(
    r"""(?: (?:pmid|pubmed(?:\s*id)?) \s* [:\#=-]? \s*
          | (?:https?://)? (?:www\.)?
            (?: pubmed[.-]ncbi[.-]nlm[.-]nih[.-]gov[\w.:-]*/ | ncbi\.nlm\.nih\.gov/(?:m/)?pubmed/?(?:\?term=)?
              | pubmed\.gov/ | europepmc\.org/(?:abstract|article)/med/ ) )?
        0*([1-9][0-9]{0,8}) (?:[.,]0+)? (?:\s*\[(?:pmid|uid)\] | /?(?:[?\#]\S*)? | \.)""",
    re.IGNORECASE | re.VERBOSE,
)
DOI = re.compile(
    r"""(?:doi\s*:?\s*)? (?P<resolver>(?:https?://)?(?:dx[.-]|www\.)?doi[.-]org[\w.:-]*/)?
        (?P<doi>10\.[0-9]{4,9}(?:\.[0-9]+)*(?:/|%2f)\S+?) [.,;]? (?:\s*\[doi\])?""",
    re.IGNORECASE | re.VERBOSE,
)


def canonical_id(value: object) -> str:
    """Give `7`, `7.0`, `"7"` and `"7.0"` as "7". Leading zeros stay."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    text = str(value).strip()
    if "." in text and (whole := WHOLE_NUMBER.fullmatch(text)):
        return whole[1]
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def normal_pmid(text: object) -> str | None:
    """Give the digits of "123", "123.0", "PMID: 123" or a PubMed address, and None for anything else."""
    found = PMID.fullmatch(str(text).strip())
    return found[1] if found else None


def pmid_in_column(text: str) -> str | None:
    """In a column of PMIDs, "12,345,678" is one number that a spreadsheet has formatted."""
    return normal_pmid(text) or (re.sub(r"\D", "", text) if GROUPED_NUMBER.fullmatch(text) else None)


def normal_doi(text: object) -> str | None:
    """Give a DOI in lower case without its resolver, and None for anything else."""
    found = DOI.fullmatch(str(text).strip())
    if not found:
        return None
    return (unquote(found["doi"]) if found["resolver"] else found["doi"]).lower()


def normal_pmcid(text: str) -> str | None:
    found = re.fullmatch(r"(?:PMC ?)?([0-9]+)(?:\.[0-9]+)?", text.strip(), re.I)
    return f"PMC{found[1]}" if found else None


def normal_id(value: object) -> str:
    """Clean an id as a person gave it: a number, a PMID or DOI in any spelling, or any other name."""
    text = canonical_id(value)
    # A bare number may be anyone's id, so its leading zeros count.
    if text[:1].isdigit() and not text.endswith("]"):
        return normal_doi(text) or text
    return normal_pmid(text) or normal_doi(text) or text
