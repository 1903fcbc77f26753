"""PubMed's XML and MeSH read from scratch, and searched with plain sets. It shares no code with askback."""

import gzip
import json
import re
import unicodedata
from xml.etree import ElementTree

GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "κ": "kappa", "τ": "tau"}


def words_of(text):
    text = unicodedata.normalize("NFKD", re.sub("[®™]", " ", text)).lower().replace("’", "'")
    text = "".join(GREEK.get(each, each) for each in text if not unicodedata.combining(each))
    return re.findall(r"[^\W_]+", re.sub(r"(?<=\w)'s\b", "", text))


def _texts(element, path):
    return ["".join(found.itertext()) for found in element.findall(path)]


def _record(article):
    citation = article.find("MedlineCitation")
    sections = citation.findall("Article/Abstract/AbstractText") or citation.findall(
        "OtherAbstract/AbstractText"
    )
    published = " ".join(citation.find("Article/Journal/JournalIssue/PubDate").itertext())
    entered = article.find(".//PubMedPubDate[@PubStatus='entrez']")
    return {
        "pmid": citation.findtext("PMID"),
        "ti": [words_of(text) for text in _texts(citation, "Article/ArticleTitle")],
        "ab": [
            words_of(" ".join(f"{each.get('Label', '')} {''.join(each.itertext())}" for each in sections))
        ],
        "kw": [words_of(text) for text in _texts(citation, "KeywordList/Keyword")],
        "nm": [words_of(text) for text in _texts(citation, ".//NameOfSubstance")],
        "hw": [words_of(text) for text in _texts(citation, ".//DescriptorName")],
        "pw": [words_of(text) for text in _texts(citation, ".//PublicationType")],
        "types": _texts(citation, ".//PublicationType"),
        "language": citation.findtext("Article/Language"),
        "journal": citation.findtext("MedlineJournalInfo/MedlineTA"),
        "authors": [
            f"{each.findtext('LastName')} {each.findtext('Initials')}" for each in citation.iter("Author")
        ],
        "year": int(re.search(r"\d{4}", published)[0]),
        "entered": tuple(int(entered.findtext(part)) for part in ("Year", "Month", "Day")),
        "headings": [
            (
                heading[0].get("UI"),
                any(part.get("MajorTopicYN") == "Y" for part in heading),
                {part.text for part in heading[1:]},
            )
            for heading in citation.iter("MeshHeading")
        ],
    }


class Medline:
    def __init__(self, files, mesh):
        self.records = []
        for file in files:
            with gzip.open(file) as xml:
                self.records += map(_record, ElementTree.parse(xml).iter("PubmedArticle"))
        with gzip.open(mesh) as lines:
            self.descriptors = list(map(json.loads, lines))

    def where(self, test):
        return {record["pmid"] for record in self.records if test(record)}

    def words(self, pattern, fields="ti ab"):
        """`pattern` is a regular expression over whole words, with single spaces between them."""
        found = re.compile(f" (?:{pattern}) ").search
        return self.where(
            lambda record: any(
                found(f" {' '.join(words)} ") for field in fields.split() for words in record[field]
            )
        )

    def near(self, first, second, between, fields="ti ab"):
        gap = rf"(?: \w+){{0,{between}}} "
        return self.words(f"(?:{first}){gap}(?:{second})|(?:{second}){gap}(?:{first})", fields)

    def heading(self, name, explode=True, major=False, qualifiers=()):
        [top] = [each for each in self.descriptors if each["name"] == name]
        branches = tuple(f"{number}." for number in top["tree_numbers"] if explode)
        ids = {top["id"]} | {
            each["id"]
            for each in self.descriptors
            if any(number.startswith(branches) for number in each["tree_numbers"])
        }
        return self.where(
            lambda record: any(
                id in ids and (is_major or not major) and (not qualifiers or attached & set(qualifiers))
                for id, is_major, attached in record["headings"]
            )
        )

    def subheading(self, name):
        return self.where(lambda record: any(name in attached for _, _, attached in record["headings"]))

    def of_type(self, *names):
        return self.where(lambda record: set(names) & set(record["types"]))

    def years(self, first, last=9999):
        return self.where(lambda record: first <= record["year"] <= last)
