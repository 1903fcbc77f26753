// name: links
UNWIND $ids AS id MATCH (:Document {id: id})-[link:TAGGED|MENTIONS]->(e:Entity)
RETURN id AS source, e.id AS target, type(link) AS type, properties(link) AS properties ORDER BY source, target, type;

// name: entities
UNWIND $ids AS id MATCH (e:Entity {id: id}) RETURN collect(properties(e)) AS entities;

// name: memberships
UNWIND $ids AS id MATCH (:Document {id: id})-[link:IN]->(set:DocumentSet)
RETURN id AS source, set.name AS target, type(link) AS type, properties(link) AS properties;

// name: broader
UNWIND $ids AS id MATCH (:Entity {id: id})-[link:BROADER]->(broader:Entity) WHERE broader.id IN $ids
RETURN id AS source, broader.id AS target, type(link) AS type, properties(link) AS properties;

// name: descriptions
MATCH (query:Query)-[link:DESCRIBES]->(set:DocumentSet) WHERE set.name IN $names
RETURN query.text AS source, set.name AS target, type(link) AS type, properties(link) AS properties;

// name: subset_edges
CALL () { MATCH (n:Entity) RETURN n UNION ALL MATCH (n:Term) RETURN n }
MATCH (n)-[edge:SUBSET_OF]->(m) WHERE edge.set IN $names
RETURN [node IN [n, m] | [CASE WHEN node:Term THEN 'Term' ELSE 'Entity' END, properties(node)]] AS ends,
       properties(edge) AS properties;
