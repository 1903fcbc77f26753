// name: counts
// A block also holds two boundaries for each document.
OPTIONAL MATCH (block:WordBlock) WITH sum(block.length - 2 * block.size) AS words
RETURN words, COUNT { (:Document) } AS documents,
       COUNT { MATCH (d:Document) WHERE EXISTS { (d)-[:MENTIONS]->() } } AS with_mentions;

// name: field
MATCH (d:Document) WITH [] + d[$field] AS cell WHERE cell IS NOT NULL
UNWIND range(0, size(cell) - 1) AS place
WITH cell[place] AS value, count(*) AS uses, count(CASE place WHEN 0 THEN 1 END) AS firsts ORDER BY uses DESC, value
WITH collect(value) AS values, sum(firsts) AS documents, min(value) AS low, max(value) AS high
WITH *, all(value IN values WHERE
  value IS :: INTEGER | FLOAT OR toString(value) =~ '[0-9]{4}(-[0-9]{2}){0,2}') AS ordered
RETURN documents, size(values) AS values, values[..3] AS commonest,
       CASE WHEN ordered THEN low END AS low, CASE WHEN ordered THEN high END AS high;

// name: tags
MATCH (:Document)-[link:TAGGED]->(tag)
WITH link.source AS source, tag, count(*) AS uses ORDER BY uses DESC, tag.name
WITH source, collect(tag.name) AS names
RETURN source, size(names) AS tags, names[..3] AS commonest,
       COUNT { MATCH (d:Document) WHERE EXISTS { (d)-[link:TAGGED]->() WHERE link.source = source } } AS documents
ORDER BY source;

// name: vocabularies
MATCH (e:Entity) WHERE e.vocabulary IS NOT NULL RETURN e.vocabulary AS name, count(*) AS concepts ORDER BY name;

// name: concepts
MATCH (e:Entity)
RETURN collect([e.name, COUNT { (e)<-[:TAGGED]-() }, COUNT { (e)<-[:MENTIONS]-() }, e.vocabulary IS NOT NULL]) AS concepts;

// name: common_values
MATCH (d:Document) UNWIND d[$field] AS value
WITH value, count(*) AS uses ORDER BY uses DESC LIMIT $limit RETURN collect([value, uses]) AS values;
