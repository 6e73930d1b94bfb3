// The printable worksheet: the tasks and quizzes that this tab has gathered, or a variant of them for each student,
// and then the answers.

import { family } from "../common/code.js";
import { Lane, byId, element, withCode } from "../common/dom.js";
import { exampleTable } from "../common/examples.js";
import { solutionListing } from "../common/listing.js";
import { StoredList } from "../common/stored.js";
import { rulesOf, statementOf, withToolbox } from "../common/task.js";
import { argumentWords, inWords, say, speak } from "../common/words.js";
import { explainChoice } from "./errors.js";
import { post } from "./key.js";
import { keyParts, questionParts, stillGrids } from "./quiz.js";

/** @typedef {import("./sharing.js").Item} Item */

const BATCH_DEADLINE_MS = 10_000;
const MOST_LINES = 12;

const worksheet = new StoredList("worksheet");
const { title, variants } = byId("options").elements;
const lane = new Lane(explainChoice);

/**
 * The item itself, and then others like it: `count` in all, or as many as there are.
 * @type {(item: Item, count: number, signal: AbortSignal) => Promise<Item[]>}
 */
async function variantsOf(item, count, signal) {
  const { task, solution, request, language, quiz } = item;
  if (count === 1 || !solution) return [item];
  const kind = task.domain === "lists" ? (request ?? { sketch: solution.code }) : { like: { task, solution } };
  const batch = { domain: task.domain, ...kind, count, deadline_ms: BATCH_DEADLINE_MS };
  const { results } = await post("synthesize/batch", batch, signal, language).catch(ifNoneFound({ results: [] }));
  const items = [item];
  for (const other of results.filter((other) => JSON.stringify(other.task) !== JSON.stringify(task))) {
    if (items.length === count) break;
    const asked = { task: other.task, solution: other.solution, kind: quiz?.kind };
    const reply = quiz && (await post("quiz", asked, signal, language).catch(ifNoneFound(undefined)));
    if (!quiz || reply) items.push({ ...other, language, quiz: reply && { ...reply, kind: quiz.kind } });
  }
  return items;
}

/** @type {(none?: object) => (error: Error) => object | undefined} */
const ifNoneFound = (none) => (error) => (error.code === "no_task_found" ? none : Promise.reject(error));

/** @type {(task: object) => HTMLElement} */
function toolbox({ allowed_blocks: blocks, allowed_conditions: conditions }) {
  const chip = (text) => element("code", {}, text);
  const isTested = blocks.some((block) => block === "While" || family(block) === "choice");
  return element(
    "div",
    { className: "toolbox" },
    element("p", {}, say("blocks"), ...blocks.map(inWords).map(chip)),
    isTested && element("p", {}, say("conditions"), ...conditions.map(argumentWords).map(chip)),
  );
}

/**
 * An item as the student gets it, without its number.
 * @type {(item: Item, signal: AbortSignal) => Promise<HTMLElement[]>}
 */
async function exercise({ task: plain, quiz, language }, signal) {
  const task = await withToolbox(quiz?.question.task ?? plain, signal);
  const paragraph = (text) => element("p", {}, ...withCode(text, inWords));
  const lines = element("div", { className: "lines" }, element("p", {}, say("program")));
  if (task.max_blocks) lines.style.setProperty("--lines", Math.min(task.max_blocks + 1, MOST_LINES));
  if (task.domain === "lists") return [paragraph(statementOf(task)), exampleTable(task.examples), lines];
  const isPrediction = quiz?.kind === "predict";
  const { files } = await post("export", { task: quiz?.question.task ?? plain, format: "svg" }, signal, language);
  const grids = element("div", { className: "column" }, ...stillGrids(files[0].content, isPrediction));
  const beside = (...work) =>
    element("div", { className: "beside" }, grids, element("div", { className: "work" }, ...work));
  if (!quiz) {
    const starter = task.starter ? questionParts({ task }) : [];
    return [paragraph(`${statementOf(task)} ${rulesOf(task)}`), beside(toolbox(task), ...starter, lines)];
  }
  const work = beside(...questionParts(quiz.question), !quiz.question.choices && lines);
  return [paragraph(isPrediction ? quiz.question.text : `${statementOf(task)} ${quiz.question.text}`), work];
}

/** @type {(heading: string, ...children: Node[]) => HTMLElement} */
const article = (heading, ...children) => element("article", {}, element("h3", {}, heading), ...children);

/** @type {(index: number) => HTMLElement} */
function removeButton(index) {
  const onclick = () => {
    worksheet.items.splice(index, 1);
    worksheet.save();
    refresh();
  };
  return element("button", { type: "button", lang: "en", ariaLabel: `Remove ${index + 1}`, onclick }, "Remove");
}

function showTitle() {
  for (const heading of byId("sheets").querySelectorAll(".title"))
    heading.textContent = title.value || say("worksheet");
}

/** @type {(columns: Item[][], count: number, signal: AbortSignal) => Promise<HTMLElement[]>} */
async function layOut(columns, count, signal) {
  const [sheets, answers] = [[], []];
  for (let variant = 0; variant < count; variant++) {
    const items = columns.map((column) => column[variant % column.length]);
    const name = count > 1 ? say("variant", { number: variant + 1 }) : "";
    const exercises = await Promise.all(items.map((item) => exercise(item, signal)));
    const articles = exercises.map((parts, index) =>
      article(`${index + 1}`, ...parts, variant === 0 && removeButton(index)),
    );
    const heading = element("h2", {}, element("span", { className: "title" }), name && ` · ${name}`);
    const top = element("div", { className: "top" }, heading, element("p", {}, say("name")));
    sheets.push(element("section", { className: "sheet" }, top, ...articles));
    const answer = ({ quiz, solution }) => (quiz ? keyParts(quiz.key) : solution ? solutionListing(solution) : ["–"]);
    const keys = items.map((item, index) => article(`${name && `${name} · `}${index + 1}`, ...answer(item)));
    answers.push(element("div", { className: "keys" }, ...keys));
  }
  return [...sheets, element("section", { className: "sheet answers" }, element("h2", {}, say("answers")), ...answers)];
}

function refresh() {
  const { items } = worksheet;
  byId("sheets").replaceChildren();
  byId("print").disabled = true;
  byId("sheet-status").textContent = items.length ? "" : "Nothing is on the worksheet yet. Add a task or a quiz to it.";
  if (items.length === 0 || !variants.reportValidity()) return lane.cancel();
  lane.run(byId("sheets"), byId("sheet-error"), async (signal) => {
    await speak(items[0].language, signal);
    const count = variants.valueAsNumber;
    const columns = [];
    for (const item of items) columns.push(await variantsOf(item, count, signal));
    byId("sheets").replaceChildren(...(await layOut(columns, count, signal)));
    showTitle();
    const shortfall = (column, index) =>
      column.length < count &&
      `Number ${index + 1} has only ${column.length} of the ${count} variants, so some repeat.`;
    byId("sheet-status").textContent = columns.map(shortfall).filter(Boolean).join(" ");
    byId("print").disabled = false;
  });
}

title.addEventListener("input", showTitle);
variants.addEventListener("change", refresh);
byId("options").addEventListener("submit", (event) => event.preventDefault());
byId("print").addEventListener("click", () => print());
refresh();
