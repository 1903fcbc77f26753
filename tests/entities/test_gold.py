import json

import pytest

from askback.errors import FileError
from askback.formats.gold import read_gold

PUBTATOR = """7|t|Café aspirin.
7|a|Rénal and liver failure.
7\t5\t12\taspirin\tChemical\tMESH:D1
7\t14\t37\tRénal and liver failure\tDisease\tD2|D3
7\tCID\tD1\tD2
"""
BIOC_XML = """<collection><document><id>7</id>
<passage><infon key="type">title</infon><offset>0</offset><text>Café aspirin.</text>
<annotation id="a"><infon key="type">Chemical</infon><infon key="MESH">D1</infon>
<location offset="6" length="7"/><text>aspirin</text></annotation></passage>
<passage><offset>15</offset><text>Rénal and liver failure.</text>
<annotation id="b"><infon key="type">Disease</infon><infon key="MESH">D2|D3</infon>
<location offset="15" length="24"/><text>Rénal and liver failure</text></annotation></passage>
<relation><infon key="relation">CID</infon><infon key="Chemical">D1</infon><infon key="Disease">D2</infon></relation>
</document></collection>"""


def _passage(kind, offset, text, name, start, infons):
    annotation = {"id": name, "infons": infons, "text": name, "locations": [{"offset": start}]}
    return {"infons": {"type": kind}, "offset": offset, "text": text, "annotations": [annotation]}


BIOC_JSON = json.dumps(
    {
        "id": "7",
        "passages": [
            _passage(
                "title", 0, "Café aspirin.", "aspirin", 5, {"type": "Chemical", "identifier": "MESH:D1"}
            ),
            _passage(
                "abstract",
                20,
                "Rénal and liver failure.",
                "Rénal and liver failure",
                20,
                {"type": "Disease", "identifier": "D2,D3"},
            ),
        ],
        "relations": [{"infons": {"type": "CID", "entity1": "D1", "entity2": "D2"}}],
    }
)


def gold_of(tmp_path, content):
    (tmp_path / "gold").write_text(content, "utf-8")
    return read_gold(tmp_path / "gold")


@pytest.mark.parametrize("content", [PUBTATOR, BIOC_XML, BIOC_JSON], ids=["pubtator", "xml", "json"])
def test_every_format_gives_the_same(tmp_path, content):
    gold = gold_of(tmp_path, content)
    [document] = gold.documents
    assert (document.id, document.text, document.title_end) == (
        "7",
        "Café aspirin. Rénal and liver failure.",
        13,
    )
    assert document.mentions == [(5, 12, "Chemical", ("D1",)), (14, 37, "Disease", ("D2", "D3"))]
    assert document.relations == [("D1", "CID", "D2")] and not gold.skipped


def test_wrong_annotations_are_left_out_with_their_lines(tmp_path):
    gold = gold_of(tmp_path, PUBTATOR + "7\t1\t8\taspirin\tChemical\tD1\n8\t5\t12\taspirin\tChemical\n7\t5\n")
    assert [skipped.line for skipped in gold.skipped] == [6, 7, 8]
    assert len(gold.documents[0].mentions) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("7|t|A title.\n7|a|A text.\n", "no usable annotations"),
        ("id,text\n1,a\n", "neither PubTator nor BioC"),
    ],
)
def test_files_without_gold(tmp_path, content, cause):
    with pytest.raises(FileError, match=cause):
        gold_of(tmp_path, content)
