// A block program's text and its `ast`, each from the other. Only the service judges a program.

import { spell } from "./words.js";

/** What each block has in its brackets. A counter is kept as its text, such as `i, 1, 5, 1`. */
export const ARGUMENTS = {
  Repeat: "count",
  While: "condition",
  If: "condition",
  IfElse: "condition",
  For: "counter",
  forward: "length",
  backward: "length",
  jump: "length",
  left: "angle",
  right: "angle",
};
const LOOPS = ["Repeat", "RepeatUntil", "While", "For"];

/** The name of a new `For`'s counter. */
export const COUNTER = "i";
/** What a new block has in its brackets, where the task lists nothing. */
export const USUAL = { count: 2, length: 100, angle: 90, counter: `${COUNTER}, 1, 5, 1` };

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
    if (node.type === "Define") return `Define ${node.name} ${braced(node.body)}`;
    const argument = node.type === "RepeatUntil" ? "goal" : (node[ARGUMENTS[node.type]] ?? HOLE);
    if (!node.body) return node.type in ARGUMENTS ? `${node.type}(${argument})` : (node.name ?? node.type);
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
 * The names of the functions that these programs define.
 * @type {(...texts: (string | undefined)[]) => string[]}
 */
export const functionsIn = (...texts) =>
  [...texts.join("\n").matchAll(/\bdefine\s+([\p{L}\d_-]+)/giu)].map(([, name]) => name);

/**
 * Reads text in the form that the service writes, in any letter case and layout, and throws on anything else.
 * A hole for actions is simply left empty. The text may call the functions of `given`.
 * @type {(text: string, given?: string) => object[]}
 */
export function read(text, given) {
  const tokens = text.replace(/\bno\s+/gi, "no-").match(/[\p{L}\d_.-]+|[^\s;]/gu) ?? [];
  const functions = functionsIn(text, given);
  const accept = (word) => tokens[0]?.toLowerCase() === word && tokens.shift();
  const expect = (found) => {
    if (!found) throw new SyntaxError(`cannot read ${tokens[0] ?? "the end"}`);
    return found;
  };

  function argument(kind) {
    expect(accept("("));
    expect(tokens.includes(")"));
    const written = tokens.splice(0, tokens.indexOf(")")).join("").replaceAll(",", ", ");
    tokens.shift();
    if (/^[?bx]?$/i.test(written)) return undefined;
    return kind === "condition" ? expect(spell(written)) : written;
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
    const kind = ARGUMENTS[type];
    if (family(type) === "action") return { type, ...(kind && { [kind]: argument(kind) }) };
    const value = argument(kind);
    const node = { type, ...(kind && { [kind]: value }), body: body() };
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
