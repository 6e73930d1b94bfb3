// What a task says, with the gaps that it may leave filled in.

import { call } from "./service.js";
import { hasWord, say, spell } from "./words.js";

/**
 * A task that names no toolbox has all of its world's blocks, and the usual conditions.
 * @type {(task: object, signal: AbortSignal) => Promise<object>}
 */
export async function withToolbox(task, signal) {
  if (task.domain === "lists") return task;
  const isNamed = task.allowed_blocks && task.allowed_conditions;
  const worlds = isNamed ? [] : (await call("catalog", undefined, { signal })).worlds;
  const world = worlds.find(({ name }) => name === task.domain.toLowerCase());
  return {
    ...task,
    allowed_blocks: (task.allowed_blocks ?? world.default_blocks).map(spell),
    allowed_conditions: (task.allowed_conditions ?? world.default_conditions).map(spell),
  };
}

/** @type {(task: object) => string} */
export const statementOf = (task) =>
  task.statement ?? say(hasWord(`aim-${task.domain}`) ? `aim-${task.domain}` : "aim-other");

/**
 * What else a program must keep to, in sentences. A statement speaks of the grids itself, and may of the block limit.
 * @type {(task: object) => string}
 */
export function rulesOf({ statement, grids, max_blocks: limit, block_limits: limits }) {
  const ofBlock = ([block, limit]) => say("limit-block", { slot: `\`${block}\``, limit });
  const ofSize = limit && say("limit-blocks", { limit });
  const rules = [
    grids?.length > 1 && !statement && say("all-grids"),
    ofSize && !statement?.includes(ofSize.match(/\d+ \p{L}+/u)?.[0]) && ofSize,
    ...Object.entries(limits ?? {}).map(ofBlock),
  ];
  return rules.filter(Boolean).join(" ");
}
