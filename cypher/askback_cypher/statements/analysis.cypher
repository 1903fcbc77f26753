// A document's `_analysed` is the stamp of the model and lessons that read it. It is 'syntax' where its
// sentences and frames stand, but its mentions and relations went with a change of vocabulary.

// name: constrain_frames
CREATE CONSTRAINT askback_frame IF NOT EXISTS FOR (f:Frame) REQUIRE f._key IS UNIQUE;

// name: index_stamps
CREATE INDEX askback_analysed IF NOT EXISTS FOR (d:Document) ON (d._analysed);

// name: index_expansions
CREATE TEXT INDEX askback_elided IF NOT EXISTS FOR (s:Sentence) ON (s._elided);

// name: counts
RETURN COUNT { (:Document) } AS documents,
       COUNT { MATCH (d:Document) WHERE d._analysed IS NOT NULL } AS parsed,
       COUNT { MATCH (d:Document {_analysed: $stamp}) } AS analysed;

// name: pending
// Without a stamp, any analysis will do.
MATCH (d:Document) WHERE d._analysed IS NULL OR d._analysed <> $stamp RETURN collect(d.id) AS ids;

// name: pending_among
UNWIND $ids AS id MATCH (d:Document {id: id}) WHERE d._analysed IS NULL OR d._analysed <> $stamp
RETURN collect(id) AS ids;

// name: in_languages
UNWIND $ids AS id MATCH (d:Document {id: id}) WHERE d._language IN $languages
RETURN d._language AS language, collect(id) AS ids ORDER BY language;

// name: sizes
UNWIND $ids AS id MATCH (d:Document {id: id})
RETURN collect([id, size(d.title) + size(d.text)]) AS sizes;

// name: without_trees
UNWIND $ids AS id MATCH (d:Document {id: id})
WHERE EXISTS { (d)-[:CONTAINS]->(s) WHERE s.heads IS NULL } RETURN collect(id) AS ids;

// name: texts
UNWIND $ids AS id MATCH (d:Document {id: id})
RETURN id, d.title AS title, d.text AS text, coalesce(d._language, 'en') AS language,
       d._analysed IS NOT NULL AS was_analysed,
       EXISTS { (d)-[:CONTAINS]->(s) WHERE s.heads IS NOT NULL } AS with_trees;

// name: put
CALL () {
  UNWIND $frames AS row
  MERGE (f:Frame {_key: row[0]}) ON CREATE SET f.head = row[1], f.modifier = row[2]
  RETURN collect(f) AS frames
}
CALL () {
  UNWIND $entities AS id MERGE (e:Entity {id: id}) RETURN collect(e) AS entities
}
FOREACH (e IN [e IN entities WHERE e.vocabulary IS NULL AND e._unnamed IS NULL] | SET e._unnamed = true)
WITH frames, entities UNWIND $documents AS document MATCH (d:Document {id: document.id})
SET d._analysed = $stamp
FOREACH (sentence IN document.sentences |
  CREATE (d)-[:CONTAINS]->(s:SDA:Sentence) SET s = sentence[0]
  FOREACH (f IN [i IN sentence[1] | frames[i]] | CREATE (s)-[:STATES]->(f))
  FOREACH (mention IN sentence[2] | FOREACH (e IN [entities[mention[0]]] |
    CREATE (s)-[:CONTAINS]->(m:SDA:Mention)-[:DENOTES]->(e) SET m = mention[1])))
FOREACH (named IN document.counts | FOREACH (e IN [entities[named[0]]] |
  CREATE (d)-[:MENTIONS {count: named[1]}]->(e)))
FOREACH (relation IN document.relations |
  FOREACH (subject IN [entities[relation[0]]] | FOREACH (object IN [entities[relation[1]]] |
    CREATE (subject)-[r:RELATED]->(object) SET r = relation[2])));

// name: unmention
UNWIND $ids AS id MATCH (:Document {id: id})-[link:MENTIONS]->() DELETE link;

// name: keep
// An analysed document's MENTIONS are the counts of its mentions, and not what `load` finds.
UNWIND $documents AS document MATCH (d:Document {id: document[0]}) SET d._analysed = document[1]
WITH d WHERE d._analysed <> 'syntax'
CALL (d) { MATCH (d)-[link:MENTIONS]->() DELETE link }
MATCH (d)-[:CONTAINS]->()-[:CONTAINS]->()-[:DENOTES]->(e)
WITH d, e, count(*) AS count CREATE (d)-[:MENTIONS {count: count}]->(e);

// name: drop_relations
UNWIND $ids AS id MATCH (:Document {id: id})-[:CONTAINS]->()-[:CONTAINS]->()-[:DENOTES]->(e)
WITH DISTINCT e
FOREACH (_ IN CASE WHEN e.vocabulary IS NULL THEN [1] END | SET e._unnamed = true)
WITH e MATCH (e)-[r:RELATED]->() WHERE r.document IN $ids DELETE r;

// name: drop_sentences
UNWIND $ids AS id MATCH (d:Document {id: id}) WHERE d._analysed IS NOT NULL REMOVE d._analysed
WITH d MATCH (d)-[:CONTAINS]->(s:Sentence)
WITH s, [(s)-[:STATES]->(f) | f] AS frames, [(s)-[:CONTAINS]->(m) | m] AS mentions
FOREACH (m IN mentions | DETACH DELETE m) DETACH DELETE s
WITH collect(frames) AS lists UNWIND lists AS frames UNWIND frames AS f
WITH DISTINCT f WHERE NOT EXISTS { (f)<-[:STATES]-() } DETACH DELETE f;

// name: any_relations
RETURN EXISTS { MATCH (:Entity)-[r:RELATED]->() WHERE r.document IS NOT NULL } AS found;

// name: drop_some_relations
MATCH (:Entity)-[r:RELATED]->() WHERE r.document IS NOT NULL WITH r LIMIT 50000 DELETE r;

// name: with_mentions
MATCH (d:Document) WHERE d._analysed <> 'syntax' RETURN collect(d.id) AS ids;

// name: drop_mentions
UNWIND $ids AS id MATCH (d:Document {id: id}) SET d._analysed = 'syntax'
WITH d MATCH (d)-[:CONTAINS]->()-[:CONTAINS]->(m:Mention) DETACH DELETE m;

// name: drop_subset_edges
MATCH (:Entity)-[edge:SUBSET_OF]->() WHERE edge.set IN $names DELETE edge;

// name: any_unnamed
RETURN EXISTS { (:Entity {_unnamed: true}) } AS found;

// name: name_entities
// An entity that no vocabulary has takes the commonest name and kind of its mentions, so the order in
// which documents came and went leaves no trace.
MATCH (e:Entity {_unnamed: true}) WITH e LIMIT 20000 REMOVE e._unnamed
WITH e WHERE e.vocabulary IS NULL AND NOT EXISTS { (e)<-[:TAGGED]-() }
CALL (e) {
  MATCH (e)<-[:DENOTES]-(m)
  WITH m._name AS name, m._key AS key, m.pragmatics AS kind, count(*) AS uses WHERE name IS NOT NULL
  RETURN name, key, kind ORDER BY uses DESC, size(name), name DESC, kind LIMIT 1
}
SET e.name = name, e._key = key, e.kind = kind;

// name: narrower
MATCH (top:Entity)<-[:BROADER*0..]-(e) WHERE top.id IN $ids RETURN collect(DISTINCT e.id) AS ids;

// name: same_text
UNWIND $documents AS document MATCH (d:Document {id: document[0]}) WHERE d._analysed IS NOT NULL
RETURN d.id AS id, d._analysed AS stamp, d.title = document[1] AND d.text = document[2]
       AND coalesce(d._language, 'en') = document[3] AS same;

// name: frame_keys
UNWIND $ids AS id MATCH (d:Document {id: id})
RETURN collect([id, [(d)-[:CONTAINS]->()-[:STATES]->(f) | f._key]]) AS documents;

// name: commonest_frames
UNWIND $ids AS id MATCH (:Document {id: id})-[:CONTAINS]->(s)-[:STATES]->(f)
WHERE $keys IS NULL OR any(key IN $keys WHERE f._key STARTS WITH key OR (key STARTS WITH '<' AND f._key CONTAINS key))
WITH f, count(*) AS uses ORDER BY uses DESC, f._key LIMIT $limit RETURN collect(f._key) AS keys;

// name: frame_uses
UNWIND $keys AS key MATCH (f:Frame {_key: key})
CALL (f) { MATCH (f)<-[:STATES]-(s)<-[:CONTAINS]-(d) RETURN s, d }
WITH * WHERE d.id IN $ids
RETURN key, f.head AS head, f.modifier AS modifier, count(*) AS sentences, count(DISTINCT d) AS documents,
       min(s.signal) AS example;

// name: sentences
UNWIND $ids AS id MATCH (:Document {id: id})-[:CONTAINS]->(s)
RETURN id, s.field AS field, s.signal AS text, [(s)-[:STATES]->(f) | [f._key, f.head, f.modifier]] AS frames,
       s.ellipses AS ellipses, s.expressions AS expressions, s._elided AS elided
ORDER BY id, s.field DESC, s.start;
