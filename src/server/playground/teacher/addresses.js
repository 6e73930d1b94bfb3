// A teacher's task in the address, and the work on it that this browser has kept.

import { Shelf } from "../common/stored.js";
import { Ladder, checked, pack, unpack, untouched } from "../student/ladder.js";
import { examine } from "./levels.js";

/** @typedef {import("./making.js").Made} Made */

const ladders = new Shelf("teacher-tasks", 30);

/**
 * The address holds all that is known of the task, so it opens the same on any computer.
 * @type {(made: Made) => Ladder}
 */
export function ladderOf(made) {
  const { task, language, ...about } = untouched(made);
  return new Ladder(ladders, JSON.stringify(task), made, { task: pack(task), about: pack(about), language });
}

/**
 * An address from an earlier release has only the task.
 * @type {(address: URLSearchParams, usualLanguage: string, signal: AbortSignal) => Promise<Ladder>}
 */
export async function ladderAt(address, usualLanguage, signal) {
  const made = checked({ task: unpack(address.get("task")), language: address.get("language") ?? usualLanguage });
  if (address.has("about")) return ladderOf({ ...unpack(address.get("about")), ...made });
  const { main } = ladderOf(made);
  return ladderOf(main.solution ? main : await examine(made, undefined, signal));
}
