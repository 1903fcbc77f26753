// The two methods of Dörpinghaus, Darms and Jacobs, "What was the Question?", section III.D.
// A statement is one of the first two parts, then one of the last two. The first part gives `nodes`:
// each has a `key` and l(n), its `members`, as positions in $ids. Equal sets are merged under the key
// that the fewest documents of the corpus have, and larger sets come first.

// name: from_entities
UNWIND range(0, size($ids) - 1) AS position
MATCH (:Document {id: $ids[position]})-[link:MENTIONS|TAGGED]->(e:Entity)
WHERE type(link) IN $relationships AND NOT e.id IN $barred[type(link)]
WITH e, position ORDER BY position
WITH e, collect(DISTINCT position) AS members
WITH e.id AS key, members, COUNT { (e)<-[:MENTIONS|TAGGED]-() } AS frequency ORDER BY frequency, key
WITH members, head(collect({key: key, frequency: frequency})) AS rarest
ORDER BY size(members) DESC, rarest.frequency, rarest.key
WITH collect({key: rarest.key, members: members}) AS nodes;

// name: from_words
UNWIND range(0, size($ids) - 1) AS position
MATCH (d:Document {id: $ids[position]})
UNWIND split(d._lemmas, ' ') AS lemma
UNWIND $keys[lemma] AS key
WITH DISTINCT key, position ORDER BY position
WITH key, collect(position) AS members ORDER BY $frequencies[key], key
WITH members, head(collect(key)) AS key ORDER BY size(members) DESC, $frequencies[key], key
WITH collect({key: key, members: members}) AS nodes;

// name: cover
// Each round takes the node with the most members left, and strikes those from all others.
WITH reduce(
  sets = [node IN nodes | {key: node.key, left: node.members}],
  round IN range(1, $rounds) |
  head([best IN [reduce(top = {left: []}, s IN sets | CASE WHEN size(s.left) > size(top.left) THEN s ELSE top END)] |
    CASE WHEN best.left = [] THEN sets ELSE [
      s IN [s IN sets | {
        key: s.key,
        round: coalesce(s.round, CASE WHEN s.key = best.key THEN round END),
        left: [member IN s.left WHERE NOT member IN best.left]
      }] WHERE s.left <> [] OR s.round IS NOT NULL
    ] END])
) AS sets
UNWIND sets AS s WITH s WHERE s.round IS NOT NULL
RETURN s.key AS key ORDER BY s.round;

// name: largest
WITH nodes[..$most] AS nodes;

// name: count
RETURN size(nodes) AS count;

// name: tree
// Who holds each document; a superset of a node holds the node's first member.
CALL (nodes) {
  UNWIND range(0, size($ids) - 1) AS position
  RETURN collect([n IN range(0, size(nodes) - 1) WHERE position IN nodes[n].members]) AS holders
}
WITH nodes, [m IN range(0, size(nodes) - 1) |
  [n IN holders[nodes[m].members[0]] WHERE n < m AND all(member IN nodes[m].members WHERE n IN holders[member])]
] AS above
// The longest chain between m and a superset runs through a smaller superset, so take the smallest first.
CALL (above) {
  UNWIND range(0, size(above) - 1) AS m
  WITH m, reduce(edges = [], n IN reverse(above[m]) | [edge IN edges | edge] + [{
    superset: n,
    subset: m,
    weight: reduce(longest = 0, between IN edges |
      CASE WHEN between.weight >= longest AND n IN above[between.superset] THEN between.weight + 1 ELSE longest END)
  }]) AS edges
  UNWIND range(0, size(edges) - 1) AS nearness
  WITH edges[nearness] AS edge, nearness ORDER BY edge.weight, nearness, edge.subset
  RETURN collect(edge) AS edges
}
// Kruskal's algorithm. Each node keeps its component and, if it named one that was absorbed, the edge that did it.
WITH nodes, edges, reduce(
  forest = [n IN range(0, size(nodes) - 1) | [n, n, -1]],
  e IN range(0, size(edges) - 1) |
  head([ends IN [[forest[edges[e].superset][1], forest[edges[e].subset][1]]] |
    CASE WHEN ends[0] = ends[1] THEN forest ELSE [
      entry IN forest |
      CASE WHEN entry[1] <> ends[1] THEN entry
           ELSE [entry[0], ends[0], CASE WHEN entry[0] = ends[1] THEN e ELSE entry[2] END] END
    ] END])
) AS forest
RETURN nodes, [edge IN edges | [edge.superset, edge.subset, edge.weight]] AS edges,
       [entry IN forest WHERE entry[2] >= 0 | entry[2]] AS tree;

// name: entities
UNWIND $ids AS id MATCH (e:Entity {id: id})
RETURN id, e.name AS name, EXISTS { (e)<-[:BROADER]-() } AS has_narrower,
       EXISTS { (e)<-[:TAGGED]-() } AS TAGGED, EXISTS { (e)<-[:MENTIONS]-() } AS MENTIONS;

// name: save_entity_edges
UNWIND $edges AS edge MATCH (subset:Entity {id: edge.subset}), (superset:Entity {id: edge.superset})
CREATE (subset)-[:SUBSET_OF {set: $name, weight: edge.weight, tree: edge.tree}]->(superset);

// name: save_term_edges
UNWIND $texts AS text MERGE (term:Term {text: text}) WITH collect(term) AS terms
UNWIND $edges AS edge WITH edge, terms[edge.subset] AS subset, terms[edge.superset] AS superset
CREATE (subset)-[:SUBSET_OF {set: $name, weight: edge.weight, tree: edge.tree}]->(superset);
