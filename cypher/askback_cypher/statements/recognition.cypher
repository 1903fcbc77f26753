// name: concepts
MATCH (e:Entity) WHERE e.vocabulary IS NOT NULL
RETURN collect([e.id, e.name, e.kind, e.synonyms, [(e)-[:BROADER]->(broader) | broader.id]]) AS concepts;
