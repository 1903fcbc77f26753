// name: all
RETURN COLLECT { MATCH (route:Route) RETURN properties(route) ORDER BY route.name } AS added,
       COLLECT {
         MATCH (set:DocumentSet) WHERE set._muted IS NULL
         WITH set, coalesce(head([(query:Query)-[:DESCRIBES]->(set) | query.text]), set.query) AS query
         WHERE query IS NOT NULL RETURN [set.name, query] ORDER BY set.name
       } AS sets,
       COLLECT { MATCH (p:Profile) WHERE p._muted IS NULL RETURN p.name ORDER BY p.name } AS profiles;

// name: query_of_set
MATCH (set:DocumentSet {name: $name})
RETURN coalesce(head([(query:Query)-[:DESCRIBES]->(set) | query.text]), set.query) AS query;

// name: classes
MATCH (:Profile {name: $profile})-[:HAS_CLASS]->(c {broader: false})
WITH c ORDER BY c._number RETURN collect(c.name) AS classes;

// name: put
MERGE (route:Route {name: $properties.name}) SET route = $properties;

// name: delete
MATCH (route:Route {name: $name}) DELETE route;

// name: delete_of_profile
MATCH (route:Route {profile: $profile}) DELETE route;

// name: mute_set
MATCH (set:DocumentSet {name: $name}) SET set._muted = true;

// name: mute_profile
MATCH (p:Profile {name: $name}) SET p._muted = true;

// name: field_values
UNWIND $ids AS id MATCH (d:Document {id: id}) UNWIND d[$field] AS value RETURN collect(DISTINCT value) AS values;

// name: any_described
RETURN EXISTS { MATCH (:Query)-[:DESCRIBES]->(set:DocumentSet) WHERE set.name IN $names } AS found;

// name: deliver
MERGE (set:DocumentSet {name: $name}) ON CREATE SET set._fields = [], set._entities = []
WITH set UNWIND $members AS member MATCH (d:Document {id: member[0]})
MERGE (d)-[link:IN]->(set) ON CREATE SET link.rank = member[1];
