// A quiz's question, as the student and the teacher see it.

import { functionsIn, read, textOf } from "./code.js";
import { withCode } from "./dom.js";
import { sketch } from "./drawing.js";
import { listing, stack } from "./listing.js";
import { inWords } from "./words.js";

/**
 * A sentence about a question, with its code in the words of the blocks.
 * @type {(text: string, question: object) => (Node | string)[]}
 */
export const sentence = (text, { task, code }) =>
  withCode(text, (name) => inWords(name, functionsIn(task.given, code, textOf(task.starter))));

/** @type {(question: object) => HTMLElement} */
export function programOf({ task, code, pieces }) {
  if (!pieces) return listing(code ?? textOf(task.starter), task);
  return Object.assign(stack(read(pieces.join("\n"), task.given)), { className: "stack pieces" });
}

/** @type {(question: object) => (Node | string)[][]} */
export const choicesOf = (question) =>
  question.choices.map((each, index) => [
    ...(question.drawings ? [sketch(question.drawings[index], question.drawings)] : []),
    ...sentence(each.message ?? `\`${each}\``, question),
  ]);
