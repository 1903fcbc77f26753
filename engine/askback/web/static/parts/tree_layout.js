// Places labelled nodes as a tree that grows sideways from its centre, so that no two labels overlap.

const [ROW, GAP] = [32, 64];

/** `nodes` have a key and a width. The first of `edges` to reach a node decides where it hangs. */
export function treeLayout(centre, nodes, edges, bothSides) {
  const branches = new Map(nodes.map((node) => [node.key, { ...node, children: [], neighbours: [] }]));
  for (const { source, target } of edges) {
    branches.get(source).neighbours.push(target);
    branches.get(target).neighbours.push(source);
  }
  const root = branches.get(centre);
  const reached = new Set([root]);
  for (const branch of reached) {
    for (const next of branch.neighbours.map((key) => branches.get(key))) {
      if (!reached.has(next)) branch.children.push(next);
      reached.add(next);
    }
  }
  for (const branch of [...reached].reverse()) branch.rows = Math.max(1, rowsOf(branch.children));

  const positions = new Map([[centre, { x: 0, y: 0 }]]);
  function place(children, edge, middle, side) {
    let top = middle - (rowsOf(children) * ROW) / 2;
    for (const child of children) {
      const y = top + (child.rows * ROW) / 2;
      positions.set(child.key, { x: edge + side * (GAP + child.width / 2), y });
      place(child.children, edge + side * (GAP + child.width), y, side);
      top += child.rows * ROW;
    }
  }
  const [right, left] = [[], []];
  for (const child of root.children) (bothSides && rowsOf(right) + child.rows / 2 > Math.max(4, root.rows / 2) && right.length ? left : right).push(child);
  place(right, root.width / 2 + GAP / 2, 0, 1);
  place(left, -root.width / 2 - GAP / 2, 0, -1);
  return positions;
}

const rowsOf = (branches) => branches.reduce((rows, branch) => rows + branch.rows, 0);
