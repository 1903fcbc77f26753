"""SKOS thesauri, as Turtle, N-Triples or RDF/XML. rdflib is given text, never an address to follow."""

import logging

from lxml import etree
from rdflib import OWL, RDF, SKOS, Graph, Literal, Namespace
from rdflib.term import Node

from askback.formats.detection import xml_root
from askback.formats.source import Source
from askback.formats.values import one_line
from askback.formats.vocabulary import ANY_KIND, Vocabulary
from askback.formats.xml_stream import elements
from askback.records import VocabularyEntry

# It reports every odd date and address, of which none is read here.
logging.getLogger("rdflib").addHandler(logging.NullHandler())

SKOS_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
BASE = "file:///"  # relative ids would otherwise depend on the working folder


def read(source: Source) -> Vocabulary:
    graph = _graph(source)
    concepts = {*graph.subjects(RDF.type, SKOS.Concept), *graph.subjects(SKOS.broader)}
    if not concepts:
        raise source.error("it is RDF, but has no skos:Concept", "for an OWL ontology, give its OBO release")
    vocabulary = Vocabulary("")
    for concept in sorted(concepts, key=str):
        names = sorted(_labels(graph, concept, "prefLabel"), key=_preference)
        if str(graph.value(concept, OWL.deprecated)).lower() in ("true", "1"):
            vocabulary.skipped.append(source.skip(0, f"{_id(concept)} is obsolete"))
        elif not names:
            vocabulary.skipped.append(source.skip(0, f"{_id(concept)} has no skos:prefLabel"))
        else:
            lesser = [*_labels(graph, concept, "altLabel"), *_labels(graph, concept, "hiddenLabel")]
            others = [*names, *sorted(lesser, key=_preference)]
            synonyms = (label for label in others if _language(label) in ("", _language(names[0])))
            parents = [*graph.objects(concept, SKOS.broader), *graph.subjects(SKOS.narrower, concept)]
            entry = VocabularyEntry(
                _id(concept),
                one_line(names[0]),
                ANY_KIND,
                tuple(sorted(map(one_line, synonyms))),
                tuple(sorted(map(_id, parents))),
            )
            vocabulary.entries.append(entry)
            by_language: dict[str, list[str]] = {}
            for label in filter(_language, others):
                by_language.setdefault(_language(label), []).append(one_line(label))
            if len(by_language) > 1:
                vocabulary.translations.append(by_language)
    return vocabulary


def _graph(source: Source) -> Graph:
    is_xml = xml_root(source) == "RDF"
    # XML passes through askback's own parser first, for its limits on entities.
    text = b"".join(map(etree.tostring, elements(source, "{*}RDF"))) if is_xml else source.text().read()
    try:
        return Graph().parse(data=text, format="xml" if is_xml else "turtle", publicID=BASE)
    except Exception as error:  # rdflib's parsers share no class of error
        cause = one_line(str(getattr(error, "_why", error)))[:200]
        line = getattr(error, "lines", -1) + 1
        raise source.error(f"the RDF is broken or cut short ({cause})", "download it again", line) from None


def _labels(graph: Graph, concept: Node, kind: str) -> list[Literal]:
    forms = (graph.value(label, SKOS_XL.literalForm) for label in graph.objects(concept, SKOS_XL[kind]))
    return [label for label in (*graph.objects(concept, SKOS[kind]), *forms) if isinstance(label, Literal)]


def _language(label: Literal) -> str:
    return (label.language or "").lower().partition("-")[0]


def _preference(label: Literal) -> tuple[bool, str, str]:
    return _language(label) != "en", label.language or "", str(label)


def _id(concept: Node) -> str:
    return str(concept).removeprefix(BASE)
