// Geometry only. A passage wraps into rows. Each row has its words at the bottom, one line of
// labelled nodes above them, and the arcs above those, in lanes.

const TEXT_FONT = "15px system-ui, sans-serif";
const LABEL_FONT = "11px system-ui, sans-serif";
const NODE_GAP = 6;
const NODE_PADDING = 5;
const PORT_SPACING = 7;
const LONGEST_CHUNK = 32; // characters, so that a DNA sequence wraps too

const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}

// The pieces that stay on one row: words, and the words of a short mention.
function chunksOf(characters, mentions) {
  const inside = new Uint8Array(characters.length + 1);
  for (const [start, end] of mentions.flatMap((mention) => mention.spans)) {
    if (end - start <= LONGEST_CHUNK) inside.fill(1, start + 1, end);
  }
  const chunks = [];
  let start = 0;
  for (let end = 1; end < characters.length; end++) {
    if (!inside[end] && (characters[end - 1] === " " || end - start >= LONGEST_CHUNK)) {
      chunks.push({ start, end, nodes: [] });
      start = end;
    }
  }
  chunks.push({ start, end: characters.length, nodes: [] });
  return chunks;
}

// Sets the chunk's nodes side by side, as near their mentions as they can be.
function arrangeChunk(chunk, characters) {
  const offsetOf = (index) => textWidth(characters.slice(chunk.start, index).join(""), TEXT_FONT);
  for (const node of chunk.nodes) {
    const [start, end] = node.mention.spans[0];
    const label = textWidth(node.label, node.bold ? `bold ${LABEL_FONT}` : LABEL_FONT);
    node.anchor = (offsetOf(start) + offsetOf(Math.min(end, chunk.end))) / 2;
    node.width = Math.max(label + 2 * NODE_PADDING, (node.ports.length + 1) * PORT_SPACING);
  }
  chunk.nodes.sort((a, b) => a.anchor - b.anchor);
  let edge = -Infinity;
  let drift = 0;
  for (const node of chunk.nodes) {
    node.x = Math.max(node.anchor, edge + NODE_GAP + node.width / 2);
    edge = node.x + node.width / 2;
    drift += (node.x - node.anchor) / chunk.nodes.length;
  }
  for (const node of chunk.nodes) node.x -= drift;
  return Object.assign(chunk, { offsetOf, width: offsetOf(chunk.end) });
}

// Words keep their natural spacing unless their nodes would collide.
function wrap(chunks, width) {
  const rows = [];
  let row, textEdge, nodeEdge;
  for (const chunk of chunks) {
    const [first, last] = [chunk.nodes[0], chunk.nodes.at(-1)];
    const reach = last ? last.x + last.width / 2 : -Infinity;
    const earliest = () => Math.max(textEdge, first ? nodeEdge - first.x + first.width / 2 : 0);
    if (!row || earliest() + Math.max(chunk.width, reach) > width - NODE_GAP) {
      row = { number: rows.length, chunks: [], nodes: [], runs: [] };
      rows.push(row);
      [textEdge, nodeEdge] = [0, NODE_GAP];
    }
    chunk.x = earliest();
    textEdge = chunk.x + chunk.width;
    nodeEdge = Math.max(nodeEdge, chunk.x + reach + NODE_GAP);
    for (const node of chunk.nodes) {
      Object.assign(node, { row, x: node.x + chunk.x, anchor: node.anchor + chunk.x });
    }
    row.chunks.push(chunk);
    row.nodes.push(...chunk.nodes);
    row.width = Math.max(width, textEdge, nodeEdge);
  }
  return rows;
}

// Short arcs take the outer ports, so that arcs which share a node do not cross.
function spreadPorts(node, width) {
  const position = (other) => other.row.number * width + other.x;
  const rank = (port) => {
    const distance = position(port.towards) - position(node);
    return distance ? 1 / distance : 0;
  };
  node.ports.sort((a, b) => rank(a) - rank(b));
  node.ports.forEach((port, i) => {
    port.x = node.x + node.width * ((i + 1) / (node.ports.length + 1) - 0.5);
  });
}

// An arc that leaves its row names the other end, so that it reads without being followed.
function runLabel({ role, source, arcs }, row) {
  const quoted = ({ mention: { text } }) => `“${text.length > 24 ? `${text.slice(0, 22)}…` : text}”`;
  if (row !== source.row) return `${role} of ${quoted(source)}`;
  if (arcs.some((arc) => arc.target.row === row)) return role;
  return `${role} → ${quoted(arcs[0].target)}${arcs.length > 1 ? ` +${arcs.length - 1}` : ""}`;
}

// A fan is all the arcs of one role from one node. They share a lane in each row that they touch.
function addRuns(fan) {
  const home = fan.source.row;
  for (const row of new Set([home, ...fan.arcs.map((arc) => arc.target.row)])) {
    const arcs = fan.arcs.filter((arc) => row === home || arc.target.row === row);
    const edgeTowards = (other) => (other.number < row.number ? 0 : row.width);
    const from = row === home ? fan.port.x : edgeTowards(home);
    const lines = arcs.map((arc) => {
      const lands = arc.target.row === row;
      return { arc, lands, to: lands ? arc.port.x : edgeTowards(arc.target.row) };
    });
    const label = runLabel(fan, row);
    const labelWidth = textWidth(label, LABEL_FONT) + 4;
    const ends = [from, ...lines.map((line) => line.to)];
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    const slack = Math.max(0, labelWidth - (high - low));
    const left = Math.max(0, Math.min(low - slack / 2, row.width - labelWidth));
    const right = Math.max(high, left + labelWidth);
    row.runs.push({ fan, from, rises: row === home, lines, label, labelWidth, left, right });
  }
}

function assignLanes(row) {
  row.runs.sort((a, b) => a.right - a.left - (b.right - b.left));
  row.lanes = 0;
  row.runs.forEach((run, i) => {
    const below = row.runs.slice(0, i).filter((o) => o.left < run.right + 3 && run.left < o.right + 3);
    run.lane = 1 + Math.max(0, ...below.map((other) => other.lane));
    row.lanes = Math.max(row.lanes, run.lane);
  });
}

// A label goes where no higher arc comes down through it, as near a target as that allows.
function placeLabel(run, row) {
  const legs = row.runs
    .filter((other) => other.lane > run.lane)
    .flatMap((other) => [other.from, ...other.lines.map((line) => line.to)]);
  const inside = legs.filter((x) => run.left < x && x < run.right).sort((a, b) => a - b);
  const cuts = [run.left, ...inside, run.right];
  const landings = run.lines.filter((line) => line.lands).map((line) => line.to);
  const wanted = landings.sort((a, b) => Math.abs(a - run.from) - Math.abs(b - run.from))[0] ?? run.from;
  const half = run.labelWidth / 2;
  const places = cuts.slice(1).map((right, i) => {
    const shortfall = Math.max(0, run.labelWidth - (right - cuts[i]));
    const x = shortfall ? (cuts[i] + right) / 2 : Math.max(cuts[i] + half, Math.min(wanted, right - half));
    return { x, shortfall };
  });
  places.sort((a, b) => a.shortfall - b.shortfall || Math.abs(a.x - wanted) - Math.abs(b.x - wanted));
  run.labelX = Math.max(run.left + half, Math.min(places[0].x, run.right - half));
}

function layOut(passage, { nodes, fans }, width) {
  // Offsets count code points, as Python does, and JavaScript strings do not.
  const characters = Array.from(passage.text.replace(/\s/g, " "));
  const chunks = chunksOf(characters, passage.mentions);
  for (const node of nodes) {
    chunks.findLast((chunk) => chunk.start <= node.mention.spans[0][0]).nodes.push(node);
  }
  for (const chunk of chunks) {
    chunk.text = characters.slice(chunk.start, chunk.end).join("");
    arrangeChunk(chunk, characters);
  }
  const rows = wrap(chunks, width);
  for (const node of nodes) spreadPorts(node, width);
  fans.forEach(addRuns);
  for (const row of rows) {
    assignLanes(row);
    for (const run of row.runs) placeLabel(run, row);
  }
  return rows;
}
