// The words that a student sees, from messages/*/page.ftl.

import { call } from "./service.js";

const catalogs = new Map();
/** Until a catalog has come, all that can be said is that it has not. */
let words = { "error-other": "The service does not answer.", retry: "Try again" };

/** The tag of the language in use. */
export let language;

/**
 * Changes language, to the browser's if none is wanted. An element with `data-word` gets that word as its text, and
 * one with `data-label` as its accessible name.
 * @type {(wanted?: string, signal?: AbortSignal) => Promise<void>}
 */
export async function speak(wanted, signal) {
  if (!catalogs.has(wanted))
    catalogs.set(wanted, await call("playground/words", undefined, { language: wanted, signal }));
  ({ words, language } = catalogs.get(wanted));
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = say(node.dataset.word);
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = say(node.dataset.label);
  for (const node of document.querySelectorAll("[data-for-students]")) node.lang = language;
}

/** @type {(id: string) => boolean} */
export const hasWord = (id) => Object.hasOwn(words, id);

/**
 * A placeholder with no value is left in place. A `limit` of 1 picks the message's `-one` form, if it has one.
 * @type {(id: string, values?: object) => string}
 */
export function say(id, values = {}) {
  const text = (values.limit === 1 && words[`${id}-one`]) || words[id];
  return text.replace(/{(\w+)}/g, (whole, name) => values[name] ?? whole);
}

/**
 * The words on a block, before and after its condition, count or name.
 * @type {(block: string) => string[]}
 */
export const blockWords = (block) => (hasWord(`block-${block}`) ? say(`block-${block}`) : block).split("{slot}");

/**
 * What stands in a block's brackets, as it reads on the block.
 * @type {(argument: string | number) => string}
 */
export function argumentWords(argument) {
  const [slot, from, to, step] = String(argument).split(/, ?/);
  if (step) return say("counter", { slot, from, to, step });
  return hasWord(`test-${argument}`) ? say(`test-${argument}`) : String(argument);
}

/**
 * Code such as `pathAhead`, `Repeat(3)` or `turnLeft move`, as it reads on the blocks. Other code stays as it is.
 * @type {(code: string, functions?: string[]) => string}
 */
export function inWords(code, functions = []) {
  const part = /([\p{L}\d_-]+)(?:\(([^()]+)\))?/gu;
  if (code.replace(part, "").trim()) return code;
  const filled = (block, argument) => blockWords(block).join(argumentWords(argument));
  if (code.startsWith("Define ")) return filled("Define", code.slice("Define ".length));
  const parts = [...code.matchAll(part)].map(([whole, name, argument = "…"]) => {
    if (functions.includes(whole)) return filled("Call", whole);
    if (!hasWord(`block-${name}`)) return whole === "Else" ? say("else") : argumentWords(whole);
    return filled(name, argument) + (name === "IfElse" ? ` ${say("else")} …` : "");
  });
  return parts.join(", ");
}

/**
 * The usual spelling of a block or condition, or undefined if there is none of that name.
 * @type {(word: string) => string | undefined}
 */
export function spell(word) {
  const names = Object.keys(words).map((id) => id.match(/^(?:block|test)-(.+)/)?.[1]);
  return names.find((name) => name?.toLowerCase() === word.toLowerCase());
}
