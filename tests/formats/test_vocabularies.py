import json

import pytest
from tests.formats.reading import FIXTURES, write

from askback.errors import FileError
from askback.formats import read_vocabulary
from askback.records import VocabularyEntry

DESCRIPTORS = [("D1", "Infections", "C01", "Infections"), ("D2", "Influenza", "C01.748.310", "Flu")]
MESH = {
    "a.jsonl": "\n".join(
        json.dumps({"id": id, "name": name, "tree_numbers": [number], "entry_terms": [term]})
        for id, name, number, term in DESCRIPTORS
    ),
    "a.xml": "<DescriptorRecordSet>{}</DescriptorRecordSet>".format(
        "".join(
            f"<DescriptorRecord><DescriptorUI>{id}</DescriptorUI><DescriptorName><String>{name}</String>"
            f"</DescriptorName><TreeNumberList><TreeNumber>{number}</TreeNumber></TreeNumberList>"
            f"<ConceptList>"
            f"<Concept><TermList><Term><String>{term}</String></Term></TermList></Concept></ConceptList>"
            "</DescriptorRecord>"
            for id, name, number, term in DESCRIPTORS
        )
    ),
}
GRAINS = {
    "grains.obo": """format-version: 1.2
[Term]
id: g:1
name: grain

[Term]
id: g:2
name: rye ! a comment
synonym: "secale" EXACT []
synonym: "grass" BROAD []
is_a: g:1 ! grain
is_a: g:3

[Term]
id: g:3
name: corn
is_obsolete: true

[Typedef]
id: part_of
name: part of
""",
    "grains.ttl": """@prefix s: <http://www.w3.org/2004/02/skos/core#> .
<g:1> a s:Concept; s:prefLabel "Korn"@de, "grain"@en; s:narrower <g:2> .
<g:2> a s:Concept; s:prefLabel "rye"@en; s:altLabel "secale", "Roggen"@de .
<g:3> a s:Concept; s:prefLabel "corn"; <http://www.w3.org/2002/07/owl#deprecated> true .
""",
    "grains.rdf": """<!DOCTYPE r:RDF [<!ENTITY s "http://www.w3.org/2004/02/skos/core#">]>
<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="&s;">
<Concept r:about="g:1"><prefLabel>grain</prefLabel></Concept>
<Concept r:about="g:2"><prefLabel>rye</prefLabel><altLabel>secale</altLabel>
<broader r:resource="g:1"/></Concept>
<Concept r:about="g:3"/></r:RDF>""",
    "grains.csv": "Grains\n\nID;Term;Synonym 1;Parent;Obsolete\ng:1;grain;;;\ng:2;rye;secale;Grain;\n"
    "g:3;corn;;;yes\n",
}


@pytest.mark.parametrize("name", MESH)
def test_mesh(tmp_path, name):
    vocabulary = read_vocabulary(write(tmp_path, name, MESH[name]))
    assert vocabulary.name == "mesh"
    assert vocabulary.entries == [
        VocabularyEntry("D1", "Infections", "disease"),
        VocabularyEntry("D2", "Influenza", "disease", ("Flu",), ("D1",)),
    ]


@pytest.mark.parametrize("name", GRAINS)
def test_formats_agree(tmp_path, name):
    vocabulary = read_vocabulary(write(tmp_path, name, GRAINS[name]))
    assert (vocabulary.name, len(vocabulary.skipped)) == ("grains", 1)
    assert vocabulary.entries == [
        VocabularyEntry("g:1", "grain", "concept"),
        VocabularyEntry("g:2", "rye", "concept", ("secale",), ("g:1",)),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "name,synonyms\nrye,secale|black grain\n"),
        ("a.csv", 'name,synonyms\nrye,"secale, black grain"\n'),
        ("a.csv", "term,synonym\nrye,secale\nrye,black grain\n"),
        ("a.csv", "rye,secale,black grain\n"),
        ("a.txt", "# grains\nrye\tsecale\tblack grain\n"),
        ("a.json", '[{"name": "rye", "aliases": ["secale", "black grain"]}]'),
    ],
)
def test_plain_tables(tmp_path, name, content):
    entries = read_vocabulary(write(tmp_path, name, content)).entries
    assert entries == [VocabularyEntry("rye", "rye", "concept", ("secale", "black grain"))]


def test_a_parent_without_a_row_becomes_a_term(tmp_path):
    entries = read_vocabulary(write(tmp_path, "a.csv", "name,parent,kind\nrye,grain,Food\n")).entries
    assert entries == [
        VocabularyEntry("rye", "rye", "food", (), ("grain",)),
        VocabularyEntry("grain", "grain", "food"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "Export\n\nid,title\n1,Dough\n", "its columns are 'id', 'title'"),
        ("a.ttl", '@prefix s: <s:> .\n<a> s:b "c', "RDF is broken"),
        ("a.txt", "\n", "no terms"),
        ("a.nbib", (FIXTURES / "paper.nbib").read_bytes(), "documents, not a vocabulary"),
    ],
)
def test_refusals(tmp_path, name, content, message):
    with pytest.raises(FileError, match=message):
        read_vocabulary(write(tmp_path, name, content))
