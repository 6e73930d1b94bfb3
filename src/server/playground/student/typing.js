// The text editor.

import { ARGUMENTS, HOLE, USUAL, family, functionsIn } from "../common/code.js";
import { byId, element } from "../common/dom.js";
import { mark } from "../common/listing.js";
import { argumentsFor, menusOf } from "../common/task.js";
import { say } from "../common/words.js";
import { indentAsTyped, insert } from "./indenting.js";

const box = byId("attempt");
const CARET = "|";

/** @type {(block: string, task: object) => string} */
function snippet(block, task) {
  const kind = ARGUMENTS[block];
  const argument = kind ? (argumentsFor(task, block)?.[0] ?? USUAL[kind] ?? HOLE) : "goal";
  if (family(block) === "action") return (kind ? `${block}(${argument})` : block) + CARET;
  const head = block === "Define" ? `Define ${say("function-name")}` : `${block.replace("Else", "")}(${argument})`;
  return `${head} {\n  ${CARET}\n}${block === "IfElse" ? " Else {\n  \n}" : ""}`;
}

/**
 * Adds a line below the caret's, or fills that one if it is blank.
 * @type {(text: string) => void}
 */
function addLine(text) {
  const lineEnd = `${box.value}\n`.indexOf("\n", box.selectionEnd);
  const line = box.value.slice(0, lineEnd).split("\n").at(-1);
  const indent = line.match(/^ */)[0] + (line.trimEnd().endsWith("{") ? "  " : "");
  const added = ((line.trim() ? "\n" : "") + text).replaceAll("\n", `\n${indent}`);
  box.focus({ preventScroll: true });
  box.setSelectionRange(lineEnd, lineEnd);
  insert(added.replace(CARET, ""));
  box.setSelectionRange(lineEnd + added.indexOf(CARET), lineEnd + added.indexOf(CARET));
}

/**
 * A text box cannot colour its text or number its lines. An unseen copy behind it does, and gives the box its height.
 */
function copyText() {
  // A word names a block unless it stands in brackets, or is `Else` or a definition's name.
  const words = /(\([^()]*\)|\bdef\s+run\b|\bdefine\s+[\p{L}\d_]+|[\p{L}\d_]+)/iu;
  const isBlock = (part, index) => index % 2 && !/^(\(|def\s|else$)/i.test(part);
  const marked = (part, index) => (isBlock(part, index) ? element("span", {}, part) : part);
  const lines = box.value.split("\n").map((line) => element("div", {}, ...line.split(words).map(marked), "\n"));
  byId("editor-marks").replaceChildren(...lines);
}

/** @type {(task: object, notation: "text" | "python") => (Node | string)[]} */
function help(task, notation) {
  const code = (text) => element("code", {}, text);
  if (task.domain === "lists")
    return say(`help-lists-${notation}`)
      .split("`")
      .map((part, index) => (index % 2 ? code(part) : part));
  const menus = menusOf(task).flatMap(([title, values]) => [" ", title, " ", code(values.join(", "))]);
  return [say("help-text"), ...menus];
}

/** @type {(task: object, notation: "text" | "python", text: string, onChange: (text: string) => void) => void} */
export function openText(task, notation, text, onChange) {
  const button = (name, kind, line) =>
    element("button", { type: "button", className: `block ${kind}`, onclick: () => addLine(line) }, name);
  byId("toolbox").replaceChildren(
    ...(task.allowed_blocks ?? []).map((block) => button(block, family(block), snippet(block, task))),
    ...functionsIn(task.given).map((name) => button(name, "function", name + CARET)),
  );
  byId("attempt-help").replaceChildren(...help(task, notation));
  box.value = text;
  box.dataset.notation = notation;
  box.oninput = () => {
    copyText();
    onChange(box.value);
  };
  copyText();
}

/** @type {(index?: number | null, hasFailed?: boolean) => void} */
export const markText = (index, hasFailed) => mark(byId("editor-marks").querySelectorAll("span"), index, hasFailed);

indentAsTyped(box);
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  byId("run").click();
});
