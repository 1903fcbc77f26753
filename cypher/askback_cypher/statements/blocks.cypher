// name: last
MATCH (block:WordBlock) RETURN block.number AS number, block.size AS size, block.length AS length
ORDER BY number DESC LIMIT 1;

// name: numbers_of
UNWIND $ids AS id MATCH (d:Document {id: id}) RETURN d._block AS number, collect(id) AS ids;

// name: fetch
MATCH (block:WordBlock) WHERE $numbers IS NULL OR block.number IN $numbers
RETURN properties(block) AS block ORDER BY block.number;

// name: languages
// A block that is all English lists none.
MATCH (block:WordBlock) RETURN block.size AS size, block.languages AS languages;

// name: note_languages
MATCH (corpus:AskbackCorpus) WITH corpus, coalesce(corpus.languages, []) AS known
SET corpus.languages = known + [code IN $languages WHERE NOT code IN known];

// name: forms_in_use
// Only the documents of one language have its lemmas.
UNWIND $forms AS form
CALL db.index.fulltext.queryNodes($index, '+_words:"' + form + '" +_lemmas:"' + $lemma + '"', {limit: 1}) YIELD node
RETURN collect(form) AS forms;

// name: put
MERGE (block:WordBlock {number: $block.number}) SET block = $block
WITH block WHERE block.size = 0 DELETE block;
