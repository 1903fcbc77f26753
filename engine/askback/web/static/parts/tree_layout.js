// Places labelled nodes as a tree that grows sideways from its centre, in columns, so that no two overlap.

const [ROW, GAP] = [30, 64];

/** `nodes` have a key and a width. Gives each its x, y and the width of its column, and the size of the whole. */
export function treeLayout(centre, nodes, edges, bothSides) {
  const root = spanningTree(centre, nodes, edges);
  const [right, left] = [[], []];
  for (const child of root.children) {
    const isRightFull =
      right.length > 0 && (left.length > 0 || rowsOf(right) + child.rows / 2 > root.rows / 2);
    (bothSides && isRightFull ? left : right).push(child);
  }
  const places = new Map([[centre, { x: 0, y: 0, width: root.width }]]);
  let whole = root.width;
  for (const [children, side] of [
    [right, 1],
    [left, -1],
  ]) {
    let edge = root.width / 2;
    for (
      let column = stacked(children, 0);
      column.length;
      column = column.flatMap(({ branch, y }) => stacked(branch.children, y))
    ) {
      const width = Math.max(...column.map(({ branch }) => branch.width));
      for (const { branch, y } of column)
        places.set(branch.key, { x: side * (edge + GAP + width / 2), y, width });
      edge += GAP + width;
      whole += GAP + width;
    }
  }
  return { places, width: whole, height: ROW * Math.max(1, rowsOf(right), rowsOf(left)) };
}

/** Of its edges to supersets, a node hangs from the deepest, so that every superset stands before it. */
export function leadingEdges(nodes, edges) {
  const above = Map.groupBy(
    edges.filter((edge) => edge.type === "SUBSET_OF"),
    (edge) => edge.source,
  );
  const [depths, leading] = [new Map(), edges.filter((edge) => edge.type !== "SUBSET_OF")];
  const merit = (edge) => (depths.get(edge.target) ?? 0) + edge.tree / 2;
  for (const { key } of nodes.filter((node) => above.has(node.key))) {
    const deepest = above.get(key).reduce((best, edge) => (merit(edge) > merit(best) ? edge : best));
    depths.set(key, 1 + (depths.get(deepest.target) ?? 0));
    leading.push(deepest);
  }
  return leading;
}

function spanningTree(centre, nodes, edges) {
  const branches = new Map(nodes.map((node) => [node.key, { ...node, children: [], neighbours: [] }]));
  for (const { source, target } of edges) {
    branches.get(source).neighbours.push(branches.get(target));
    branches.get(target).neighbours.push(branches.get(source));
  }
  const reached = new Set([branches.get(centre)]);
  for (const branch of reached) {
    for (const next of branch.neighbours) {
      if (!reached.has(next)) branch.children.push(next);
      reached.add(next);
    }
  }
  for (const branch of [...reached].reverse()) branch.rows = Math.max(1, rowsOf(branch.children));
  return branches.get(centre);
}

function stacked(branches, middle) {
  let top = middle - (rowsOf(branches) * ROW) / 2;
  return branches.map((branch) => ({ branch, y: (top += branch.rows * ROW) - (branch.rows * ROW) / 2 }));
}

const rowsOf = (branches) => branches.reduce((rows, branch) => rows + branch.rows, 0);
