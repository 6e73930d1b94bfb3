// The student's program, in whichever notation they choose.

import { functionsIn, hasEmptyBody, inOrder, read, textOf, write } from "../common/code.js";
import { byId, radio } from "../common/dom.js";
import { givenListings } from "../common/listing.js";
import { inWords, say } from "../common/words.js";
import { loadBlockly } from "./blockly.js";
import { hasLooseBlocks, markBlock, openBlocks } from "./blocks.js";
import { markText, openText } from "./typing.js";

/**
 * Blocks and text are two views of one program, and `blocks` is Blockly's state for it. Python is a draft of its own.
 * @typedef {{ notation?: "blocks" | "text" | "python", text: string, python: string, blocks?: object }} Attempt
 */

let task;
/** @type {Attempt} */
let attempt;
let onChange;
let hasBlockly = false;

/** @type {(task: object) => Promise<void>} */
export async function prepareEditor({ domain }) {
  if (domain !== "lists") hasBlockly = await loadBlockly();
}

/** @type {(task: object) => Attempt} */
export function firstAttempt({ domain, starter, parameters, examples }) {
  if (domain !== "lists") return { text: textOf(starter) };
  const names = parameters ?? Object.keys(examples[0].inputs);
  return { text: "", python: starter ?? `def solve(${names.join(", ")}):\n    return ...\n` };
}

/**
 * The editor keeps `attempt` up to date, and tells `onChange` whether the program itself has changed.
 * @type {(task: object, attempt: Attempt, onChange: (isEdit: boolean) => void) => void}
 */
export function openEditor(...opened) {
  [task, attempt, onChange] = opened;
  const notations = task.domain === "lists" ? ["python", "text"] : hasBlockly ? ["blocks", "text"] : ["text"];
  const name = (notation) =>
    say(task.domain === "lists" && notation === "text" ? "operations" : `notation-${notation}`);
  byId("notation").replaceChildren(...notations.map((notation) => radio("notation", notation, false, name(notation))));
  byId("notation").hidden = notations.length === 1;
  byId("given").hidden = !task.given;
  byId("given").lastElementChild.replaceChildren(...givenListings(task));
  show(notations.includes(attempt.notation) ? attempt.notation : notations[0]);
}

/** @type {(text: string) => object[] | undefined} */
function readable(text) {
  try {
    return read(text, task.given);
  } catch {
    return undefined;
  }
}

/** Every construct starts out empty, so the editor cannot refuse one. It warns, and a run does not pass. */
function warnOfEmptyBodies() {
  const isDue = task.empty_bodies === false && inOrder(readable(attempt.text)).some(hasEmptyBody);
  const warning = isDue ? say("still-empty") : "";
  // A screen reader would read it out again at each key.
  if (byId("still-empty").textContent !== warning) byId("still-empty").textContent = warning;
}

/**
 * Text that cannot be read stays text.
 * @type {(wanted: Attempt["notation"]) => void}
 */
function show(wanted) {
  const nodes = wanted === "blocks" && readable(attempt.text);
  const notation = (attempt.notation = wanted === "blocks" && !nodes ? "text" : wanted);
  byId("notation").querySelector(`[value=${notation}]`).checked = true;
  byId("blocks").hidden = byId("count").hidden = byId("undo").hidden = !nodes;
  byId("typing").hidden = Boolean(nodes);
  warnOfEmptyBodies();
  if (!nodes) {
    return openText(task, notation, attempt[notation], (text) => {
      Object.assign(attempt, { [notation]: text, blocks: undefined });
      warnOfEmptyBodies();
      onChange(true);
    });
  }
  attempt.text = write(nodes);
  openBlocks(task, nodes, attempt.blocks, (nodes, blocks) => {
    const isEdit = write(nodes) !== attempt.text;
    Object.assign(attempt, { text: write(nodes), blocks });
    warnOfEmptyBodies();
    onChange(isEdit);
  });
}

/** The program, as the service takes it. */
export const code = () => (attempt.notation === "python" ? { python: attempt.python } : attempt.text);

export const isBlank = () =>
  !attempt[attempt.notation === "python" ? "python" : "text"].replace(/^def.*:\s+return\s*(\.\.\.)?/, "").trim();

export const hasLoose = () => attempt.notation === "blocks" && hasLooseBlocks();

/**
 * A name in a message, as the student sees it in the editor.
 * @type {(name: string) => string}
 */
export const asSeen = (name) =>
  attempt.notation === "blocks" ? inWords(name, functionsIn(task.given, attempt.text)) : name;

/** @type {(index?: number | null, hasFailed?: boolean) => void} */
export const markAttempt = (index, hasFailed) =>
  (attempt.notation === "blocks" ? markBlock : markText)(index, hasFailed);

byId("notation").addEventListener("change", ({ target }) => {
  show(target.value);
  onChange(true);
  if (attempt.notation !== target.value) byId("attempt-error").textContent = say("error-not-blocks");
});
