// Offers the task's files, in the formats that can hold it.

import { byId, element, withCode } from "../common/dom.js";
import { Lane } from "../common/lane.js";
import { explain, inPageTerms } from "./errors.js";
import { post } from "./key.js";

const OWN_FORMAT = "json";
/** More files than this come as one zip file. */
const MOST_FILES = 3;
export const FORMATS = {
  svg: "Picture (SVG)",
  text: "Text for screen readers",
  "blockly-games": "Blockly Games",
  "code-org": "Code.org",
  "stanford-karel": "Stanford Karel (Python)",
  "python-turtle": "Python turtle",
  codehs: "CodeHS",
  research: "NeurTaskSyn research files",
  pytest: "Python tests (pytest)",
  [OWN_FORMAT]: "Tasksmith JSON",
};

const form = byId("export");
const { format, with_solution: withSolution } = form.elements;
const lane = new Lane(explain);
let rung;

/** @type {(rung: object) => void} */
export function offerDownloads(opened) {
  rung = opened;
  withSolution.disabled = !rung.solution;
  withSolution.checked &&= !withSolution.disabled;
  refresh();
}

/** @type {() => object} */
function ownFiles() {
  const { task, solution, hidden_grids, hidden_examples, proof, seed } = rung;
  const whole = withSolution.checked ? { task, solution, hidden_grids, hidden_examples, proof, seed } : task;
  const name = withSolution.checked ? "task-solution.json" : "task.json";
  return {
    files: [{ name, media_type: "application/json", content: `${JSON.stringify(whole, null, 2)}\n` }],
    notes: [],
  };
}

/** @type {(file: { name: string, download_name?: string, media_type: string, content: BlobPart }) => HTMLElement} */
function link({ name, download_name: download = name, media_type: type, content }) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  return element("a", { className: "button", href, download, ariaLabel: `Download ${download}` }, `↓ ${download}`);
}

/** @type {(file: File) => void} */
export function download(file) {
  link({ name: file.name, media_type: file.type, content: file }).click();
}

/**
 * Its files keep the names by which they find each other.
 * @type {(files: object[]) => Promise<object>}
 */
async function zipped(files) {
  const { strToU8, zipSync } = await import("../fflate/esm/browser.js");
  const content = zipSync(Object.fromEntries(files.map(({ name, content }) => [name, strToU8(content)])));
  return {
    name: `${format.value}${withSolution.checked ? "-solution" : ""}.zip`,
    media_type: "application/zip",
    content,
  };
}

/** What a student must not see goes only with the solution. */
function forGrading() {
  const { hidden_examples, hidden_grids } = withSolution.checked ? rung : {};
  return format.value === "stanford-karel" ? { hidden_grids } : { hidden_examples };
}

function refresh() {
  const area = byId("downloads");
  lane.cancel();
  for (const old of area.querySelectorAll("a")) URL.revokeObjectURL(old.href);
  area.replaceChildren();
  if (!byId("files").open) return;
  lane.run(area, byId("class-error"), async (signal) => {
    const { task, language } = rung;
    const isLists = task.domain === "lists";
    // A Code.org level is checked with the solution, even where that stays out of the files.
    const request = { task, code: isLists && !withSolution.checked ? undefined : rung.solution };
    const inclusion = isLists ? {} : { include_code: withSolution.checked };
    const { formats } = isLists ? { formats: ["pytest"] } : await post("export/formats", request, signal);
    const chosen = format.value;
    format.replaceChildren(
      ...[...formats, OWN_FORMAT].map((name) => new Option(FORMATS[name] ?? name, name, false, name === chosen)),
    );
    const { files, notes } =
      format.value === OWN_FORMAT
        ? ownFiles()
        : await post("export", { ...request, ...inclusion, ...forGrading(), format: format.value }, signal, language);
    const offered = files.length > MOST_FILES ? [await zipped(files)] : files;
    signal.throwIfAborted();
    area.append(
      ...offered.map(link),
      ...notes.map((note) => element("p", { className: "hint" }, ...withCode(inPageTerms(note)))),
    );
  });
}

byId("files").addEventListener("toggle", refresh);
form.addEventListener("change", refresh);
form.addEventListener("submit", (event) => event.preventDefault());
