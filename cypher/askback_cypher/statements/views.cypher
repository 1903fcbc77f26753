// name: facets
// It follows a compiled query, which binds d.
WITH d LIMIT $most WITH collect(d) AS hits
CALL (hits) {
  UNWIND $fields AS name UNWIND hits AS d UNWIND d[name] AS value
  RETURN 'field' AS kind, name, toLower(toStringOrNull(value)) AS key, min(value) AS value, count(DISTINCT d) AS count
  UNION ALL
  UNWIND hits AS d MATCH (d)-[link:TAGGED|MENTIONS]->(e)
  WITH type(link) AS type, e, count(DISTINCT d) AS count
  RETURN CASE type WHEN 'TAGGED' THEN 'tag' ELSE 'entity' END AS kind, '' AS name, e.id AS key, e.name AS value, count
  UNION ALL
  UNWIND hits AS d MATCH (d)-[:IN]->(set:DocumentSet)
  RETURN 'set' AS kind, '' AS name, set.name AS key, set.name AS value, count(d) AS count
}
WITH size(hits) AS documents, kind, name, value, count ORDER BY count DESC, value
RETURN documents, kind, name, count(*) AS total, collect([value, count])[..$limit] AS values
ORDER BY kind DESC, name;

// name: commonest_entity
MATCH (e:Entity)
RETURN e.id AS id ORDER BY COUNT { (e)-[:RELATED]-() } DESC, COUNT { (e)<-[:TAGGED]-() } + COUNT { (e)<-[:MENTIONS]-() } DESC LIMIT 1;

// name: any_document
MATCH (d:Document) RETURN d.id AS id LIMIT 1;

// name: entity
MATCH (e:Entity {id: $id}) RETURN e.name AS name, e.kind AS kind;

// name: neighbours
MATCH (e:Entity {id: $id})
CALL (e) {
  MATCH (e)-[r:RELATED]-(other) WHERE other <> e
  WITH other, CASE WHEN r.negated THEN 'not ' ELSE '' END + replace(r.predicate, '_', ' ') AS label,
       startNode(r) = e AS outgoing, count(*) AS weight, min(r.evidence[0]) AS evidence
  RETURN 'RELATED' AS type, other, label, outgoing, weight, evidence
  UNION ALL
  MATCH (e)-[r:BROADER]-(other)
  RETURN 'BROADER' AS type, other, CASE WHEN startNode(r) = e THEN 'broader' ELSE 'narrower' END AS label,
         startNode(r) = e AS outgoing, CASE WHEN startNode(r) = e THEN 2 ELSE 1 END AS weight, null AS evidence
  UNION ALL
  MATCH (e)<-[:TAGGED|MENTIONS]-(d) WITH DISTINCT e, d
  MATCH (d)-[:TAGGED|MENTIONS]->(other) WHERE other <> e
  WITH other, count(DISTINCT d) AS weight
  RETURN 'SHARES' AS type, other, '' AS label, true AS outgoing, weight, null AS evidence
  UNION ALL
  MATCH (e)<-[link:TAGGED|MENTIONS]-(other)
  RETURN type(link) AS type, other, '' AS label, false AS outgoing, coalesce(link.count, 1) AS weight, null AS evidence
}
WITH type, other, label, outgoing, weight, evidence ORDER BY weight DESC
WITH count(DISTINCT other) AS total,
     collect({type: type, other: other, label: label, outgoing: outgoing, weight: weight, evidence: evidence}) AS links
UNWIND [['RELATED', $limit], ['BROADER', $limit], ['SHARES', $limit], ['TAGGED', $documents], ['MENTIONS', $documents]] AS wanted
UNWIND [link IN links WHERE link.type = wanted[0]][..wanted[1]] AS link
WITH total, link, link.other AS other
RETURN link.type AS type, link.label AS label, link.outgoing AS outgoing, link.weight AS weight, link.evidence AS evidence,
       other.id AS id, other.kind AS kind, CASE WHEN other:Document THEN other.title ELSE other.name END AS name, total;

// name: sentences
MATCH (d:Document {id: $id})-[:CONTAINS]->(s:Sentence)
RETURN s{.field, .start, .end, .signal, .syntax, .ellipses, .expressions, .expansions, ._elided} AS sentence,
       [(s)-[:STATES]->(f) | f._key] AS frames,
       [(s)-[:CONTAINS]->(m)-[:DENOTES]->(e) | m{.start, .end, .signal, .pragmatics, .confidence, .syntax, entity: e.id, name: e.name}] AS mentions
ORDER BY s.field DESC, s.start;

// name: document
MATCH (d:Document {id: $id})
RETURN d._analysed AS stamp, coalesce(d._language, 'en') AS language,
       COLLECT { MATCH (d)-[:TAGGED]->(e) RETURN DISTINCT e{.id, .name, .kind} AS tag ORDER BY tag.name } AS tags;

// name: stating
MATCH (:Frame {_key: $key})<-[:STATES]-(s:Sentence)<-[:CONTAINS]-(d:Document)
WITH d, s ORDER BY d.id, s.start
WITH collect(s{.field, .start, .signal, document: d.id}) AS sentences
RETURN size(sentences) AS total, sentences[..$limit] AS sentences;

// name: spellings
UNWIND $documents AS id MATCH (:Document {id: id})-[:MENTIONS]->(e) WITH DISTINCT e
WHERE e.id IN $exact OR EXISTS { (e)-[:BROADER*0..]->(top) WHERE top.id IN $broad }
UNWIND [e.name] + coalesce(e.synonyms, []) AS name RETURN collect(DISTINCT name) AS names;
