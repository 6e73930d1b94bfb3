// A block program's text and its `ast`, each from the other. Only the service judges a program.

import { spell } from "./words.js";

/** What each construct has in its brackets. */
export const ARGUMENTS = { Repeat: "count", While: "condition", If: "condition", IfElse: "condition" };
const LOOPS = ["Repeat", "RepeatUntil", "While"];

/** A condition or count that is yet to be chosen. */
export const HOLE = "?";
/** The place that a quiz asks about: some actions, or the head of a construct. */
export const GAP = "___";

/** @type {(block: string) => "choice" | "loop" | "function" | "action"} */
export function family(block) {
  if (block === "If" || block === "IfElse") return "choice";
  if (block === "Define" || block === "Call") return "function";
  return LOOPS.includes(block) ? "loop" : "action";
}

/**
 * The nodes in the order by which a run counts them.
 * @type {(nodes?: object[]) => object[]}
 */
export const inOrder = (nodes = []) => nodes.flatMap((node) => [node, ...inOrder(node.body), ...inOrder(node.else)]);

/** @type {(node: object) => boolean} */
export const hasEmptyBody = (node) => node.body?.length === 0 || node.else?.length === 0;

/** @type {(nodes: object[], indent?: string) => string} */
export function write(nodes, indent = "") {
  const braced = (body) => `{\n${write(body, `${indent}  `)}${indent}}`;
  const text = (node) => {
    if (!node.body) return node.name ?? node.type;
    if (node.type === "Define") return `Define ${node.name} ${braced(node.body)}`;
    const argument = node.type === "RepeatUntil" ? "goal" : (node[ARGUMENTS[node.type]] ?? HOLE);
    const head = `${node.else ? "If" : node.type}(${argument}) ${braced(node.body)}`;
    return node.else ? `${head} Else ${braced(node.else)}` : head;
  };
  return nodes.map((node) => `${indent}${text(node)}\n`).join("");
}

/**
 * The text of a task's `starter`, which may be text, an `ast` or a whole solution.
 * @type {(code?: string | object[] | object) => string}
 */
export function textOf(code) {
  if (Array.isArray(code)) return write(code);
  return typeof code === "string" ? code : (code?.code ?? write(code?.ast ?? []));
}

/**
 * Reads text in the form that the service writes, in any letter case and layout, and throws on anything else.
 * A hole for actions is simply left empty.
 * @type {(text: string) => object[]}
 */
export function read(text) {
  const tokens = text.replace(/\bno\s+/gi, "no-").match(/[\p{L}\d_-]+|[^\s;]/gu) ?? [];
  const functions = tokens.filter((_, index) => /^define$/i.test(tokens[index - 1]));
  const accept = (word) => tokens[0]?.toLowerCase() === word && tokens.shift();
  const expect = (found) => {
    if (!found) throw new SyntaxError(`cannot read ${tokens[0] ?? "the end"}`);
    return found;
  };

  function argument() {
    expect(accept("("));
    const word = tokens[0] === ")" ? HOLE : expect(tokens.shift());
    expect(accept(")"));
    if (/^[?bx]$/i.test(word)) return undefined;
    return /^(\d+|goal)$/i.test(word) ? word : expect(spell(word));
  }

  function body() {
    expect(accept("{"));
    const nodes = statements();
    expect(accept("}"));
    return nodes;
  }

  function statement(word) {
    const name = functions.find((name) => name.toLowerCase() === word.toLowerCase());
    if (name) return { type: "Call", name };
    if (word === GAP)
      return { type: GAP, ...(tokens[0] === "{" && { body: body() }), ...(accept("else") && { else: body() }) };
    const type = expect(spell(word));
    if (type === "Define") return { type, name: tokens.shift(), body: body() };
    if (family(type) === "action") return { type };
    const value = argument();
    const node = { type, ...(ARGUMENTS[type] && { [ARGUMENTS[type]]: value }), body: body() };
    return family(type) === "choice" && accept("else") ? { ...node, type: "IfElse", else: body() } : node;
  }

  function statements() {
    const nodes = [];
    while (tokens.length && tokens[0] !== "}") if (!accept("a")) nodes.push(statement(tokens.shift()));
    return nodes;
  }

  const nodes = statements();
  expect(tokens.length === 0);
  return nodes;
}
