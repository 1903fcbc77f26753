// name: named
CALL () { MATCH (e:Entity) WHERE e._key IN $keys RETURN e UNION MATCH (e:Entity) WHERE e.id IN $ids RETURN e }
RETURN e.id AS id, e.name AS name, e._key AS key, e.kind AS kind, e.vocabulary AS vocabulary,
       EXISTS { (e)<-[:TAGGED]-() } AS is_tag, EXISTS { (e)<-[:MENTIONS]-() } AS is_entity ORDER BY id;

// name: with_synonym
MATCH (e:Entity) WHERE e._synonym_keys IS NOT NULL AND any(key IN e._synonym_keys WHERE key IN $keys)
RETURN e.id AS id, e.name AS name, e._synonym_keys AS keys, e.kind AS kind, e.vocabulary AS vocabulary
ORDER BY id;

// name: all
MATCH (e:Entity)
RETURN collect([e.id, e.name, e.vocabulary, e.kind, [(e)-[:BROADER]->(broader) | broader.id]]) AS entities;

// name: vocabulary_names
MATCH (e:Entity) WHERE e.vocabulary IS NOT NULL RETURN collect([e.id, e.name, e.synonyms]) AS entities;

// name: documents_by_entity
MATCH (e:Entity)
WITH e, CASE WHEN $tags THEN [(e)<-[:TAGGED]-(d) | d.id] ELSE [(e)<-[:MENTIONS]-(d) | d.id] END AS ids
WHERE ids <> [] RETURN collect([e.id, ids]) AS entities;

// name: some_documents_by_entity
UNWIND $ids AS id MATCH (d:Document {id: id})
UNWIND CASE WHEN $tags THEN [(d)-[:TAGGED]->(e:Entity) | e] ELSE [(d)-[:MENTIONS]->(e:Entity) | e] END AS e
WITH e, collect(id) AS ids RETURN collect([e.id, ids]) AS entities;

// name: relatives
MATCH (e:Entity) WHERE e.id IN $ids
CALL (e) {
  MATCH (e)-[:BROADER*0..]->(relative) RETURN DISTINCT relative
  UNION MATCH (e)<-[:BROADER*0..]-(relative) RETURN DISTINCT relative
}
RETURN collect(DISTINCT relative.id) AS ids;

// name: tagged_from
MATCH (e:Entity) WHERE EXISTS { (e)<-[link:TAGGED]-() WHERE link.source IN $sources }
MATCH (e)-[:BROADER*0..]->(broader) RETURN collect(DISTINCT broader.id) AS ids;

// name: unlink
UNWIND $ids AS id MATCH (:Document {id: id})-[link:TAGGED|MENTIONS]->(:Entity) DELETE link;

// name: tag
UNWIND $ids AS id MATCH (d:Document {id: id}) WITH collect(d) AS documents
UNWIND $groups AS group
MERGE (e:Entity {id: group.id}) ON CREATE SET e.name = group.name, e.kind = group.link.source, e._key = group.key
WITH documents, group, e UNWIND group.rows AS row WITH documents[row] AS d, group, e
CREATE (d)-[link:TAGGED]->(e) SET link = group.link;

// name: mention
UNWIND $ids AS id MATCH (d:Document {id: id}) WITH collect(d) AS documents
UNWIND $groups AS group MATCH (e:Entity {id: group.id})
UNWIND range(0, size(group.rows) - 1) AS i WITH documents[group.rows[i]] AS d, group.counts[i] AS count, e
CREATE (d)-[:MENTIONS {count: count}]->(e);

// name: drop_unused_tags
MATCH (e:Entity) WHERE e.vocabulary IS NULL AND NOT EXISTS { (e)<-[:TAGGED|MENTIONS]-() } AND e._own IS NULL
DETACH DELETE e;

// name: vocabulary_owners
MATCH (e:Entity) WHERE e.vocabulary IS NOT NULL RETURN collect([e.id, e.vocabulary, e._file, e._digest]) AS owners;

// name: put_entries
UNWIND $entries AS entry MERGE (e:Entity {id: entry.id}) SET e += entry, e._digest = null
WITH e MATCH (e)-[old:BROADER]->() DELETE old;

// name: put_broader
// The digest comes last: an entry that has one is whole.
UNWIND $entries AS entry MATCH (e:Entity {id: entry.id}) SET e._digest = entry.digest
WITH e, entry UNWIND entry.broader AS id MATCH (broader:Entity {id: id}) MERGE (e)-[:BROADER]->(broader);

// name: delete
UNWIND $ids AS id MATCH (e:Entity {id: id}) DETACH DELETE e;

// name: tag_fields
MATCH (:Entity)<-[link:TAGGED]-() RETURN collect(DISTINCT link.source) AS fields;
