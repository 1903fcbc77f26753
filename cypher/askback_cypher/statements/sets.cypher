// name: all
MATCH (set:DocumentSet)
RETURN set.name AS name, COUNT { (set)<-[:IN]-(:Document) } AS size, set.query AS query ORDER BY name;

// name: names
MATCH (set:DocumentSet) RETURN collect(set.name) AS names;

// name: fetch
MATCH (set:DocumentSet {name: $name})
RETURN properties(set) AS properties, COLLECT { MATCH (d:Document)-[member:IN]->(set) RETURN [d.id, member.rank] } AS members;

// name: definitions
MATCH (set:DocumentSet) WHERE set.name IN $names RETURN set._fields AS fields, set._entities AS entities;

// name: create
CREATE (set:DocumentSet) SET set = $properties;

// name: add_members
MATCH (set:DocumentSet {name: $name})
UNWIND $members AS member MATCH (d:Document {id: member[0]}) CREATE (d)-[:IN {rank: member[1]}]->(set);

// name: rename
MATCH (set:DocumentSet {name: $name}) SET set.name = $new
WITH set CALL () { MATCH (n:Entity) RETURN n UNION ALL MATCH (n:Term) RETURN n }
MATCH (n)-[edge:SUBSET_OF {set: $name}]->() SET edge.set = $new;

// name: delete
MATCH (set:DocumentSet) WHERE set.name IN $names
FOREACH (query IN [(query:Query)-[:DESCRIBES]->(set) | query] | DETACH DELETE query) DETACH DELETE set;

// name: holding
UNWIND $ids AS id MATCH (:Document {id: id})-[:IN]->(set:DocumentSet) RETURN collect(DISTINCT set.name) AS names;

// name: drop_subset_edges
CALL () { MATCH (n:Entity) RETURN n UNION ALL MATCH (n:Term) RETURN n }
MATCH (n)-[edge:SUBSET_OF]->() WHERE $names IS NULL OR edge.set IN $names DELETE edge;

// name: drop_loose_terms
MATCH (term:Term) WHERE NOT EXISTS { (term)--() } DELETE term;

// name: drop_descriptions
MATCH (query:Query)-[:DESCRIBES]->(:DocumentSet {name: $name}) DETACH DELETE query;

// name: add_description
MATCH (set:DocumentSet {name: $name})
OPTIONAL MATCH (set)<-[member:IN]-()
WITH set, sum(member.rank) AS size, count(member) AS members
CREATE (:Query {text: $text, _within: $within, _size: size, _members: members})
       -[:DESCRIBES {precision: $precision, recall: $recall}]->(set);

// name: descriptions
MATCH (query:Query)-[:DESCRIBES]->(set:DocumentSet) RETURN query.text AS text, query._within AS within, set.name AS name;

// name: description_scope
MATCH (query:Query {text: $text})-[:DESCRIBES]->(:DocumentSet {name: $name}) RETURN query._within AS within;

// name: fits
// `size` is the sum of the members' ranks. It is unknown where members have come or gone since it was taken.
MATCH (query:Query)-[edge:DESCRIBES]->(set:DocumentSet)
RETURN query.text AS text, set.name AS name, edge.precision AS precision, edge.recall AS recall,
       CASE WHEN query._members = COUNT { (set)<-[:IN]-() } THEN query._size END AS size,
       query._size = query._members AS unranked;

// name: share
MATCH (query:Query {text: $text})-[:DESCRIBES]->(set:DocumentSet {name: $name})
RETURN CASE WHEN $hits = [] OR query._within IS NULL THEN $hits ELSE [id IN query._within WHERE id IN $hits] END AS hits,
       COLLECT {
         UNWIND $ids AS id MATCH (d:Document {id: id})
         UNWIND [(d)-[member:IN]->(own) WHERE own.name = $name | member.rank] AS rank RETURN [id, rank]
       } AS members
LIMIT 1;

// name: set_description_figures
MATCH (query:Query {text: $text})-[edge:DESCRIBES]->(set:DocumentSet {name: $name})
SET edge.precision = $precision, edge.recall = $recall, query._size = $size, query._members = COUNT { (set)<-[:IN]-() };

// name: clusterings
MATCH (set:DocumentSet) RETURN set.name AS name, set._clustering AS prefix;

// name: add_clusters
UNWIND $clusters AS cluster CREATE (set:DocumentSet) SET set = cluster.properties, set._clustering = $prefix
FOREACH (label IN cluster.labels |
  CREATE (:Query {text: label.text, _within: $within, _size: size(cluster.ids), _members: size(cluster.ids)})
         -[:DESCRIBES {precision: label.precision, recall: label.recall}]->(set))
WITH set, cluster UNWIND cluster.ids AS id MATCH (d:Document {id: id}) CREATE (d)-[:IN {rank: 1.0}]->(set);

// name: mark
// Each of $marks is a set's name and ids. Marks that are made together share a turn.
OPTIONAL MATCH (set:DocumentSet)<-[old:IN]-(:Document) WHERE set.name IN [mark IN $marks | mark[0]]
WITH coalesce(max(old.turn), 0) + 1 AS turn
UNWIND $marks AS mark MERGE (set:DocumentSet {name: mark[0]}) SET set.query = null
WITH set, mark, turn UNWIND mark[1] AS id MATCH (d:Document {id: id}) CREATE (d)-[:IN {rank: 1.0, turn: turn}]->(set);

// name: unmark
UNWIND $ids AS id MATCH (:Document {id: id})-[member:IN]->(set:DocumentSet) WHERE set.name IN $names DELETE member;

// name: last_marked
MATCH (set:DocumentSet)<-[member:IN]-(d:Document) WHERE set.name IN $names AND member.turn IS NOT NULL
WITH member.turn AS turn, collect(d.id) AS ids RETURN ids ORDER BY turn DESC LIMIT 1;

// name: review
OPTIONAL MATCH (:DocumentSet {name: $yes})<-[member:IN]-(d:Document)
WITH collect(d.id) AS yes, coalesce(max(member.turn), 0) AS last_yes
OPTIONAL MATCH (:DocumentSet {name: $no})<-[member:IN]-(d:Document)
RETURN yes, collect(d.id) AS no, count(CASE WHEN member.turn > last_yes THEN 1 END) AS since_yes;
