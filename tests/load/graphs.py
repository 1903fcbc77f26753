"""What the tests of loading share: files to load, and all that a corpus holds."""

import json

from askback.language.word_block import WordBlock

LONG_TITLE = "Insulin resistance in obese laboratory mice"


def jsonl(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def ris(path, *papers):
    """Each paper is a dict from RIS tag to value."""
    entries = ({"TY": "JOUR", "TI": LONG_TITLE, "PY": 2020, **paper, "ER": ""} for paper in papers)
    path.write_text("".join(f"{tag}  - {value}\n" for entry in entries for tag, value in entry.items()))
    return path


def pubmed_xml(path, titles, deleted=()):
    articles = "".join(
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>{title}</ArticleTitle>"
        "</Article></MedlineCitation></PubmedArticle>\n"
        for pmid, title in titles.items()
    )
    deletions = "".join(f"<DeleteCitation><PMID>{pmid}</PMID></DeleteCitation>\n" for pmid in deleted)
    path.write_text(f'<?xml version="1.0"?>\n<PubmedArticleSet>\n{articles}{deletions}</PubmedArticleSet>\n')
    return path


def counts(result):
    """The outcomes that occurred. They must add up to what was read."""
    found = {name: getattr(result, name) for name in ("new", "updated", "merged", "unchanged", "deleted")}
    found["skipped"] = len(result.skipped)
    assert sum(found.values()) == result.read
    return {name: count for name, count in found.items() if count}


def by_id(corpus):
    return {document.id: document for document in corpus.documents()}


def revision(corpus):
    return corpus.store.state()["revision"]


def graph(corpus):
    """Nodes, relationships and words, without the bookkeeping in which equal corpora may differ."""
    prefix = corpus.store.schema.prefix
    labels = "|".join(
        f"`{prefix}{label}`" for label in ("Document", "Entity", "DocumentSet", "Alias", "Term")
    )

    def shown(properties):
        kept = {
            name: value for name, value in properties.items() if name not in ("_origin", "_block", "_file")
        }
        return json.dumps(kept, sort_keys=True)

    nodes = corpus.cypher(f"MATCH (n:{labels}) RETURN n")
    edges = corpus.cypher(
        f"MATCH (a:{labels})-[r]->(b) RETURN a.id AS a, type(r) AS type, r, coalesce(b.id, b.name) AS b"
    )
    blocks = [
        WordBlock.from_properties(row["block"]) for row in corpus.store.read("blocks.fetch", numbers=None)
    ]
    return {
        "nodes": sorted(shown(row["n"]) for row in nodes),
        "edges": sorted((row["a"], row["type"], shown(row["r"]), row["b"]) for row in edges),
        "words": sorted(pair for block in blocks for pair in block.documents()),
        "vocabulary": sorted({word for block in blocks for word in block.words}),
        "state": {name: value for name, value in corpus.store.state().items() if name != "revision"},
    }


def clear(corpus):
    if corpus.store.exists():
        labels = "|".join(label for label in corpus.store.schema.labels if "Askback" not in label)
        corpus.cypher(f"MATCH (n:{labels}) DETACH DELETE n", write=True)
        corpus.store.write(fields=[], readings=None, untidy=None, removing=None, relinking=None)
    return corpus
