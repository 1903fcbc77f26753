// name: concepts
MATCH (e:Entity) WHERE e.vocabulary IS NOT NULL
RETURN collect([e.id, e.name, e.kind, e.synonyms, [(e)-[:BROADER]->(broader) | broader.id]]) AS concepts;

// name: hierarchy
MATCH (e:Entity)-[:BROADER]->(broader) WITH e, collect(broader.id) AS broader
RETURN collect([e.id, broader]) AS hierarchy;

// name: lesson
MATCH (lesson:Lesson {name: $name}) RETURN lesson.data AS data;

// name: save_lesson
MERGE (lesson:Lesson {name: $name}) SET lesson.data = $data;

// name: forget_lesson
MATCH (lesson:Lesson {name: $name}) DELETE lesson;

// name: relations
// Every relation of a document starts at an entity that it mentions.
UNWIND $ids AS id MATCH (:Document {id: id})-[:MENTIONS]->(subject)
WITH subject, collect(id) AS documents
MATCH (subject)-[r:RELATED]->(object) WHERE r.document IN documents
RETURN collect([r.document, subject.id, coalesce(subject.name, subject.id), r.predicate,
                object.id, coalesce(object.name, object.id), r.negated, r.confidence, r.evidence]) AS edges;
