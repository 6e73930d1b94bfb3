// A teacher's lessons, as this browser keeps them and as files.

import { Refusal } from "../common/service.js";
import { Shelf, randomNumber } from "../common/stored.js";

/**
 * An item is as `/lesson` gives it. Its `variants` are those that the worksheet has drawn, so that they never change.
 * `request` is the one that made the lesson.
 * @typedef {{ kind: string, made: import("./making.js").Made, quiz?: object, variants?: Item[] }} Item
 * @typedef {{ id: string, title: string, items: Item[], request?: object, paper?: object }} Lesson
 */

/** As many as a link takes. */
export const MOST_ITEMS = 50;
export const KINDS = {
  write: "Write a program",
  debug: "Find the bug",
  fill: "Fill the gap",
  order: "Put in order",
  predict: "Predict the end",
};
/** About all that a browser keeps. */
const MAX_BYTES = 5 << 20;

const shelf = new Shelf("teacher-lessons");

/**
 * The latest first.
 * @type {() => Lesson[]}
 */
export const allLessons = () => shelf.keys().map((id) => shelf.get(id));

/** @type {(id: string) => Lesson | undefined} */
export const lessonWith = (id) => shelf.get(id);

/** @type {(fields?: object) => Lesson} */
export const newLesson = (fields) => ({ title: "", items: [], ...fields, id: String(randomNumber()) });

/**
 * Gives a warning if the browser will not keep it.
 * @type {(lesson: Lesson) => string}
 */
export const keep = (lesson) =>
  shelf.put(lesson.id, lesson)
    ? ""
    : "This browser has no room to keep the lesson. Save it to a file, or delete another.";

/** @type {(lesson: Lesson) => void} */
export const discard = ({ id }) => shelf.remove(id);

/**
 * A quiz's task is its question's.
 * @type {(item: Item) => { kind: string, task: object, question?: object }}
 */
export const asPosed = ({ kind, made, quiz }) => ({
  kind,
  task: quiz?.question.task ?? made.task,
  question: quiz?.question,
});

/** @type {(lesson: Lesson) => File} */
export function fileOf({ id, ...lesson }) {
  const name = lesson.title.replace(/[^\p{L}\d]+/gu, "-").replace(/^-|-$/g, "") || "lesson";
  return new File([JSON.stringify(lesson)], `${name}.json`, { type: "application/json" });
}

/** @type {(task: any) => boolean} */
const isTask = (task) => typeof task?.domain === "string" && typeof (task.statement ?? "") === "string";

/** @type {(item: any) => boolean} */
const isItem = (item) =>
  Object.hasOwn(KINDS, item?.kind) &&
  isTask(item.made?.task) &&
  (item.kind === "write" ? !item.quiz : isTask(item.quiz?.question?.task) && Boolean(item.quiz.key));

/**
 * Reads a saved lesson, or a reply of `/lesson`.
 * @type {(file: File) => Promise<Lesson>}
 */
export async function lessonIn(file) {
  const refusal = (why) => new Refusal({ code: "no_lesson", detail: `“${file.name}” cannot be loaded: ${why}.` });
  if (file.size > MAX_BYTES) throw refusal("it is over 5 MiB");
  const saved = await new Response(file).json().catch(() => undefined);
  if (!Array.isArray(saved?.items)) throw refusal("it is not a lesson that was saved here");
  const { title, items, request, paper } = saved;
  if (items.length > MOST_ITEMS) throw refusal(`it has over ${MOST_ITEMS} items`);
  const damaged = items.findIndex((item) => !isItem(item));
  if (damaged >= 0) throw refusal(`its item ${damaged + 1} is damaged`);
  return newLesson({ title: String(title ?? file.name.replace(/\.json$/i, "")), items, request, paper });
}
