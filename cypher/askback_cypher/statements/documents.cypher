// name: count
MATCH (d:Document) RETURN count(d) AS count;

// name: ids
MATCH (d:Document) RETURN collect(d.id) AS ids;

// name: known_ids
UNWIND $ids AS id MATCH (d:Document {id: id}) RETURN collect(id) AS ids;

// name: by_alias
UNWIND $ids AS id MATCH (:Alias {id: id})-[:NAMES]->(d:Document) RETURN id AS alias, d.id AS id ORDER BY id;

// name: fetch
UNWIND $ids AS id MATCH (d:Document {id: id})
RETURN d{.*, _words: null, _lemmas: null, _title_words: null, _title_lemmas: null} AS properties,
       [(d)<-[:NAMES]-(alias:Alias) | alias.id] AS aliases;

// name: texts
UNWIND $ids AS id MATCH (d:Document {id: id})
RETURN id, d.title AS title, d.text AS text, coalesce(d._language, 'en') AS language;

// name: with_fields
UNWIND $ids AS id MATCH (d:Document {id: id})
WITH id, d, [name IN $fields WHERE d[name] IS NOT NULL | [name, d[name]]] AS fields WHERE fields <> []
RETURN id, d.title AS title, fields;

// name: odd_fields
UNWIND $ids AS id MATCH (d:Document {id: id}) UNWIND [name IN keys(d) WHERE NOT name STARTS WITH '_'] AS name
WITH id, name, d[name] AS value WHERE NOT value IS :: STRING | INTEGER | BOOLEAN | LIST<STRING>
RETURN id, name, value;

// name: field_values
MATCH (d:Document) UNWIND d[$field] AS value RETURN collect(DISTINCT value) AS values;

// name: by_field_value
MATCH (d:Document) UNWIND d[$field] AS value RETURN value, collect(DISTINCT d.id) AS ids;

// name: some_by_field_value
UNWIND $ids AS id MATCH (d:Document {id: id}) UNWIND d[$field] AS value RETURN value, collect(DISTINCT id) AS ids;

// name: create
UNWIND $documents AS properties CREATE (d:Document) SET d = properties;

// name: update
UNWIND $documents AS properties MATCH (d:Document {id: properties.id}) SET d = properties;

// name: drop_aliases
UNWIND $ids AS id MATCH (:Document {id: id})<-[:NAMES]-(alias:Alias) DETACH DELETE alias;

// name: add_aliases
UNWIND $documents AS document MATCH (d:Document {id: document.id})
FOREACH (id IN document.aliases | CREATE (:Alias {id: id})-[:NAMES]->(d));

// name: hand_over_sets
UNWIND $merges AS merge
MATCH (:Document {id: merge.gone})-[old:IN]->(set:DocumentSet), (kept:Document {id: merge.kept})
MERGE (kept)-[new:IN]->(set) ON CREATE SET new = properties(old);

// name: delete
UNWIND $ids AS id MATCH (d:Document {id: id}) DETACH DELETE d;

// name: set_origins
UNWIND $origins AS origin MATCH (d:Document {id: origin[0]}) SET d._origin = origin[1];

// name: from_source
MATCH (d:Document) WHERE d._origin CONTAINS $source RETURN collect(d.id) AS ids;

// name: note_withdrawn
// The PMID of a withdrawn paper is an alias of nothing. It keeps the old records from bringing the paper back.
UNWIND $papers AS paper MERGE (alias:Alias {id: paper[0], withdrawn: true})
SET alias.digests = [digest IN coalesce(alias.digests, []) WHERE NOT digest IN paper[1]] + paper[1];

// name: withdrawn
UNWIND $ids AS id MATCH (alias:Alias {id: id, withdrawn: true}) UNWIND alias.digests AS digest
RETURN collect(digest) AS digests;

// name: any_withdrawn
RETURN EXISTS { (:Alias {withdrawn: true}) } AS found;

// name: field_names
UNWIND $ids AS id MATCH (d:Document {id: id}) UNWIND keys(d) AS name
WITH DISTINCT name WHERE NOT name STARTS WITH '_' RETURN collect(name) AS names;
