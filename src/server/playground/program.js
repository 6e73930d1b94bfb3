// The solution as blocks, and the editor for an attempt.

import { byId, element } from "./dom.js";

const editor = byId("attempt");

/** Blocks stand in the text in the pre-order by which a run names them. */
const BLOCK_NAME =
  /(?<![\w-])(move|turnLeft|turnRight|pickMarker|putMarker|RepeatUntil|Repeat|While|IfElse|If|A)(?![\w-])/i;

/** What a toolbox button types. The caret goes to the `|`. */
const SNIPPETS = {
  Repeat: "Repeat(3) {\n  |\n}",
  RepeatUntil: "RepeatUntil(goal) {\n  |\n}",
  While: "While(pathAhead) {\n  |\n}",
  If: "If(pathAhead) {\n  |\n}",
  IfElse: "If(pathAhead) {\n  |\n} Else {\n  \n}",
};

/** @type {(block: string) => "choice" | "loop" | "action"} */
function family(block) {
  if (block.startsWith("If")) return "choice";
  return block in SNIPPETS ? "loop" : "action";
}

/** @type {(nodes: object[]) => HTMLElement} */
function blockList(nodes) {
  const item = ({ type, condition, count, body, else: otherwise }) => {
    const argument = condition ?? count;
    const name = element("span", { className: "name" }, type === "IfElse" ? "If" : type);
    if (argument !== undefined) name.append(" ", element("span", { className: "argument" }, argument));
    const block = element("li", { className: `block ${family(type)}` }, name);
    if (body) block.append(blockList(body));
    if (otherwise) block.append(element("span", { className: "else" }, "Else"), blockList(otherwise));
    return block;
  };
  return element("ol", {}, ...nodes.map(item));
}

/** @type {(solution: { ast?: object[], code: string, python?: string }) => void} */
export function showSolution({ ast, code, python }) {
  const listing = (title, text) => [element("h3", {}, title), element("pre", { className: "code" }, text)];
  const parts = ast ? [blockList(ast)] : [...listing("Program", code), ...listing("In Python", python)];
  byId("solution").replaceChildren(...parts);
}

/** @type {(names: NodeListOf<Element>, index: number | null, hasFailed?: boolean) => void} */
function mark(names, index, hasFailed) {
  names.forEach((name, position) => {
    name.classList.toggle("running", position === index);
    name.classList.toggle("failed", position === index && hasFailed);
  });
}

/** @type {(index: number | null, hasFailed?: boolean) => void} */
export const markSolution = (index, hasFailed) => mark(byId("solution").querySelectorAll(".name"), index, hasFailed);
/** @type {(index: number | null, hasFailed?: boolean) => void} */
export const markAttempt = (index, hasFailed) => mark(byId("editor-marks").querySelectorAll("span"), index, hasFailed);

/** A text box cannot colour its text, so an unseen copy behind it holds the marks, and gives the box its height. */
function copyText() {
  const parts = editor.value.split(BLOCK_NAME).map((part, index) => (index % 2 ? element("span", {}, part) : part));
  byId("editor-marks").replaceChildren(...parts, "\n");
}

/** @type {(text: string, caret: number) => void} */
function replaceSelection(text, caret) {
  const start = editor.selectionStart;
  editor.setRangeText(text, start, editor.selectionEnd);
  editor.setSelectionRange(start + caret, start + caret);
  editor.dispatchEvent(new Event("input"));
}

/** @type {(block: string) => void} */
function addBlock(block) {
  const line = editor.value.slice(0, editor.selectionStart).split("\n").at(-1);
  const snippet = (line.trim() ? "\n" : "") + (SNIPPETS[block] ?? `${block}|`);
  const text = snippet.replaceAll("\n", `\n${line.match(/^ */)[0]}`);
  replaceSelection(text.replace("|", ""), text.indexOf("|"));
}

/** @type {(task: object, text: string) => void} */
export function resetEditor(task, text) {
  const blocks = task.allowed_blocks ?? [];
  const button = (block) =>
    element("button", { type: "button", className: `block ${family(block)}`, onclick: () => addBlock(block) }, block);
  byId("toolbox").replaceChildren(...blocks.map(button));
  if (blocks.some((block) => block === "While" || family(block) === "choice")) {
    byId("toolbox").append(element("p", { className: "hint" }, `Conditions: ${task.allowed_conditions.join(", ")}`));
  }
  editor.placeholder =
    task.domain === "lists" ? "Such as: Map(lambda u1: Add(u1, 1), x)" : "Type, or press the blocks above";
  editor.value = text;
  copyText();
}

editor.addEventListener("input", copyText);
editor.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  editor.form.requestSubmit();
});
