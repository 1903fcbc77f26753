// Nodes are named by elementId here: an id may be missing or doubled, and its index dropped.

// name: locks
MATCH (lock:AskbackLock) RETURN count(lock) AS count;

// name: make_lock
MERGE (:AskbackLock {name: 'writer'});

// name: any_analysed
RETURN EXISTS { MATCH (d:Document) WHERE d._analysed IS NOT NULL } AS found;

// name: misnamed
// <label> is known by <key>. Of several with one name, the first keeps it.
MATCH (n:<label>) WITH n.<key> AS name, collect(n) AS nodes
WHERE size(nodes) > 1 OR NOT name IS :: STRING NOT NULL OR name = ''
WITH name, COLLECT { UNWIND nodes AS n RETURN n ORDER BY n._origin IS NULL, elementId(n) } AS nodes
UNWIND CASE WHEN name IS :: STRING NOT NULL AND name <> '' THEN nodes[1..] ELSE nodes END AS n
RETURN elementId(n), name;

// name: names_taken
MATCH (n:<label>) WHERE n.<key> IN $names RETURN collect(n.<key>) AS names;

// name: set
UNWIND $rows AS row MATCH (n) WHERE elementId(n) = row[0] SET n += row[1];

// name: entities
MATCH (e:Entity) RETURN elementId(e), e.id, e.name, e.synonyms, e._key, e._synonym_keys, e._unnamed;

// name: homes
MATCH (d:Document) RETURN elementId(d), CASE WHEN d._block IS :: INTEGER AND d._block >= 0 THEN d._block END;

// name: block_numbers
MATCH (block:WordBlock) WHERE block.number IS :: INTEGER NOT NULL RETURN collect(DISTINCT block.number) AS numbers;

// name: drop_block
MATCH (block:WordBlock {number: $number}) DETACH DELETE block;

// name: documents
UNWIND $nodes AS node MATCH (d:Document) WHERE elementId(d) = node
RETURN node, properties(d) AS properties,
  [(d)-[link:TAGGED]->(e:Entity) | [e.id, e.name, link.source, link.major, link.qualifiers]] AS tags,
  [(d)-[link:MENTIONS]->(e:Entity) | [e.id, link.count, keys(link) = ['count']]] AS mentions,
  [(d)-[:CONTAINS]->(s:Sentence) | [s.field, s.start, s.signal,
    [(s)-[:CONTAINS]->(m:Mention) | [(m)-[:DENOTES]->(e:Entity) | e.id][0]]]] AS sentences;

// name: complete_tags
UNWIND $ids AS id MATCH (:Document {id: id})-[link:TAGGED]->(:Entity)
SET link.source = coalesce(link.source, $source), link.major = coalesce(link.major, false),
    link.qualifiers = coalesce(link.qualifiers, []);

// name: set_mentions
UNWIND $rows AS row MATCH (d:Document {id: row[0]}), (e:Entity {id: row[1]})
MERGE (d)-[link:MENTIONS]->(e) SET link.count = row[2];

// name: drop_mentions
UNWIND $rows AS row MATCH (:Document {id: row[0]})-[link:MENTIONS]->(:Entity {id: row[1]})
WHERE keys(link) = ['count'] DELETE link;

// name: drop_similar
UNWIND $ids AS id MATCH (:Document {id: id})-[link:SIMILAR]-(:Document) WHERE keys(link) = ['score']
WITH DISTINCT link DELETE link;

// name: sentences_of
UNWIND $ids AS id MATCH (:Document {id: id})-[:CONTAINS]->(s:Sentence) RETURN collect(elementId(s)) AS nodes;

// name: forget_analysis
UNWIND $ids AS id MATCH (d:Document {id: id}) REMOVE d._analysed
WITH collect(id) AS ids MATCH (:Entity)-[r:RELATED]->() WHERE r.document IN ids DELETE r;

// name: retire
// Sentences go with their mentions. One that somebody has annotated stays, under a label that nothing searches.
UNWIND $nodes AS node MATCH (top) WHERE elementId(top) = node
UNWIND [top] + [(top)-[:CONTAINS]->(m:Mention) | m] AS n
WITH DISTINCT n, size(labels(n)) > 2 OR any(key IN keys(n) WHERE NOT key IN $keys AND NOT key STARTS WITH '_')
  OR EXISTS { (n)-[r]-() WHERE NOT type(r) IN ['CONTAINS', 'STATES', 'DENOTES'] } AS annotated
WITH collect(CASE WHEN annotated THEN n END) AS kept, collect(CASE WHEN NOT annotated THEN n END) AS gone
FOREACH (n IN kept + gone | FOREACH (e IN [(n)-[:DENOTES]->(e) WHERE e.vocabulary IS NULL | e] | SET e._unnamed = true))
FOREACH (n IN gone | DETACH DELETE n)
WITH kept UNWIND kept AS n REMOVE n:SDA:Sentence:Mention SET n:Outdated
WITH n MATCH (n)-[r:CONTAINS|STATES|DENOTES]-() WITH DISTINCT r DELETE r;

// name: loose_sentences
MATCH (n:Sentence) WHERE NOT EXISTS { (n)<-[:CONTAINS]-(:Document) } RETURN elementId(n), n.signal
UNION ALL
MATCH (n:Mention) WHERE NOT EXISTS { (n)<-[:CONTAINS]-(:Sentence) } RETURN elementId(n), n.signal;

// name: loose_relations
MATCH (:Entity)-[r:RELATED]->() WHERE r.document IS NOT NULL AND r.evidence IS NOT NULL
  AND NOT EXISTS { (:Document {id: r.document}) }
RETURN elementId(r), r.document;

// name: loose_nodes
MATCH (n:Alias) WHERE n.withdrawn IS NULL AND NOT EXISTS { (n)--() } RETURN elementId(n) AS node, n.id AS name
UNION ALL MATCH (n:Frame) WHERE NOT EXISTS { (n)--() } AND n._key IS NOT NULL RETURN elementId(n) AS node, n._key AS name
UNION ALL MATCH (n:WordBlock) WHERE NOT n.number IS :: INTEGER NOT NULL RETURN elementId(n) AS node, 'a block' AS name;

// name: delete_relationships
UNWIND $nodes AS id MATCH ()-[r]->() WHERE elementId(r) = id DELETE r;

// name: delete_nodes
UNWIND $nodes AS node MATCH (n) WHERE elementId(n) = node DETACH DELETE n;

// name: keep_entities
// Tidying drops an entity that no document has, unless it is marked as somebody's own.
MATCH (e:Entity) WHERE e.vocabulary IS NULL AND NOT EXISTS { (e)<-[:TAGGED|MENTIONS]-() }
  AND (size(labels(e)) > 1 OR any(key IN keys(e) WHERE NOT key IN ['id', 'name', 'kind'] AND NOT key STARTS WITH '_')
    OR EXISTS { (e)-[r]-() WHERE NOT type(r) IN ['SUBSET_OF', 'DENOTES'] AND r.evidence IS NULL })
SET e._own = true;

// name: indexed
CALL db.index.fulltext.queryNodes($index, '*:*') YIELD node WITH count(node) AS indexed
RETURN indexed, COUNT { MATCH (d:Document) WHERE d._words IS :: STRING NOT NULL } AS stored;

// name: figures
MATCH (query:Query)-[edge:DESCRIBES]->(set:DocumentSet) WHERE query.text IS :: STRING NOT NULL
RETURN query.text AS text, query._within AS within, set.name AS name, edge{.precision, .recall} AS figures;
