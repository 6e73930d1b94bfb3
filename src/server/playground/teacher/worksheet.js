// A lesson to print: the students' sheets, with a variant for each, or else the answers.

import { byId, element } from "../common/dom.js";
import { Lane } from "../common/lane.js";
import { say, speak } from "../common/words.js";
import { explainChoice } from "./errors.js";
import { allLessons, keep, lessonWith, newLesson } from "./lessons.js";
import { answer, exercise, fillPages } from "./paper.js";
import { variantsOf, withVariants } from "./variants.js";

const { title, variants, sides, part } = byId("options").elements;
const lane = new Lane(explainChoice);
const id = (lessonWith(location.hash.slice(1)) ?? allLessons()[0])?.id;

/** It is read afresh each time, as another tab may have changed it. */
const lesson = () => lessonWith(id) ?? newLesson();

/** @type {(fields: object) => string} */
const change = (fields) => (lessonWith(id) ? keep({ ...lesson(), ...fields }) : "");

/** @type {(heading: string, ...children: Node[]) => HTMLElement} */
const article = (heading, ...children) => element("article", {}, element("h3", {}, heading), ...children);

/** @type {(name: string, hasBlank: boolean) => HTMLElement} */
function top(name, hasBlank) {
  const heading = element("h2", {}, element("span", { className: "title" }), name && element("span", {}, name));
  const blank = hasBlank && element("p", { className: "blank" }, say("name"));
  return element("div", { className: "top" }, heading, blank, element("p", { className: "folio" }, "…"));
}

function showTitle() {
  for (const heading of byId("sheets").querySelectorAll(".title"))
    heading.textContent = title.value || say("worksheet");
}

/** @type {(index: number) => HTMLElement} */
function removeButton(index) {
  const onclick = () => {
    change({ items: lesson().items.toSpliced(index, 1) });
    refresh();
  };
  return element(
    "button",
    { type: "button", lang: "en", ariaLabel: `Remove ${index + 1}`, title: "Remove from the lesson", onclick },
    "✕",
  );
}

/** @typedef {{ name: string, items: import("./lessons.js").Item[] }} Variant */

/** @type {(all: Variant[], signal: AbortSignal) => Promise<void>} */
async function showSheets(all, signal) {
  for (const [variant, { name, items }] of all.entries()) {
    const exercises = await Promise.all(items.map((item) => exercise(item, signal)));
    signal.throwIfAborted();
    const articles = exercises.map((parts, index) =>
      article(`${index + 1}`, ...parts, variant === 0 && removeButton(index)),
    );
    const pages = fillPages(articles, () => top(name, true));
    // The next student's first page must not be the back of this one's last.
    if (sides.checked && pages.length % 2) byId("sheets").append(element("div", { className: "sheet" }));
  }
}

/** @type {(all: Variant[]) => void} */
function showAnswers(all) {
  const keys = all.flatMap(({ name, items }) =>
    items.map((item, index) => article(`${name && `${name} · `}${index + 1}`, ...answer(item))),
  );
  for (const key of keys) key.className = "key";
  fillPages(keys, () => top(say("answers"), false));
}

/** @type {(item: object, index: number) => string | false} */
function shortfall(item, index) {
  const count = variants.valueAsNumber;
  const { size } = new Set(
    variantsOf(item)
      .slice(0, count)
      .map(({ made }) => JSON.stringify(made.task)),
  );
  return size < count && `Number ${index + 1} has only ${size} of the ${count} variants, so some repeat.`;
}

function refresh() {
  const isEmpty = lesson().items.length === 0;
  byId("sheets").replaceChildren();
  byId("print").disabled = true;
  byId("sheet-status").textContent = isEmpty ? "The lesson is empty. Add a task or a quiz to it." : "";
  if (isEmpty || !variants.reportValidity()) return lane.cancel();
  lane.run(byId("sheets"), byId("sheet-error"), async (signal) => {
    const [count, items] = [variants.valueAsNumber, []];
    for (const item of lesson().items) items.push(await withVariants(item, count, signal));
    await speak(items[0].made.language, signal);
    signal.throwIfAborted();
    const warning = change({ items, paper: { variants: count, bothSides: sides.checked } });
    const all = Array.from({ length: count }, (_, variant) => ({
      name: count > 1 ? say("variant", { number: variant + 1 }) : "",
      items: items.map((item) => variantsOf(item)[variant]),
    }));
    byId("sheets").replaceChildren();
    await (part.value === "answers" ? showAnswers : showSheets)(all, signal);
    showTitle();
    const { length } = byId("sheets").children;
    const notes = [`${length} ${length === 1 ? "page" : "pages"}.`, ...items.map(shortfall), warning];
    byId("sheet-status").textContent = notes.filter(Boolean).join(" ");
    byId("print").disabled = false;
  });
}

title.value = lesson().title;
variants.value = lesson().paper?.variants ?? 1;
sides.checked = lesson().paper?.bothSides;
title.addEventListener("input", () => {
  change({ title: title.value });
  showTitle();
});
byId("options").addEventListener("change", ({ target }) => target !== title && refresh());
byId("options").addEventListener("submit", (event) => event.preventDefault());
byId("print").addEventListener("click", () => print());
refresh();
