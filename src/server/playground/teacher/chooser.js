// The form that asks for a task.

import { byId, radio } from "../common/dom.js";
import { Refusal } from "../common/service.js";

const CONCEPTS = {
  sequence: "Sequences",
  loop: "Loops",
  nested_loop: "Nested loops",
  while: "While",
  if: "If",
  if_else: "If-else",
  function: "Functions",
  counter: "Counters",
};

/** List tasks have no concepts, and are chosen by sketch. */
const LIST_SKETCHES = {
  "Filter, then sum": "Sum(Filter(?, x))",
  Map: "Map(?, x)",
  Filter: "Filter(?, x)",
  Count: "Count(?, x)",
  "Two lists": "ZipWith(?, x, y)",
  "Running results": "Scanl1(?, x)",
  "Surprise me": "?",
};

const SKETCH_HELP = {
  lists: "A ? stands for any expression or lambda. For example: Maximum(Map(?, x))",
  other: "A stands for any actions, B for a condition and X for a count. For example: Repeat(X) { A }",
};

const form = byId("chooser");
const fields = form.elements;
let catalog;

/** @type {(text: string) => string} */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const radios = (name) => [...form.querySelectorAll(`[name=${name}]`)];
const offered = (name) => radios(name).filter((radio) => !radio.disabled);

/** Keeps the concept if this world has it. */
function showDomain() {
  const domain = fields.domain.value;
  const isLists = domain === "lists";
  const isIn = ({ value }) => catalog.concepts.find(({ name }) => name === value).domains.includes(domain);
  for (const radio of radios("concept")) radio.disabled = radio.parentElement.hidden = !isIn(radio);
  for (const radio of radios("kind")) radio.disabled = radio.parentElement.hidden = !isLists;
  byId("sketch-help").textContent = SKETCH_HELP[domain] ?? SKETCH_HELP.other;
  byId("grid-options").disabled = byId("grid-options").hidden = isLists || domain === "turtle";
  byId("list-options").disabled = byId("list-options").hidden = !isLists;
  byId("series").hidden = isLists;
  const projects = catalog.projects.filter(({ domains }) => domains.includes(domain));
  const options = projects.map(({ name, title }) => new Option(capitalised(title), name));
  fields.project.replaceChildren(new Option("Or a project, in steps…", ""), ...options);
  fields.project.hidden = projects.length === 0;
  const concept = offered("concept").find(({ checked }) => checked)?.value ?? "loop";
  pick(isLists ? { sketch: offered("kind")[0].value } : { concept });
}

/**
 * A concept, a sketch and a job each fix the program, so choosing one clears the others.
 * @type {(choice: { concept?: string, sketch?: string, scene?: string, chore?: string }) => void}
 */
function pick({ concept, sketch = "", scene = "", chore = "" }) {
  for (const radio of radios("concept")) radio.checked = radio.value === concept && !radio.disabled;
  for (const radio of radios("kind")) radio.checked = radio.value === sketch;
  if (fields.sketch.value !== sketch) fields.sketch.value = sketch;
  showJobs({ scene, chore });
}

/**
 * Offers only the scenes and chores that go with each other in this world.
 * @type {(chosen: { scene: string, chore: string }) => void}
 */
function showJobs(chosen) {
  const jobs = catalog.jobs.filter((job) => job.domain === fields.domain.value);
  byId("job").hidden = jobs.length === 0;
  for (const [part, other] of [
    ["scene", "chore"],
    ["chore", "scene"],
  ]) {
    const fitting = jobs.filter((job) => !chosen[other] || job[other] === chosen[other]);
    const parts = catalog[`${part}s`].filter(({ name }) => fitting.some((job) => job[part] === name));
    const option = ({ name, title }) => new Option(capitalised(title), name, false, name === chosen[part]);
    fields[part].replaceChildren(...[{ name: "", title: "any" }, ...parts].map(option));
  }
}

/** The browser would say nothing of a wrong field inside closed options. */
function check() {
  const wrong = form.querySelector("input:invalid");
  if (!wrong) return;
  wrong.closest("details").open = true;
  wrong.focus();
  const detail = `“${wrong.labels[0].textContent.trim()}” must be a whole number from ${wrong.min} to ${wrong.max}.`;
  throw new Refusal({ code: "invalid_field", detail });
}

export const chosenLanguage = () => fields.language.value;

/** @type {(concept: string) => string} */
export const chosenTitle = (concept) => `${CONCEPTS[concept]}: ${capitalised(fields.domain.value)}`;

/** @type {() => HTMLOptionElement[]} */
export const offeredConcepts = () => offered("concept").map(({ value }) => new Option(CONCEPTS[value], value));

/**
 * The `/synthesize` request that the form describes.
 * @type {() => object}
 */
export function chosenRequest() {
  check();
  const values = new FormData(form);
  const text = (name) => values.get(name) || undefined;
  const number = (name) => text(name) && Number(text(name));
  const numbers = ["grid_count", "max_blocks", "max_moves", "min_value", "max_value"].map((name) => [
    name,
    number(name),
  ]);
  return {
    domain: text("domain"),
    concept: text("concept"),
    sketch: text("concept") || text("scene") || text("chore") ? undefined : values.get("sketch"),
    scene: text("scene"),
    chore: text("chore"),
    level: text("level"),
    rows: number("side"),
    cols: number("side"),
    ...Object.fromEntries(numbers),
  };
}

/**
 * Sets the form from a request, or from an address that names the form's fields.
 * @type {(request: object) => void}
 */
export function showRequest({ domain, concept, sketch, scene, chore, rows, ...rest }) {
  const language = chosenLanguage();
  form.reset();
  if ([...fields.domain.options].some((option) => option.value === domain)) fields.domain.value = domain;
  showDomain();
  if (concept || sketch !== undefined || scene || chore) pick({ concept, sketch, scene, chore });
  for (const [name, value] of Object.entries({ language, side: rows, ...rest })) {
    if (fields.namedItem(name) && value !== undefined) fields[name].value = value;
  }
  // A sketch that no button stands for must be in sight, as it decides the next task.
  if (sketch && !byId("concepts").querySelector(":checked")) fields.sketch.closest("details").open = true;
}

/**
 * `isFinal` is false where the teacher is likely to go on choosing.
 * @type {(catalog: object, onChoice: (isFinal: boolean) => void, onLanguage: () => void) => void}
 */
export function startChooser(loaded, onChoice, onLanguage) {
  catalog = loaded;
  const domains = [...catalog.worlds.map((world) => world.name), "lists"];
  fields.domain.append(...domains.map((name) => new Option(capitalised(name), name)));
  byId("concepts").append(
    ...catalog.concepts.map(({ name }) => radio("concept", name, false, CONCEPTS[name])),
    ...Object.entries(LIST_SKETCHES).map(([name, sketch]) => radio("kind", sketch, false, name)),
  );
  const ownName = (tag) => capitalised(new Intl.DisplayNames(tag, { type: "language" }).of(tag));
  fields.language.append(...catalog.languages.map((tag) => new Option(ownName(tag), tag)));
  showDomain();

  form.addEventListener("change", ({ target: { name, value } }) => {
    if (name === "language") return onLanguage();
    if (name === "domain") showDomain();
    if (name === "concept") pick({ concept: value });
    if (name === "kind") pick({ sketch: value });
    if (name === "scene" || name === "chore") pick({ scene: fields.scene.value, chore: fields.chore.value });
    const isFinal = name === "concept" || name === "kind";
    if (isFinal || ["domain", "scene", "chore", "level"].includes(name)) onChoice(isFinal);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onChoice(true);
  });
  fields.sketch.addEventListener("input", () => pick({ sketch: fields.sketch.value }));
}
