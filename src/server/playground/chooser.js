// The form that asks for a task. Its state is also the page's address, so a task can be shared as a link.

import { byId, radio } from "./dom.js";

const BLOCKS_HELP = "A stands for any actions, B for a condition and X for a count.";

const DOMAINS = {
  maze: {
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
      "Two ifs in a loop": "RepeatUntil{If;If}",
      "If-else, two grids": "IfElse",
    },
  },
  karel: {
    help: `${BLOCKS_HELP} For example: While(B) { A putMarker }`,
    first: "While{If}",
    concepts: {
      Sequence: "A",
      Repeat: "Repeat",
      While: "While",
      "Two whiles": "While;While",
      "Repeat in a while": "While{Repeat}",
      "If in a loop": "While{If}",
      "If-else in a loop": "While{IfElse}",
      "If-else, two grids": "IfElse",
    },
  },
  lists: {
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
  },
};

const form = byId("chooser");
const fields = form.elements;
const LINKED_FIELDS = ["domain", "sketch", "side", "grid_count", "max_blocks", "max_moves"];

function showDomain() {
  const { help, first, concepts } = DOMAINS[fields.domain.value];
  const choices = Object.entries(concepts).map(([name, sketch]) => radio("concept", sketch, sketch === first, name));
  byId("concepts").replaceChildren(...choices);
  byId("sketch-help").textContent = help;
  fields.sketch.value = first;
  const options = byId("grid-options");
  options.disabled = options.parentElement.hidden = fields.domain.value === "lists";
}

function markConcept() {
  for (const concept of byId("concepts").querySelectorAll("input"))
    concept.checked = concept.value === fields.sketch.value;
}

/**
 * The `/synthesize` request that the form describes.
 * @type {(seed?: number) => object}
 */
function request(seed) {
  const values = new FormData(form);
  const number = (name) => (values.get(name) ? Number(values.get(name)) : undefined);
  return {
    domain: values.get("domain"),
    sketch: values.get("sketch"),
    rows: number("side"),
    cols: number("side"),
    grid_count: number("grid_count"),
    max_blocks: number("max_blocks"),
    max_moves: number("max_moves"),
    seed,
  };
}

/**
 * Calls `make(request)` now and whenever a task is wanted. It resolves to the reply, if there is one.
 * @type {(make: (request: object) => Promise<object | undefined>) => void}
 */
export function startChooser(make) {
  async function ask(seed) {
    const linked = [...new FormData(form)].filter(
      ([name, value]) => LINKED_FIELDS.includes(name) && (value || name === "sketch"),
    );
    const reply = await make(request(seed));
    if (reply) history.replaceState(null, "", `#${new URLSearchParams([...linked, ["seed", reply.seed]])}`);
    return reply;
  }

  function followLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    form.reset();
    if (Object.hasOwn(DOMAINS, link.get("domain"))) fields.domain.value = link.get("domain");
    showDomain();
    for (const name of LINKED_FIELDS.filter((name) => link.has(name))) fields[name].value = link.get(name);
    markConcept();
    ask(link.has("seed") ? Number(link.get("seed")) : undefined);
  }

  form.addEventListener("change", ({ target }) => {
    if (target.name === "domain") showDomain();
    if (target.name === "concept") fields.sketch.value = target.value;
    if (target.type === "radio") ask();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await ask()) byId("task").scrollIntoView({ block: "nearest" });
  });
  fields.sketch.addEventListener("input", markConcept);
  addEventListener("hashchange", followLink);
  followLink();
}
