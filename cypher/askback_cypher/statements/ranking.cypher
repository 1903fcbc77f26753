// name: texts
// With the revision, so that one round trip also tells whether the cached index still holds.
MATCH (corpus:AskbackCorpus)
RETURN corpus.revision AS revision,
       COLLECT { UNWIND $ids AS id MATCH (d:Document {id: id}) RETURN [id, d.title, d.text] } AS texts;

// name: related_names
MATCH (e:Entity) WHERE e.id IN $ids
RETURN [e.name] + coalesce(e.synonyms, []) AS names,
       COLLECT { MATCH (e)<-[:BROADER]-(narrower) RETURN narrower.name ORDER BY narrower.name } AS narrower
ORDER BY e.id;
