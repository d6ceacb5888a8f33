// Pages and the links between them, drawn as a graph. An edge is its start, its end, and the
// fewest links that lead from one to the other, or null if none do.

import { lastPart, shortened } from "../common/addresses.js";
import { byId, counted, h, svg } from "../common/dom.js";
import { zoomable } from "./zoom.js";

const ROUNDS = 300;
const LONGEST_LABEL = 26;

/** Places nodes by forces: all repel, edges pull, and the middle holds loose parts together. */
function laidOut(count, edges, width, height) {
  const spacing = Math.sqrt((width * height) / count);
  const points = Array.from({ length: count }, (_, at) => {
    const radius = spacing * 0.5 * Math.sqrt(at + 0.5);
    return { x: radius * Math.cos(at * 2.4), y: radius * Math.sin(at * 2.4), dx: 0, dy: 0 };
  });
  const push = (a, b, force) => {
    const [x, y] = [a.x - b.x, a.y - b.y];
    const distance = Math.hypot(x, y) || 0.01;
    const share = force(distance) / distance;
    a.dx += x * share;
    a.dy += y * share;
    b.dx -= x * share;
    b.dy -= y * share;
  };
  const degrees = degreesOf(count, edges);
  const repel = (distance) => spacing ** 2 / distance;
  for (let round = 0; round < ROUNDS; round++) {
    points.forEach((a, at) => points.slice(at + 1).forEach((b) => push(a, b, repel)));
    for (const [from, to] of edges) {
      const weight = Math.sqrt(degrees[from] * degrees[to]);
      push(points[from], points[to], (distance) => -(distance ** 2) / spacing / weight);
    }
    const stride = spacing * 0.5 * (1 - round / ROUNDS);
    for (const point of points) {
      const [x, y] = [point.dx - point.x, point.dy - point.y * 1.5];
      const scale = Math.min(1, stride / (Math.hypot(x, y) || 1));
      Object.assign(point, { x: point.x + x * scale, y: point.y + y * scale, dx: 0, dy: 0 });
    }
  }
  fit(points, "x", Math.min(80, width / 6), width);
  fit(points, "y", 36, height);
  return points;
}

function fit(points, axis, margin, size) {
  const values = points.map((point) => point[axis]);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  for (const point of points) {
    const share = most - least > 1 ? (point[axis] - least) / (most - least) : 0.5;
    point[axis] = margin + share * (size - 2 * margin);
  }
}

function degreesOf(count, edges) {
  const degrees = new Array(count).fill(0);
  for (const end of edges.flatMap((edge) => edge.slice(0, 2))) degrees[end]++;
  return degrees;
}

export function graph({ nodes, edges, titles, ofPages, cut }, open) {
  const room = byId("answer");
  const growth = Math.max(1, Math.sqrt(nodes.length / 70));
  const [width, height] = [
    room.clientWidth * growth,
    Math.max(320, room.clientHeight - 40) * growth,
  ];
  const points = laidOut(nodes.length, edges, width, height);
  const radii = degreesOf(nodes.length, edges).map((degree) =>
    Math.min(13, 4 + Math.sqrt(degree) * 1.3),
  );

  const nameOf = (at) => titles[at] || lastPart(nodes[at]);
  const lines = edges.map(([from, to, links]) => {
    const [a, b] = [points[from], points[to]];
    const short = 1 - (radii[to] + 3) / (Math.hypot(b.x - a.x, b.y - a.y) || 1);
    const ends = { x1: a.x, y1: a.y, x2: a.x + (b.x - a.x) * short, y2: a.y + (b.y - a.y) * short };
    const kind = links === null ? "unlinked" : links > 1 ? "far" : "";
    const middle = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
    return svg(
      "g",
      { class: `edge ${kind}`, "aria-label": `${nameOf(from)} to ${nameOf(to)}` },
      svg("line", { ...ends, "marker-end": "url(#arrow)" }),
      links > 1 && svg("text", middle, `${links} links`),
    );
  });
  const light = (at) =>
    edges.forEach(([from, to], line) =>
      lines[line].classList.toggle("lit", at === from || at === to),
    );

  const dots = nodes.map((url, at) => {
    const name = nameOf(at);
    const opening = ofPages && {
      role: "button",
      onclick: () => open(url),
      onkeydown: (event) => event.key === "Enter" && (event.preventDefault(), open(url)),
    };
    const lighting = {
      onpointerenter: () => light(at),
      onfocus: () => light(at),
      onpointerleave: light,
      onblur: light,
    };
    return svg(
      "g",
      {
        class: "node",
        tabindex: 0,
        "aria-label": name,
        transform: `translate(${points[at].x} ${points[at].y})`,
        ...lighting,
        ...opening,
      },
      svg("title", {}, ofPages ? shortened(url) : url),
      svg("circle", { r: radii[at] }),
      svg(
        "text",
        { y: radii[at], dy: "1.2em" },
        name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL)}…` : name,
      ),
    );
  });

  const arrow = svg(
    "marker",
    {
      id: "arrow",
      viewBox: "0 0 8 8",
      refX: 7,
      refY: 4,
      markerWidth: 8,
      markerHeight: 8,
      markerUnits: "userSpaceOnUse",
      orient: "auto",
    },
    svg("path", { d: "M0 1l8 3-8 3z" }),
  );
  const summary = `${counted(nodes.length, ofPages ? "page" : "value")} and ${counted(edges.length, "arrow")}`;
  const drawing = svg("svg", { class: "drawing" }, arrow, dots, lines);
  return h(
    "figure",
    { class: "graph" },
    drawing,
    zoomable(drawing, width, height),
    h("figcaption", {}, cut ? `The first ${summary}. The table has them all.` : summary),
  );
}
