"""Small corpora, and all that analysis has put into their graphs."""

DOCUMENTS = [
    {"id": "compound", "title": "Air pollution in cities", "text": "Air pollution harms children. Acme Corporation measured it in Paris."},
    {"id": "of", "title": "A warning", "text": "The pollution of the air is rising."},
    {"id": "passive", "title": "Smoke 🏭 über alles", "text": "  The air was polluted by factories.\n\nWe found the smoke in Paris. It has β-agonists 😀 too. "},
    {"id": "water", "title": "Water pollution", "text": "Fresh air reduces stress."},
    {"id": "elided", "title": "Immunity", "text": "The virus infects B and T cells in mice."},
    {"id": "literal", "title": "B cells", "text": "Aspirin inhibits B cells. Aspirin does not cause asthma."},
    {"id": "blank", "title": "Only a title", "text": ""},
]  # fmt: skip

VOCABULARY = "id,name,kind\nb,B cells,cell\nt,T cells,cell\nasa,aspirin,drug\nasthma,asthma,disease\n"


def snapshot(corpus):
    prefix = corpus.store.schema.prefix
    labels = "|".join(prefix + label for label in ("Document", "SDA", "Frame", "Entity"))
    name = "coalesce({0}.sigmatics, {0}.id, {0}._key)"
    nodes = corpus.cypher(
        f"MATCH (n:{labels}) RETURN {name.format('n')} AS name, "
        f"CASE WHEN n:{prefix}Document THEN n._analysed ELSE properties(n) END AS properties"
    )
    edges = corpus.cypher(
        f"MATCH (n:{labels})-[r]->(m:{labels}) "
        f"RETURN {name.format('n')} AS source, type(r) AS type, {name.format('m')} AS target, properties(r) AS properties"
    )

    def ordered(value):
        return (
            sorted((key, ordered(each)) for key, each in value.items()) if isinstance(value, dict) else value
        )

    return sorted(repr(ordered(row)) for row in nodes + edges)


def found(corpus, query):
    return set(corpus.search(query).ids)
