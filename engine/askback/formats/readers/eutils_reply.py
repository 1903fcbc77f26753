"""Replies of PubMed's E-utilities that hold no documents, saved by mistake for ones that do."""

from collections.abc import Iterator

from askback.formats.detection import xml_root
from askback.formats.options import Columns
from askback.formats.source import Source
from askback.formats.xml_stream import elements, texts_of
from askback.records import Record

CONTENTS = {
    "eSearchResult": "a PubMed search reply, which lists ids but no documents",
    "ePostResult": "a PubMed upload receipt, which holds no documents",
    "eSummaryResult": "a PubMed summary reply, which holds no abstracts",
}
FETCH_INSTEAD = "fetch the records with `askback pubmed`, or with efetch and retmode=xml"


def read(source: Source, columns: Columns) -> Iterator[Record]:
    listed_ids(source)
    contents = CONTENTS.get(xml_root(source) or "", "a reply of PubMed's service that holds no documents")
    raise source.error(f"it is {contents}", FETCH_INSTEAD)


def listed_ids(source: Source) -> list[str]:
    ids = []
    for reply in elements(source, xml_root(source) or "*"):
        if errors := texts_of(reply, "ERROR"):
            raise source.error(f"it is an error reply from PubMed: {'; '.join(errors)}", "repeat the request")
        ids += texts_of(reply, "IdList/Id") + texts_of(reply, "DocSum/Id")
    return ids
