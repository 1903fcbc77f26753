// name: validate
UNWIND $queries AS query
RETURN collect(COUNT { CALL db.index.fulltext.queryNodes($index, query, {limit: $most}) YIELD node RETURN node }) AS hits;

// name: related
UNWIND $answers AS answer
RETURN collect(EXISTS {
  MATCH (e:Entity {_key: answer})-[r:RELATED]-(other:Entity)
  WHERE other._key IN $names AND r.predicate <> $cooccurrence AND NOT coalesce(r.negated, false)
}) AS related;

// name: predicates
MATCH (:Entity)-[r:RELATED]->() RETURN collect(DISTINCT r.predicate) AS predicates;

// name: step
// $inward predicates lead from the answers to the known entities, and $outward ones the other way.
MATCH (known:Entity) WHERE known.id IN $ids
MATCH (known)-[r:RELATED]-(answer:Entity)
WHERE r.predicate IN CASE WHEN endNode(r) = known THEN $inward ELSE $outward END AND NOT coalesce(r.negated, false)
RETURN known.id AS known, answer.id AS id, coalesce(answer.name, answer.id) AS name, r.predicate AS predicate,
       coalesce(r.confidence, 1.0) AS confidence, r.document AS document, coalesce(r.evidence, []) AS sentences;

// name: narrower
MATCH (e:Entity) WHERE e.id IN $ids MATCH (e)<-[:BROADER*]-(narrower) RETURN collect(DISTINCT narrower.id) AS ids;

// name: kinds
MATCH (e:Entity) RETURN collect(DISTINCT e.kind) AS kinds;

// name: of_kind
MATCH (e:Entity) WHERE e.id IN $ids
  AND (e.kind IS NULL OR e.kind IN $kinds OR EXISTS { (e)-[:BROADER*]->(broader) WHERE broader.id IN $broader })
RETURN collect(e.id) AS ids;

// name: without_keys
MATCH (e:Entity) WHERE e._key IS NULL AND e.name IS NOT NULL RETURN collect([e.id, e.name]) AS entities;
