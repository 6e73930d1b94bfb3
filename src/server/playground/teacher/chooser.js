// The form that asks for a task.

import { byId, radio } from "../common/dom.js";
import { Refusal } from "../common/service.js";

const BLOCKS_HELP = "A stands for any actions, B for a condition and X for a count.";

const MAZE = {
  help: `${BLOCKS_HELP} For example: Repeat(X) { A turnLeft }`,
  first: "RepeatUntil{IfElse}",
  concepts: {
    Sequence: "A",
    Repeat: "Repeat",
    "Two loops": "Repeat;Repeat",
    "Nested loops": "Repeat{Repeat}",
    "Until the goal": "RepeatUntil",
    "If in a loop": "RepeatUntil{If}",
    "If-else in a loop": "RepeatUntil{IfElse}",
    "If-else": "IfElse",
    Function: "Define",
  },
};

/** Karel, and every other world with things in it. */
const CHORES = {
  help: `${BLOCKS_HELP} For example: While(B) { A move }`,
  first: "While{If}",
  concepts: {
    Sequence: "A",
    Repeat: "Repeat",
    While: "While",
    "Two whiles": "While;While",
    "Nested whiles": "While{While}",
    "If in a repeat": "Repeat{If}",
    "If in a while": "While{If}",
    "If-else in a loop": "While{IfElse}",
    Function: "Define",
  },
};

const LISTS = {
  help: "A ? stands for any expression or lambda. For example: Maximum(Map(?, x))",
  first: "Sum(Filter(?, x))",
  concepts: {
    Map: "Map(?, x)",
    Filter: "Filter(?, x)",
    Count: "Count(?, x)",
    "Filter, then sum": "Sum(Filter(?, x))",
    "Two lists": "ZipWith(?, x, y)",
    "Running results": "Scanl1(?, x)",
    "Surprise me": "?",
  },
};

const form = byId("chooser");
const fields = form.elements;
let catalog;

/** @type {(text: string) => string} */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

function showDomain() {
  const isLists = fields.domain.value === "lists";
  const { help, first, concepts } = { maze: MAZE, lists: LISTS }[fields.domain.value] ?? CHORES;
  byId("concepts").replaceChildren(
    ...Object.entries(concepts).map(([name, sketch]) => radio("concept", sketch, false, name)),
  );
  byId("sketch-help").textContent = help;
  byId("grid-options").disabled = byId("grid-options").hidden = isLists;
  byId("list-options").disabled = byId("list-options").hidden = !isLists;
  useSketch(first);
}

/**
 * A sketch and a job each fix the program, so choosing one clears the other.
 * @type {(sketch: string) => void}
 */
function useSketch(sketch) {
  if (fields.sketch.value !== sketch) fields.sketch.value = sketch;
  for (const concept of byId("concepts").querySelectorAll("input")) concept.checked = concept.value === sketch;
  if (sketch) fields.scene.value = fields.chore.value = "";
  showJobs();
}

/** Offers only the scenes and chores that go with each other in this world. */
function showJobs() {
  const jobs = catalog.jobs.filter((job) => job.domain === fields.domain.value);
  byId("job").hidden = jobs.length === 0;
  for (const [part, other] of [
    ["scene", "chore"],
    ["chore", "scene"],
  ]) {
    const fitting = jobs.filter((job) => !fields[other].value || job[other] === fields[other].value);
    const offered = catalog[`${part}s`].filter(({ name }) => fitting.some((job) => job[part] === name));
    const option = ({ name, title }) => new Option(capitalised(title), name, false, name === fields[part].value);
    fields[part].replaceChildren(...[{ name: "", title: "any" }, ...offered].map(option));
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
    sketch: text("scene") || text("chore") ? undefined : values.get("sketch"),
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
export function showRequest({ domain, sketch, rows, ...rest }) {
  const language = chosenLanguage();
  form.reset();
  if ([...fields.domain.options].some((option) => option.value === domain)) fields.domain.value = domain;
  showDomain();
  if (sketch !== undefined || rest.scene || rest.chore) useSketch(sketch ?? "");
  for (const [name, value] of Object.entries({ language, side: rows, ...rest })) {
    if (fields.namedItem(name) && value !== undefined) fields[name].value = value;
  }
  showJobs();
}

/**
 * `isFinal` is false where the teacher is likely to go on choosing.
 * @type {(catalog: object, onChoice: (isFinal: boolean) => void, onLanguage: () => void) => void}
 */
export function startChooser(loaded, onChoice, onLanguage) {
  catalog = loaded;
  const domains = [...catalog.worlds.map((world) => world.name), "lists"];
  fields.domain.append(...domains.map((name) => new Option(capitalised(name), name)));
  const ownName = (tag) => capitalised(new Intl.DisplayNames(tag, { type: "language" }).of(tag));
  fields.language.append(...catalog.languages.map((tag) => new Option(ownName(tag), tag)));
  showDomain();

  form.addEventListener("change", ({ target: { name, value } }) => {
    if (name === "language") return onLanguage();
    if (name === "domain") showDomain();
    if (name === "concept") useSketch(value);
    if (name === "scene" || name === "chore") useSketch("");
    if (["domain", "concept", "scene", "chore", "level"].includes(name)) onChoice(name === "concept");
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onChoice(true);
  });
  fields.sketch.addEventListener("input", () => useSketch(fields.sketch.value));
}
