// A program to look at, drawn as blocks in plain HTML, so that it also prints.

import { ARGUMENTS, GAP, HOLE, family, read } from "./code.js";
import { element } from "./dom.js";
import { argumentWords, blockWords, say } from "./words.js";

/** @type {(node: object) => HTMLElement} */
function block(node) {
  const [before, after] = blockWords(node.type);
  const argument = node.name ?? node[ARGUMENTS[node.type]] ?? HOLE;
  const slot = after !== undefined && element("span", { className: "argument" }, argumentWords(argument));
  const name = element("span", { className: "name" }, before, slot, after);
  const item = element("li", { className: `block ${node.type === GAP ? "gap" : family(node.type)}` }, name);
  if (node.body) item.append(stack(node.body));
  if (node.else) item.append(element("span", { className: "else" }, say("else")), stack(node.else));
  return item;
}

/** @type {(nodes: object[]) => HTMLElement} */
export const stack = (nodes) => element("ol", { className: "stack" }, ...nodes.map(block));

/** @type {(code: string, task: { given?: string }) => HTMLElement} */
export const listing = (code, { given }) => stack(read(code, given));

/**
 * The functions that come with a task, to read and not to change.
 * @type {(task: { given?: string }) => HTMLElement[]}
 */
export const givenListings = ({ given = "" }) =>
  read(given).map((definition) => Object.assign(stack([definition]), { className: "stack given" }));

/**
 * A solution of any domain.
 * @type {(solution: { code: string, python?: string }, task: object) => HTMLElement[]}
 */
export function solutionListing({ code, python }, task) {
  if (task.domain !== "lists") return [listing(code, task)];
  return [python, code].filter(Boolean).map((text) => element("pre", { className: "code" }, text));
}

/**
 * Lights the block that runs or is to blame, among elements that stand in the order of the blocks.
 * @type {(names: Iterable<Element>, index?: number | null, hasFailed?: boolean) => void}
 */
export function mark(names, index, hasFailed = false) {
  [...names].forEach((name, position) => {
    name.classList.toggle("running", position === index);
    name.classList.toggle("failed", position === index && hasFailed);
  });
}
