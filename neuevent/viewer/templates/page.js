// The filters, and drawing passages only when they come near the screen.

const documents = JSON.parse(document.getElementById("documents").textContent);
const form = document.getElementById("filters");
const controls = form.elements;
const main = document.querySelector("main");
const passagesByElement = new Map();
const folded = (name) => name.toLowerCase().replace(/[\s\-\u2010-\u2015\u2212]/g, "");
const typeOf = (passage, event) => passage.mentions[event.trigger].type;

const nearScreen = new IntersectionObserver((entries) => {
  draw(entries.filter((entry) => entry.isIntersecting).map((entry) => passagesByElement.get(entry.target)));
}, { root: document, rootMargin: "800px" });

function draw(passages) {
  const width = main.clientWidth;
  for (const passage of width ? passages : []) {
    nearScreen.unobserve(passage.element);
    drawPassage(passage.element, passage, passage.chosen, width);
  }
}

function namesIn(passage, event) {
  return event.names ??= [...withNested(passage, [event])]
    .flatMap((inner) => inner.arguments.filter((argument) => "entity" in argument))
    .map((argument) => passage.mentions[argument.entity])
    .flatMap((entity) => [entity.text, ...entity.references].map(folded));
}

function summarise(shown, total) {
  const verdicts = Object.keys(VERDICT_MARKS)
    .map((verdict) => `${shown.filter((event) => event.verdict === verdict).length} ${verdict}`);
  const judged = shown.some((event) => event.verdict);
  return `${shown.length} of ${total} events${judged ? `: ${verdicts.join(", ")}` : ""}`;
}

function applyFilters() {
  const [type, verdict] = [controls.type.value, controls.verdict.value];
  const [protein, confidence] = [folded(controls.protein.value), controls.confidence.valueAsNumber];
  const filtering = Boolean(type || verdict || protein || confidence);
  const passes = (passage, event) =>
    (!type || typeOf(passage, event) === type) &&
    (!verdict || event.verdict === verdict) &&
    event.weakest >= confidence &&
    (!protein || namesIn(passage, event).some((name) => name.includes(protein)));

  nearScreen.disconnect();
  for (const { passages, article } of documents) {
    for (const passage of passages) {
      passage.chosen = passage.events.filter((event) => passes(passage, event));
      passage.element.hidden = filtering && !passage.chosen.length;
      if (passage.heading) passage.heading.hidden = filtering;
      if (!passage.element.hidden) nearScreen.observe(passage.element);
    }
    article.hidden = filtering && passages.every((passage) => passage.element.hidden);
  }
  controls.threshold.value = `≥ ${confidence.toFixed(2)}`;
  controls.summary.value = summarise(allPassages.flatMap((passage) => passage.chosen), allEvents.length);
}

const allPassages = documents.flatMap((entry) => entry.passages);
const allEvents = allPassages.flatMap((passage) => passage.events);
const types = new Set(allPassages.flatMap((passage) => passage.events.map((event) => typeOf(passage, event))));
[...types].sort().forEach((type, i) => {
  typeHues.set(type, TYPE_HUES[i % TYPE_HUES.length]);
  controls.type.append(html("option", { value: type }, type));
});
controls.confidence.parentElement.hidden = allEvents.every((event) => event.confidence === null);

for (const entry of documents) {
  entry.article = main.appendChild(html("article", {}, html("h2", {}, entry.id)));
  for (const passage of entry.passages) {
    if (passage.section) passage.heading = entry.article.appendChild(html("h3", {}, passage.section));
    // The plain text stands in until the passage is drawn, so that the browser can search it.
    passage.element = entry.article.appendChild(html("div", { class: "passage" }, passage.text));
    passagesByElement.set(passage.element, passage);
  }
}

let drawnWidth = main.clientWidth;
new ResizeObserver(() => {
  if (main.clientWidth !== drawnWidth) applyFilters();
  drawnWidth = main.clientWidth;
  // In a notebook, the frame grows with its content.
  if (window.frameElement) window.frameElement.style.height = `${main.offsetHeight + form.offsetHeight}px`;
}).observe(main);

form.addEventListener("input", applyFilters);
form.addEventListener("submit", (event) => event.preventDefault());
window.addEventListener("beforeprint", () => draw(allPassages.filter((passage) => !passage.element.hidden)));
applyFilters();
