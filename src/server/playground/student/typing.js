// The text editor.

import { ARGUMENTS, HOLE, family } from "../common/code.js";
import { byId, element } from "../common/dom.js";
import { mark } from "../common/listing.js";
import { conditionsFor } from "../common/task.js";
import { say } from "../common/words.js";

const box = byId("attempt");
const CARET = "|";

/** @type {(block: string, condition: string) => string} */
function snippet(block, condition) {
  if (family(block) === "action") return block + CARET;
  const argument = { count: 3, condition }[ARGUMENTS[block]] ?? "goal";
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
  // No newer call puts an edit in the browser's undo history.
  document.execCommand("insertText", false, added.replace(CARET, ""));
  box.setSelectionRange(lineEnd + added.indexOf(CARET), lineEnd + added.indexOf(CARET));
}

/** A text box cannot colour its text, so an unseen copy behind it holds the marks, and gives the box its height. */
function copyText() {
  // A word names a block unless it stands in brackets, or is `Else` or a definition's name.
  const parts = box.value.split(/(\([^()]*\)|\bdef\s+run\b|\bdefine\s+[\p{L}\d_]+|[\p{L}\d_]+)/iu);
  const isBlock = (part, index) => index % 2 && !/^(\(|def\s|else$)/i.test(part);
  byId("editor-marks").replaceChildren(
    ...parts.map((part, index) => (isBlock(part, index) ? element("span", {}, part) : part)),
    "\n",
  );
}

/** @type {(task: object, notation: "text" | "python") => (Node | string)[]} */
function help(task, notation) {
  const code = (text) => element("code", {}, text);
  if (task.domain === "lists")
    return say(`help-lists-${notation}`)
      .split("`")
      .map((part, index) => (index % 2 ? code(part) : part));
  const isTested = task.allowed_blocks.some((block) => ARGUMENTS[block] === "condition");
  return [
    say("help-text"),
    ...(isTested ? [" ", say("conditions"), " ", code(task.allowed_conditions.join(", "))] : []),
  ];
}

/** @type {(task: object, notation: "text" | "python", text: string, onChange: (text: string) => void) => void} */
export function openText(task, notation, text, onChange) {
  const button = (block) => {
    const onclick = () => addLine(snippet(block, conditionsFor(task, block)[0] ?? HOLE));
    return element("button", { type: "button", className: `block ${family(block)}`, onclick }, block);
  };
  byId("toolbox").replaceChildren(...(task.allowed_blocks ?? []).map(button));
  byId("attempt-help").replaceChildren(...help(task, notation));
  box.value = text;
  box.oninput = () => {
    copyText();
    onChange(box.value);
  };
  copyText();
}

/** @type {(index?: number | null, hasFailed?: boolean) => void} */
export const markText = (index, hasFailed) => mark(byId("editor-marks").children, index, hasFailed);

box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  byId("run").click();
});
