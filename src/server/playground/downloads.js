// Offers the task's files in the chosen format.

import { Lane, byId, element, withCode } from "./dom.js";
import { post } from "./service.js";

const OWN_FORMAT = "json";
const FORMATS = [
  ["svg", "Picture (SVG)", ["maze", "karel"]],
  ["text", "Text for screen readers", ["maze", "karel"]],
  ["blockly-games", "Blockly Games", ["maze"]],
  ["code-org", "Code.org level", ["maze"]],
  ["stanford-karel", "Stanford Karel (Python)", ["karel"]],
  ["research", "NeurTaskSyn research files", ["maze", "karel"]],
  [OWN_FORMAT, "Tasksmith JSON", ["maze", "karel", "lists"]],
];

const form = byId("export");
const { format, with_solution: withSolution } = form.elements;
const lane = new Lane();
let current;

/** @type {(reply: object) => void} */
export function offerDownloads(reply) {
  current = reply;
  const chosen = format.value;
  const formats = FORMATS.filter(([, , domains]) => domains.includes(reply.task.domain));
  format.replaceChildren(...formats.map(([value, name]) => new Option(name, value, false, value === chosen)));
  refresh();
}

/** @type {() => object} */
function ownFiles() {
  const content = `${JSON.stringify(withSolution.checked ? current : current.task, null, 2)}\n`;
  return { files: [{ name: "task.json", media_type: "application/json", content }], notes: [] };
}

/** @type {(file: { name: string, media_type: string, content: string }) => HTMLElement} */
function link({ name, media_type: type, content }) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  return element("a", { href, download: name, ariaLabel: `Download ${name}` }, `↓ ${name}`);
}

function refresh() {
  const area = byId("downloads");
  for (const old of area.querySelectorAll("a")) URL.revokeObjectURL(old.href);
  area.replaceChildren();
  lane.run(area, byId("export-error"), async (signal) => {
    const request = { task: current.task, code: withSolution.checked ? current.solution : null, format: format.value };
    const { files, notes } = format.value === OWN_FORMAT ? ownFiles() : await post("export", request, signal);
    area.append(...files.map(link), ...notes.map((note) => element("p", { className: "hint" }, ...withCode(note))));
  });
}

form.addEventListener("change", refresh);
form.addEventListener("submit", (event) => event.preventDefault());
