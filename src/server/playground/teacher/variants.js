// Other tasks and quizzes of an item's kind, so that neighbours cannot copy.

import { isSame } from "../student/ladder.js";
import { post } from "./key.js";
import { ifNoneFound, makeQuiz } from "./making.js";

/** @typedef {import("./lessons.js").Item} Item */

const BATCH_DEADLINE_MS = 10_000;

/** @type {(item: Item) => Item[]} */
export const variantsOf = (item) => [item, ...(item.variants ?? [])];

/**
 * Those that the item has stay as they are, as they may have been handed out. Where there are too few, some repeat.
 * @type {(item: Item, count: number, signal: AbortSignal) => Promise<Item>}
 */
export async function withVariants(item, count, signal) {
  const {
    kind,
    quiz,
    made: { task, solution, origin, language },
  } = item;
  const all = variantsOf(item);
  if (all.length >= count) return item;
  const { seed, ...request } = origin?.path === "synthesize" ? origin.request : { sketch: solution?.code };
  const like = task.domain === "lists" ? request : { like: { task, solution } };
  const batch = { domain: task.domain, ...like, count, deadline_ms: BATCH_DEADLINE_MS };
  const reply = solution && (await post("synthesize/batch", batch, signal, language).catch(ifNoneFound()));
  for (const { task, solution } of reply?.results ?? []) {
    const made = { task, solution: { code: solution.code, python: solution.python }, language };
    if (all.length === count || all.some((other) => isSame(other.made, made))) continue;
    const own = quiz && (await makeQuiz(made, kind, signal).catch(ifNoneFound()));
    if (!quiz || own) all.push({ kind, made, quiz: own });
  }
  for (let index = 0; all.length < count; index++) all.push({ ...all[index], variants: undefined });
  return { ...item, variants: all.slice(1) };
}
