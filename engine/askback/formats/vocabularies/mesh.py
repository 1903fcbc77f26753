"""MeSH, as NLM's XML or as rows with `id`, `name`, `tree_numbers` and `entry_terms`."""

from askback.formats.readers.json import rows
from askback.formats.source import Source
from askback.formats.vocabulary import Vocabulary
from askback.records import Skipped, VocabularyEntry

KINDS = dict(
    zip(
        "ABCDEFGHIJKLMNVZ",
        "anatomy organism disease chemical technique psychology phenomenon discipline society technology humanities information person health_care publication_type place".split(),
        strict=True,
    )
)


def read_json(source: Source) -> Vocabulary:
    found = [
        dict(zip(row.header, row.cells, strict=True)) for row in rows(source) if not isinstance(row, Skipped)
    ]
    owners = {number: row["id"] for row in found for number in row["tree_numbers"]}
    entries = []
    for row in found:
        parents = (owners.get(number.rpartition(".")[0]) for number in row["tree_numbers"])
        kind = KINDS[row["tree_numbers"][0][0]] if row["tree_numbers"] else "concept"
        entries.append(
            VocabularyEntry(
                row["id"],
                row["name"],
                kind,
                tuple(row["entry_terms"]),
                tuple(dict.fromkeys(filter(None, parents))),
            )
        )
    return Vocabulary("mesh", entries)
