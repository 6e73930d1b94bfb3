// What a task says, with the gaps that it may leave filled in.

import { ARGUMENTS, COUNTER } from "./code.js";
import { call } from "./service.js";
import { hasWord, language, say, spell } from "./words.js";

/**
 * A task that names no toolbox has all of its world's blocks, and the usual conditions. A block whose limit is 0 is
 * left out.
 * @type {(task: object, signal: AbortSignal) => Promise<object>}
 */
export async function withToolbox(task, signal) {
  if (task.domain === "lists") return task;
  const isNamed = task.allowed_blocks && task.allowed_conditions;
  const worlds = isNamed ? [] : (await call("catalog", undefined, { signal })).worlds;
  const world = worlds.find(({ name }) => name === task.domain.toLowerCase());
  const pairs = Object.entries(task.block_conditions ?? {}).map(([block, own]) => [spell(block), own.map(spell)]);
  const limits = Object.entries(task.block_limits ?? {}).map(([block, most]) => [spell(block), most]);
  const isBarred = (block) => limits.some(([limited, most]) => limited === block && most === 0);
  return {
    ...task,
    block_limits: Object.fromEntries(limits.filter(([block]) => !isBarred(block))),
    block_conditions: Object.fromEntries(pairs),
    allowed_blocks: (task.allowed_blocks ?? world.default_blocks).map(spell).filter((block) => !isBarred(block)),
    allowed_conditions: (task.allowed_conditions ?? world.default_conditions).map(spell),
  };
}

/**
 * The conditions that a kind of block may test, in a task that has its toolbox.
 * @type {(task: object, block: string) => string[]}
 */
const conditionsFor = (task, block) => task.block_conditions[block] ?? task.allowed_conditions;

/** Up to this count, a `Repeat` has a menu, which is easier than typing. */
const LONGEST_MENU = 20;

/**
 * What a task offers for a block's brackets, or undefined if any number will do.
 * @type {(task: object, block: string) => (string | number)[] | undefined}
 */
export function argumentsFor(task, block) {
  const counts = task.max_repeat <= LONGEST_MENU ? [...Array(task.max_repeat + 1).keys()].slice(2) : undefined;
  return {
    count: counts,
    condition: conditionsFor(task, block),
    length: task.lengths,
    angle: task.angles,
    counter: task.counters?.map((numbers) => [COUNTER, ...numbers].join(", ")),
  }[ARGUMENTS[block]];
}

/**
 * The title and the values of each list that the blocks choose from, for those who have no menus to look in.
 * @type {(task: object) => [string, (string | number)[]][]}
 */
export function menusOf({ allowed_blocks: blocks, allowed_conditions: conditions, lengths, angles, counters }) {
  const isUsed = (kind) => blocks.some((block) => ARGUMENTS[block] === kind);
  const counter = counters?.map((numbers) => `For(${[COUNTER, ...numbers].join(", ")})`);
  return Object.entries({ condition: conditions, length: lengths, angle: angles, counter })
    .filter(([kind, values]) => values && isUsed(kind))
    .map(([kind, values]) => [say(`${kind}s`), values]);
}

/** @type {(task: object) => string} */
export const statementOf = (task) =>
  task.statement ?? say(hasWord(`aim-${task.domain}`) ? `aim-${task.domain}` : "aim-other");

/**
 * What a student is asked to do: a task, or a quiz on it. A prediction is not about the task's aim.
 * @type {(item: { kind?: string, task: object, question?: { text: string } }) => string}
 */
export const demandOf = ({ kind, task, question }) =>
  [kind !== "predict" && statementOf(task), question?.text].filter(Boolean).join(" ");

const quoted = (name) => `\`${name}\``;

/**
 * How often each kind of block may be used, in sentences.
 * @type {(task: object) => string}
 */
export function rationsOf({ block_limits: limits }) {
  const sentence = ([limit, entries]) => {
    const slot = new Intl.ListFormat(language).format(entries.map(([block]) => quoted(block)));
    return say(entries.length > 1 ? "limit-each" : "limit-block", { slot, limit });
  };
  return [...Map.groupBy(Object.entries(limits ?? {}), ([, limit]) => limit)].map(sentence).join(" ");
}

/**
 * What else a program must keep to, in sentences. A statement speaks of the grids itself, and may of the block limit.
 * @type {(task: object) => string}
 */
export function rulesOf(task) {
  const { statement, grids, max_blocks: limit, allowed_blocks: blocks = [] } = task;
  const ofConditions = (block) => {
    const own = conditionsFor(task, block);
    const conditions = new Intl.ListFormat(language, { type: "disjunction" }).format(own.map(quoted)) || "–";
    const lacksSome = task.allowed_conditions.some((condition) => !own.includes(condition));
    return lacksSome && say("limit-conditions", { slot: quoted(block), conditions });
  };
  const ofSize = limit && say("limit-blocks", { limit });
  const rules = [
    grids?.length > 1 && !statement && say("all-grids"),
    ofSize && !statement?.includes(ofSize.match(/\d+ \p{L}+/u)?.[0]) && ofSize,
    ...blocks.map(ofConditions),
    // No other block is of any use with an empty part.
    task.empty_bodies === false && blocks.includes("IfElse") && say("limit-empty"),
  ];
  return rules.filter(Boolean).join(" ");
}
