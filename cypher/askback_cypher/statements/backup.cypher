// <ours> stands for the corpus's labels but the lock's, and <content> for those without its own node too.
// <utc> lists the keys of the map p whose times are in the zone UTC.

// name: utc
[key IN keys(p) WHERE CASE WHEN p[key] IS :: ZONED DATETIME | LIST<ZONED DATETIME>
  THEN any(time IN [] + p[key] WHERE time.timezone = 'UTC') END];

// name: count
MATCH (n:<content>) RETURN count(n) AS nodes;

// name: nodes
MATCH (n:<ours>) WITH n, properties(n) AS p RETURN elementId(n), labels(n), p, <utc>;

// name: neighbours
MATCH (:<ours>)--(n) WHERE NOT n:<ours>|<lock> WITH DISTINCT n
WITH n, properties(n) AS p RETURN elementId(n), labels(n), p, <utc>;

// name: outgoing
MATCH (a:<ours>)-[r]->(b) WHERE NOT b:<lock>
WITH a, r, b, properties(r) AS p RETURN elementId(a), type(r), elementId(b), p, <utc>;

// name: incoming
MATCH (b:<ours>) WITH b MATCH (a)-[r]->(b) WHERE NOT a:<ours>|<lock>
WITH a, r, b, properties(r) AS p RETURN elementId(a), type(r), elementId(b), p, <utc>;

// name: indexes
SHOW INDEXES YIELD name, type, entityType, labelsOrTypes, properties, options, owningConstraint
WHERE type <> 'LOOKUP' AND owningConstraint IS NULL
RETURN name, type, entityType, labelsOrTypes, properties, options.indexConfig AS config;

// name: constraints
SHOW CONSTRAINTS YIELD name, type, entityType, labelsOrTypes, properties, propertyType;

// name: relationship_types
CALL db.relationshipTypes() YIELD relationshipType RETURN collect(relationshipType) AS types;

// name: set_state
MATCH (corpus:AskbackCorpus) WITH corpus, corpus.revision AS revision
SET corpus = $state SET corpus.revision = revision RETURN elementId(corpus) AS id;

// name: detach_marker
MATCH (:AskbackCorpus)-[r]-() DELETE r;

// name: detach_some
// One node may have more relationships than a transaction can hold.
MATCH (n:<content>) WITH n LIMIT 2000 MATCH (n)-[r]-() WITH DISTINCT r LIMIT 50000 DELETE r RETURN count(*) AS count;

// name: delete_some
MATCH (n:<content>) WITH n LIMIT 2000 WHERE NOT EXISTS { (n)--() } DELETE n RETURN count(*) AS count;

// name: candidates
MATCH (n:<labels>) WHERE NOT n:<ours> RETURN elementId(n), labels(n), properties(n);

// name: create_nodes
UNWIND $rows AS properties CREATE (n<labels>) SET n = properties RETURN collect(elementId(n)) AS ids;

// name: create_relationships
UNWIND $rows AS row MATCH (a) WHERE elementId(a) = row[0] MATCH (b) WHERE elementId(b) = row[1]
CREATE (a)-[r:<type>]->(b) SET r = row[2];
