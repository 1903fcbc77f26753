// name: last
MATCH (block:WordBlock) RETURN block.number AS number, block.size AS size, block.length AS length
ORDER BY number DESC LIMIT 1;

// name: numbers_of
UNWIND $ids AS id MATCH (d:Document {id: id}) RETURN d._block AS number, collect(id) AS ids;

// name: fetch
MATCH (block:WordBlock) WHERE $numbers IS NULL OR block.number IN $numbers
RETURN properties(block) AS block ORDER BY block.number;

// name: put
MERGE (block:WordBlock {number: $block.number}) SET block = $block
WITH block WHERE block.size = 0 DELETE block;
