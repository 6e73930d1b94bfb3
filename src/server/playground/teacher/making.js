// Makes a teacher's tasks, and makes them again in another language.

import { randomNumber } from "../common/stored.js";
import { post } from "./key.js";

/**
 * A reply of `/synthesize` or of its kin. `origin` is the call that gave it, and `quizzes` has one of each kind.
 * @typedef {import("../student/ladder.js").Rung & { origin?: { path: string, request: object }, quizzes?: object }} Made
 */

const MAKERS = ["synthesize", "simplify", "progression", "lesson", "project"];
/** The ideas that this tab has shown, by concept and world. */
const seen = new Map();

/**
 * The tasks of any call that makes some, each as a lesson's item.
 * @type {(path: string, request: object, language: string, signal: AbortSignal) => Promise<{ made: Made }[]>}
 */
export async function makeItems(path, request, language, signal) {
  const origin = { path, request: { ...request, seed: request.seed ?? randomNumber() } };
  const reply = await post(path, origin.request, signal, language);
  const items = reply.items ?? (reply.results ?? reply.steps ?? [reply]).map((made) => ({ kind: "write", made }));
  return items.map((item) => ({ ...item, made: { ...item.made, origin, language } }));
}

/** @type {(path: string, request: object, language: string, signal: AbortSignal) => Promise<Made[]>} */
export const make = async (...call) => (await makeItems(...call)).map(({ made }) => made);

/** @type {(none?: object) => (error: Error) => object | undefined} */
export const ifNoneFound = (none) => (error) => (error.code === "no_task_found" ? none : Promise.reject(error));

/**
 * Asked for a concept again, it gives another idea, until they run out.
 * @type {(request: object, language: string, signal: AbortSignal) => Promise<Made>}
 */
export async function makeFresh(request, language, signal) {
  const kind = [request.concept, request.domain].join();
  const exclude = request.concept && seen.get(kind);
  const [fresh] = exclude
    ? await make("synthesize", { ...request, exclude }, language, signal).catch(ifNoneFound([]))
    : [];
  const [made] = fresh ? [fresh] : await make("synthesize", request, language, signal);
  seen.set(kind, [...(fresh ? exclude : []), made.idea]);
  return made;
}

/** @type {(made: Made) => string} */
const puzzleOf = ({ task }) => JSON.stringify([task.grids, task.examples, task.figure]);

/**
 * The same call gives the same task, with its words in the new language. A teacher's own level keeps its own words.
 * @type {(made: Made, language: string, signal: AbortSignal) => Promise<Made>}
 */
export async function translated(made, language, signal) {
  const { origin, task, attempt } = made;
  // An address or a file from anyone names this path, and the call carries the teacher's key.
  const again = MAKERS.includes(origin?.path) ? await make(origin.path, origin.request, language, signal) : [];
  const same = again.find((other) => puzzleOf(other) === puzzleOf(made)) ?? made;
  const quizzes = {};
  for (const { kind, seed } of Object.values(made.quizzes ?? {}))
    quizzes[kind] = await makeQuiz({ ...same, language }, kind, signal, seed);
  // The attempt would call given functions by their old names.
  return { ...same, language, quizzes, attempt: same.task.given === task.given ? attempt : undefined };
}

/** @type {(made: Made, kind: string, signal: AbortSignal, seed?: number) => Promise<object>} */
export const makeQuiz = ({ task, solution, language }, kind, signal, seed = randomNumber()) =>
  post("quiz", { task, solution, kind, seed }, signal, language);
