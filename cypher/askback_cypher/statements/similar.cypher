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
