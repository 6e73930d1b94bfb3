// What a link holds (a task, a lesson or practice), and how far this student has come in it.

import { call } from "../common/service.js";
import { Shelf, randomNumber } from "../common/stored.js";
import { Ladder, checked, fragmentOf, unpack } from "./ladder.js";

const courses = new Shelf("student-courses", 40);
const ladders = new Shelf("student-tasks", 200);
const self = new Shelf("student");

/** It picks this student's own tasks. */
function studentName() {
  if (!self.get("name")) self.put("name", `${randomNumber()}-${randomNumber()}`);
  return self.get("name");
}

export class Course {
  #fields;
  /** The reply of `/link/open`, with the `history` of practice and the indices of the items that are `done`. */
  state;
  /** Of the open item. */
  index = 0;

  /**
   * The reply is kept, so that a newer service cannot change the tasks of a lesson that is half done.
   * @type {(address: URLSearchParams, signal: AbortSignal) => Promise<Course>}
   */
  static async at(address, signal) {
    const course = new Course();
    const { link, task, grant, language } = Object.fromEntries(address);
    course.#fields = { link, task, grant, language };
    course.state = link ? courses.get(link) : { items: [checked({ task: unpack(task), grant })], done: [] };
    if (!course.state) await course.#fetch([], signal);
    const { items, done } = course.state;
    const wanted = address.has("item") ? address.get("item") - 1 : items.findIndex((_, index) => !done.includes(index));
    course.index = wanted in items ? wanted : 0;
    return course;
  }

  /** @type {(history: object[], signal: AbortSignal) => Promise<void>} */
  async #fetch(history, signal) {
    const { link, grant = "open", language } = this.#fields;
    const request = { link, student: studentName(), history };
    const reply = await call("link/open", request, { authorization: `Grant ${grant}`, language, signal });
    this.state = { ...reply, history, done: [] };
    courses.put(link, this.state);
  }

  get isPractice() {
    return this.state.kind === "practice";
  }

  /** @type {(index: number) => object} */
  #fieldsOf(index) {
    return { ...this.#fields, item: this.state.items.length > 1 && index + 1 };
  }

  /** @type {(index: number) => string} */
  addressOf(index) {
    return fragmentOf(this.#fieldsOf(index));
  }

  /**
   * That of the open item.
   * @type {() => Ladder}
   */
  ladder() {
    const { id, items, history, hints } = this.state;
    const main = { ...items[this.index], hints, language: this.#fields.language };
    const key = id ? `${id}/${history.length}/${this.index}` : this.#fields.task;
    return new Ladder(ladders, key, main, this.#fieldsOf(this.index));
  }

  /** @param {object} [help] What the student needed to pass. Practice counts only the first pass. */
  notePass(help) {
    const { link } = this.#fields;
    const elsewhere = this.isPractice ? [] : (courses.get(link)?.done ?? []);
    this.state.done = [...new Set([...elsewhere, ...this.state.done, this.index])];
    this.state.outcome ??= help ? "helped" : "solved";
    if (link) courses.put(link, this.state);
  }

  /**
   * Goes on to the next item of practice.
   * @type {(misconception: string | undefined, signal: AbortSignal) => Promise<void>}
   */
  practise(misconception, signal) {
    const { history, record, outcome = "failed" } = this.state;
    return this.#fetch([...history, { ...record, outcome, misconception }], signal);
  }
}
