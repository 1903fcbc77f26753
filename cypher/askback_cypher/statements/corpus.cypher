// name: labels_in_use
CALL db.labels() YIELD label RETURN label;

// name: labels_with_indexes
SHOW INDEXES YIELD name, labelsOrTypes WHERE labelsOrTypes IS NOT NULL RETURN name, labelsOrTypes AS labels;

// name: state
MATCH (corpus:AskbackCorpus) RETURN properties(corpus) AS state;

// name: create
MERGE (corpus:AskbackCorpus {name: 'askback'})
ON CREATE SET corpus.format = $format, corpus.revision = randomUUID(), corpus.fields = [], corpus += $state
MERGE (:AskbackLock {name: 'writer'});

// name: constrain_marker
CREATE CONSTRAINT askback_corpus IF NOT EXISTS FOR (corpus:AskbackCorpus) REQUIRE corpus.name IS UNIQUE;

// name: constrain_documents
CREATE CONSTRAINT askback_document_id IF NOT EXISTS FOR (d:Document) REQUIRE d.id IS UNIQUE;

// name: constrain_entities
CREATE CONSTRAINT askback_entity_id IF NOT EXISTS FOR (e:Entity) REQUIRE e.id IS UNIQUE;

// name: index_entity_names
CREATE INDEX askback_entity_name IF NOT EXISTS FOR (e:Entity) ON (e._key);

// name: index_aliases
CREATE INDEX askback_alias IF NOT EXISTS FOR (a:Alias) ON (a.id);

// name: index_words
CREATE FULLTEXT INDEX askback_words IF NOT EXISTS FOR (d:Document)
ON EACH [d._words, d._lemmas, d._title_words, d._title_lemmas]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace', `fulltext.eventually_consistent`: false}};

// name: drop_word_index
DROP INDEX askback_words IF EXISTS;

// name: index_progress
SHOW INDEXES YIELD name, state, populationPercent WHERE name = $name RETURN state, populationPercent AS percent;

// name: lock
// Held by an open transaction, so the server frees it when the writer dies.
MATCH (lock:AskbackLock) SET lock.held = true;

// name: pause
// Held in the same way by a reader. Every write needs this node.
MATCH (corpus:AskbackCorpus) SET corpus.held = true;

// name: last_mark
// Setting a property waits for the write that is under way.
MATCH (corpus:AskbackCorpus) SET corpus.revision = corpus.revision
RETURN coalesce(split(corpus.revision, '/')[1], '') AS mark;

// name: end_transaction
// Every user may see and end their own.
SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.askback = $name
TERMINATE TRANSACTIONS id YIELD message RETURN message;

// name: changed
// The part of a revision before the slash stays the same while only sets change.
// The part after it is the mark of the last write under the lock.
MATCH (corpus:AskbackCorpus) SET corpus += $state
SET corpus.revision = CASE WHEN $only_sets AND $mark IS NOT NULL THEN split(corpus.revision, '/')[0] ELSE randomUUID() END
  + '/' + coalesce($mark, split(corpus.revision, '/')[1], '');

// name: add_fields
MATCH (corpus:AskbackCorpus)
SET corpus.fields = corpus.fields + [field IN $fields WHERE NOT field IN corpus.fields];

// name: unused_fields
UNWIND $fields AS field
WITH field WHERE NOT EXISTS { MATCH (d:Document) WHERE d[field] IS NOT NULL }
RETURN field;
