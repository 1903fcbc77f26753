// name: values
UNWIND $ids AS id MATCH (d:Document {id: id}) RETURN collect([id, [] + coalesce(d[$field], [])]) AS values;

// name: ancestry
// A concept has more concepts above it than any broader one has.
CALL () { MATCH (e:Entity) WHERE e._key IN $keys RETURN e UNION MATCH (e:Entity) WHERE e.id IN $ids RETURN e }
WITH e WHERE e.vocabulary IS NOT NULL
MATCH (e)-[:BROADER*0..]->(concept) WITH DISTINCT concept
WITH concept, COUNT { MATCH (concept)-[:BROADER*0..]->(above) RETURN DISTINCT above } AS depth
RETURN concept.id AS id, concept.name AS name, concept._key AS key, [(concept)-[:BROADER]->(up) | up.id] AS broader
ORDER BY depth DESC, id;

// name: all
MATCH (p:Profile)
RETURN p.name AS name, p.by AS by, p.classes AS classes, p.documents AS documents, p.many AS many,
       p.method AS method, p.using AS using, p.languages AS languages ORDER BY name;

// name: fetch
MATCH (p:Profile {name: $name})
RETURN p{.*, _examples: CASE WHEN $examples THEN p._examples END} AS profile, COLLECT {
  MATCH (p)-[:HAS_CLASS]->(c) WITH c ORDER BY c._number RETURN c{.name, .bias, .broader, ._columns, ._weights}
} AS classes;

// name: create
CREATE (p:Profile) SET p = $properties
WITH p UNWIND $classes AS class CREATE (p)-[:HAS_CLASS]->(c:ProfileClass) SET c = class;

// name: delete
MATCH (p:Profile {name: $name}) CALL (p) { MATCH (p)-[:HAS_CLASS]->(c) DETACH DELETE c } DETACH DELETE p;

// name: wordings
UNWIND $ids AS id MATCH (e:Entity {id: id})
RETURN collect([id, [e.name] + coalesce(e.synonyms, []), COLLECT {
  MATCH (e)<-[:BROADER*1..]-(narrower) WITH DISTINCT narrower LIMIT $most RETURN narrower.name
}]) AS concepts;
