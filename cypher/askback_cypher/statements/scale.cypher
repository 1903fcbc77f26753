// name: tokens
MATCH (block:WordBlock) RETURN sum(block.length) AS tokens;

// name: spread_ids
// The place of the first differs from block to block, so that a step may be longer than a block.
MATCH (block:WordBlock) WITH block, block.number * 0.6180339887 % 1 * $step AS first WHERE first < block.size
WITH block.number AS number, block.ids AS ids, first ORDER BY number
UNWIND range(0, toInteger((size(ids) - first) / $step)) AS count
RETURN collect(ids[toInteger(first + count * $step)]) AS ids;

// name: spread_words
MATCH (block:WordBlock) WHERE block.number % $step = 0 RETURN block.words AS words, block.frequencies AS frequencies;

// name: occurring
UNWIND $words AS word
CALL db.index.fulltext.queryNodes($index, '_words:"' + word + '"', {limit: 1}) YIELD node
RETURN collect(word) AS found;

// name: best
CALL db.index.fulltext.queryNodes($index, $query, {limit: $limit}) YIELD node RETURN collect(node.id) AS found;

// name: counts
UNWIND $queries AS query
RETURN collect(COUNT { CALL db.index.fulltext.queryNodes($index, query, {limit: $limit}) YIELD node RETURN 1 }) AS found;
