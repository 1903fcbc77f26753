// The clusters as discs, with a sample of their documents as dots.

import { svg } from "../lib/dom.js";
import { counted, shortened } from "../lib/format.js";

const SIZE = 640;
const [CHARACTER, LINE] = [7.6, 17]; // about the width and height of one, in a label

export const hue = (place) => ({ "--hue": (175 + place * 137.5) % 360 });
export const clusterTitle = (cluster) => cluster.query ?? cluster.words.slice(0, 3).join(", ");

export function clusterMap({ clusters, points }, choose) {
  const byCluster = Map.groupBy(points, (point) => point.cluster);
  const whole = clusters.map((cluster) => wrapped(clusterTitle(cluster), cluster));
  const labels = whole.every(Boolean) ? whole : clusters.map(firstWords);
  const discs = clusters.map((cluster, place) => {
    const [cx, cy, r] = [cluster.x, cluster.y, cluster.radius].map((share) => share * SIZE);
    // One path of round ends is much quicker to draw than a circle for each.
    const dots = (byCluster.get(cluster.name) ?? []).map((point) => `M${point.x * SIZE} ${point.y * SIZE}h0`);
    const lines = labels[place];
    return svg(
      "g.cluster",
      { style: hue(place), onclick: () => choose(cluster) },
      svg("title", `${clusterTitle(cluster)}\n${counted(cluster.size, "document")}`),
      svg("circle.disc", { cx, cy, r }),
      svg("path.dots", { d: dots.join(""), "stroke-width": points.length > 300 ? 4.4 : 7 }),
      lines.map((line, row) =>
        svg("text", { x: cx, y: cy + 5 + LINE * (row - (lines.length - 1) / 2) }, line),
      ),
    );
  });
  const bound = (pick, axis, side) =>
    SIZE * pick(...clusters.map((each) => each[axis] + side * each.radius)) + side * 16;
  const [left, top] = [bound(Math.min, "x", -1), bound(Math.min, "y", -1)];
  const viewBox = `${left} ${top} ${bound(Math.max, "x", 1) - left} ${bound(Math.max, "y", 1) - top}`;
  return svg(
    "svg.map",
    { viewBox, role: "img", "aria-label": "A map of the clusters, which are listed after it" },
    discs,
  );
}

/** The lines of a label, or null if they do not fit into the cluster's disc. */
function wrapped(label, { radius }) {
  const width = (1.75 * radius * SIZE) / CHARACTER;
  const lines = [];
  for (const word of label.split(" ")) {
    if (lines.length && `${lines.at(-1)} ${word}`.length <= width) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines.length * LINE <= 1.1 * radius * SIZE && lines.every((line) => line.length <= width)
    ? lines
    : null;
}

/** Where the queries are too long for their discs, the map has telling words, and the list beside it the queries. */
function firstWords({ words, radius }) {
  const rows = Math.max(1, Math.min(3, Math.floor((1.1 * radius * SIZE) / LINE)));
  return words
    .slice(0, rows)
    .map((word) => shortened(word, Math.max(9, Math.floor((2.3 * radius * SIZE) / CHARACTER))));
}
