// One passage as SVG rows and a list of its events. Text enters the page as text nodes only.

const LANE_HEIGHT = 16;
const NODE_HEIGHT = 16;
const TEXT_HEIGHT = 22;
const LONGEST_OPEN_LIST = 8;
const VERDICT_MARKS = { right: "✓ ", spurious: "✗ ", missed: "missed " };
// Blue is kept for entities.
const TYPE_HUES = [25, 150, 285, 350, 180, 50, 320, 95, 255];
const typeHues = new Map();

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const isEntity = (mention) => "references" in mention;

function valueOf(map, key, create) {
  if (!map.has(key)) map.set(key, create());
  return map.get(key);
}

// The events and all that they contain.
function withNested(passage, events) {
  const all = new Set(events);
  for (const event of all) {
    for (const argument of event.arguments) {
      if ("event" in argument) all.add(passage.events[argument.event]);
    }
  }
  return all;
}

function describe(passage, event) {
  const filler = (argument) =>
    "event" in argument ? describe(passage, passage.events[argument.event]) : passage.mentions[argument.entity].text;
  const marks = event.modifiers.map((modifier) => `[${modifier}] `).join("");
  const roles = event.arguments.map((argument) => `${argument.role} ${filler(argument)}`);
  return `${marks}${passage.mentions[event.trigger].type}(${roles.join(", ")})`;
}

// Events that differ only in their arguments share a node. The list under the text tells them apart.
function graphOf(passage, events) {
  const nodes = new Map();
  const fans = new Map();
  const nodeOf = (key, fields) =>
    valueOf(nodes, key, () => ({ number: nodes.size, ports: [], events: new Set(), ...fields }));
  const entityNode = (number) => {
    const mention = passage.mentions[number];
    return nodeOf(number, { mention, label: mention.type, classes: "entity" });
  };
  const eventNode = ({ trigger, stance, verdict }) => {
    const mention = passage.mentions[trigger];
    const bold = stance === "negated";
    const claim = `${bold ? "NOT " : ""}${mention.type}${stance === "speculated" ? " ?" : ""}`;
    const label = (VERDICT_MARKS[verdict] ?? "") + claim;
    return nodeOf(`${trigger} ${label}`, { mention, label, bold, verdict, classes: stance });
  };
  const portOf = (node, towards) => node.ports[node.ports.push({ towards }) - 1];

  for (const event of events) {
    const source = eventNode(event);
    source.events.add(event);
    for (const argument of event.arguments) {
      const role = argument.role.replace(/\d+$/, "");
      const target = "event" in argument ? eventNode(passage.events[argument.event]) : entityNode(argument.entity);
      const fan = valueOf(fans, `${source.number} ${role}`, () => (
        { source, role, port: portOf(source, target), arcs: [], events: new Set() }
      ));
      const arc = fan.arcs.find((known) => known.target === target) ??
        fan.arcs[fan.arcs.push({ target, port: portOf(target, source), events: new Set() }) - 1];
      for (const part of isEntity(target.mention) ? [fan, arc, target] : [fan, arc]) part.events.add(event);
    }
  }
  return { nodes: [...nodes.values()], fans: [...fans.values()] };
}

// A verdict's colour comes from its class, and wins over the type's.
function coloured(classes, mention, verdict) {
  if (verdict || isEntity(mention)) return { class: `${classes} ${verdict ?? "entity"}` };
  return { class: classes, style: `--hue: ${typeHues.get(mention.type)}` };
}

function arcPath(run, line, y, bottom) {
  const direction = Math.sign(line.to - run.from);
  const radius = Math.min(5, Math.abs(line.to - run.from) / 2);
  const turn = direction * radius;
  const start = run.rises ? `M${run.from} ${bottom}V${y + radius}q0 ${-radius} ${turn} ${-radius}` : `M${run.from} ${y}`;
  if (!line.lands) return `${start}H${line.to}`;
  return `${start}H${line.to - turn}q${turn} 0 ${turn} ${radius}V${bottom}m-3 -5l3 5l3 -5`;
}

function drawText(row, mentions, top, judged) {
  const parts = [];
  for (const mention of mentions) {
    const title = [mention.type, ...(mention.references ?? [])].join(" ");
    const colour = judged && !isEntity(mention) ? { class: "mention", style: "--hue: 45" } : coloured("mention", mention);
    for (const [start, end] of mention.spans) {
      const covered = row.chunks.filter((chunk) => start < chunk.end && chunk.start < end);
      if (!covered.length) continue;
      const [first, last] = [covered[0], covered.at(-1)];
      const x = first.x + first.offsetOf(Math.max(start, first.start));
      const width = last.x + last.offsetOf(Math.min(end, last.end)) - x;
      parts.push(svg("rect", { ...colour, x, width, y: top + 1, height: TEXT_HEIGHT - 3, rx: 3 }, svg("title", {}, title)));
    }
  }
  const words = row.chunks.map((chunk) => svg("tspan", { x: chunk.x }, chunk.text));
  return [svg("text", { class: "words", y: top + 16, style: `font: ${TEXT_FONT}` }, ...words), ...parts];
}

// `register(element, events)` ties an element to the events that light it up.
function drawRow(row, mentions, judged, register) {
  const nodeTop = row.nodes.length ? row.lanes * LANE_HEIGHT + 16 : 0;
  const textTop = row.nodes.length ? nodeTop + NODE_HEIGHT + 8 : 0;
  const [arcs, labels] = [[], []];
  for (const run of row.runs) {
    const y = nodeTop - run.lane * LANE_HEIGHT + 2;
    const { mention, verdict } = run.fan.source;
    for (const line of run.lines) {
      const path = svg("path", { ...coloured("arc", mention, verdict), d: arcPath(run, line, y, nodeTop) });
      arcs.push(register(path, line.arc.events));
    }
    const label = svg("text", { ...coloured("role", mention, verdict), x: run.labelX, y: y - 3 }, run.label);
    labels.push(register(label, run.fan.events));
  }
  const nodes = row.nodes.map((node) => register(
    svg("g", coloured(`node ${node.classes}`, node.mention, node.verdict),
      svg("path", { d: `M${node.x} ${nodeTop + NODE_HEIGHT}L${node.anchor} ${textTop + 1}` }),
      svg("rect", { x: node.x - node.width / 2, y: nodeTop, width: node.width, height: NODE_HEIGHT, rx: 3 }),
      svg("text", { x: node.x, y: nodeTop + 12 }, node.label)),
    node.events,
  ));
  return svg("svg", { width: row.width, height: textTop + TEXT_HEIGHT },
    ...drawText(row, mentions, textTop, judged),
    svg("g", { "text-anchor": "middle", style: `font: ${LABEL_FONT}` }, ...arcs, ...labels, ...nodes));
}

function listItem(passage, event) {
  const notes = [event.verdict, event.confidence?.toFixed(2)].filter(Boolean);
  return html("li", { ...coloured("event", passage.mentions[event.trigger], event.verdict), tabindex: 0 },
    ...notes.map((note) => html("b", {}, note)), describe(passage, event));
}

function eventList(items) {
  const list = html("ul", {}, ...items);
  if (items.length <= LONGEST_OPEN_LIST) return list;
  return html("details", {}, html("summary", {}, `${items.length} events`), list);
}

function drawPassage(element, passage, chosen, width) {
  const events = withNested(passage, chosen);
  const triggers = new Set([...events].map((event) => event.trigger));
  const mentions = passage.mentions.filter((mention, number) => isEntity(mention) || triggers.has(number));
  const judged = passage.events.some((event) => event.verdict);

  const parts = new Map();
  const light = (focus) => {
    const lit = withNested(passage, focus);
    element.classList.toggle("focused", lit.size > 0);
    for (const [part, own] of parts) part.classList.toggle("lit", [...own].some((event) => lit.has(event)));
  };
  const register = (part, own) => {
    parts.set(part, own);
    for (const name of ["mouseenter", "focus"]) part.addEventListener(name, () => light(own));
    for (const name of ["mouseleave", "blur"]) part.addEventListener(name, () => light([]));
    return part;
  };

  const rows = layOut(passage, graphOf(passage, events), width).map((row) => drawRow(row, mentions, judged, register));
  const items = chosen.map((event) => register(listItem(passage, event), new Set([event])));
  element.classList.remove("focused");
  element.replaceChildren(...rows, eventList(items));
}
