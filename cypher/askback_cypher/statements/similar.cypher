// name: sample
// A few documents from each of some blocks, evenly spread, without a scan of all documents.
MATCH (block:WordBlock) WITH block ORDER BY block.number WITH collect(block) AS blocks
WITH [place IN range(0, size(blocks) - 1, size(blocks) / 60 + 1) | blocks[place]] AS blocks
UNWIND blocks AS block WITH block.ids AS ids, $size / size(blocks) + 1 AS each
UNWIND range(0, size(ids) - 1, size(ids) / each + 1) AS place
RETURN collect(ids[place]) AS ids;

// name: likely
CALL db.index.fulltext.queryNodes($index, $query, {limit: $limit}) YIELD node RETURN collect(node.id) AS ids;

// name: link
UNWIND $documents AS document MATCH (d:Document {id: document[0]})
CALL (d) { MATCH (d)-[old:SIMILAR]->(:Document) DELETE old }
UNWIND document[1] AS near MATCH (other:Document {id: near[0]}) CREATE (d)-[:SIMILAR {score: near[1]}]->(other);

// name: count
MATCH (:Document)-[link:SIMILAR]->() RETURN count(link) AS count;

// name: drop_changed
UNWIND $documents AS document MATCH (d:Document {id: document[0]})
WHERE d.title <> document[1] OR d.text <> document[2]
MATCH (d)-[link:SIMILAR]-(:Document) WITH DISTINCT link DELETE link;
