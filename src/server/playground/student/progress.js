// Shows how far a student has come through a lesson, or through practice.

import { byId, element } from "../common/dom.js";
import { hasWord, say } from "../common/words.js";

/** @typedef {import("./course.js").Course} Course */

/**
 * The first item after the open one that is still to do, or else the first before it.
 * @type {(course: Course) => number | undefined}
 */
export function nextIndex({ index, state: { items, done } }) {
  const left = [...items.keys()].filter((other) => !done.includes(other));
  return left.find((other) => other > index) ?? left[0];
}

/** @type {(course: Course) => HTMLElement[]} */
function lessonParts(course) {
  return course.state.items.map((_, index) => {
    const [number, isDone] = [index + 1, course.state.done.includes(index)];
    const link = {
      href: course.addressOf(index),
      className: isDone ? "right" : "",
      ariaLabel: say(isDone ? "item-done" : "item", { number }),
      ariaCurrent: index === course.index ? "step" : null,
    };
    return element("a", link, `${number}`);
  });
}

/** @type {(course: Course) => HTMLElement[]} */
function practiceParts({ state: { mastery } }) {
  const name = (concept) => (hasWord(`concept-${concept}`) ? say(`concept-${concept}`) : concept);
  return Object.entries(mastery).map(([concept, value]) =>
    element("label", {}, name(concept), element("progress", { value })),
  );
}

/** @type {(course: Course) => void} */
export function showProgress(course) {
  const { items, done, history } = course.state;
  const isDone = done.includes(course.index);
  const isOver = done.length === items.length;
  byId("progress").hidden = !course.isPractice && items.length === 1;
  byId("skip").hidden = !course.isPractice || isOver;
  byId("next").hidden = !isDone || (isOver && !course.isPractice);
  if (byId("progress").hidden) return;
  byId("items").replaceChildren(...(course.isPractice ? practiceParts : lessonParts)(course));
  const passes = history.filter(({ outcome }) => outcome !== "failed").length + done.length;
  byId("tally").textContent = course.isPractice
    ? say(items.length ? "practised" : "practice-over", { number: passes })
    : say(isOver ? "lesson-over" : "done-of", { number: done.length, limit: items.length });
}
