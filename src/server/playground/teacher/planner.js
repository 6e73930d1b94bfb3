// The card on which a teacher builds a lesson, puts it in order, saves it and loads it.

import { Picture } from "../common/board.js";
import { byId, element, isConfirmed, withCode } from "../common/dom.js";
import { Lane } from "../common/lane.js";
import { Refusal } from "../common/service.js";
import { statementOf } from "../common/task.js";
import { isSame } from "../student/ladder.js";
import { download } from "./downloads.js";
import { explain } from "./errors.js";
import { post } from "./key.js";
import { KINDS, MOST_ITEMS, allLessons, discard, fileOf, keep, lessonIn, lessonWith, newLesson } from "./lessons.js";
import { ifNoneFound, make, makeQuiz } from "./making.js";
import { shareLesson } from "./sharing.js";

/** @typedef {import("./lessons.js").Item} Item */

const lane = new Lane(explain);
const { which, title, file } = byId("lesson").elements;
/** Promises of pictures, by their task. */
const pictures = new Map();
let lesson = allLessons()[0] ?? newLesson();
/** The task or quiz on show. */
let shown;
/** @type {(item: Item, signal: AbortSignal) => Promise<void>} */
let openItem;

const titleOf = (lesson) => lesson.title || "Untitled lesson";
const isOnShow = ({ made, quiz }) =>
  shown && isSame(made, shown.made) && quiz?.seed === shown.quiz?.seed && quiz?.kind === shown.quiz?.kind;

/** @type {(lesson: import("./lessons.js").Lesson) => void} */
export function turnTo(newLesson) {
  lesson = newLesson;
  byId("lesson-status").textContent = keep(lesson);
  showLesson();
}

/** @type {(items: Item[]) => void} */
const setItems = (items) => turnTo({ ...lesson, items });

/** @type {(made: object) => HTMLElement} */
function thumbnail({ task }) {
  const frame = element("span", { className: "thumbnail" });
  const key = JSON.stringify(task);
  if (task.domain === "lists") return frame;
  if (!pictures.has(key)) pictures.set(key, post("export", { task, format: "svg" }));
  pictures.get(key).then(
    ({ files }) => frame.append(new Picture(files[0].content).board(0, "start")),
    // Opening the item says what is wrong.
    () => pictures.delete(key),
  );
  return frame;
}

/** @type {(item: Item, index: number) => HTMLElement} */
function card(item, index) {
  const { items } = lesson;
  const control = (label, sign, onclick) => element("button", { type: "button", ariaLabel: label, onclick }, sign);
  const mover = (way, sign, to) => {
    const button = control(`Move ${index + 1} ${way}`, sign, () => {
      if (!(to in items)) return;
      setItems(items.toSpliced(index, 1).toSpliced(to, 0, item));
      byId("lesson")
        .querySelector(`[aria-label="Move ${to + 1} ${way}"]`)
        .focus();
    });
    return Object.assign(button, { ariaDisabled: String(!(to in items)) });
  };
  const remove = () => {
    setItems(items.toSpliced(index, 1));
    byId("lesson-title").focus();
  };
  const onclick = ({ currentTarget }) =>
    lane.run(currentTarget, byId("lesson-error"), (signal) => openItem(item, signal));
  const opener = element(
    "button",
    { type: "button", className: "opener", onclick },
    element("strong", {}, `${index + 1}. ${KINDS[item.kind]}`),
    thumbnail(item.made),
    element("span", { className: "hint", lang: item.made.language ?? "" }, ...withCode(statementOf(item.made.task))),
  );
  const controls = [
    mover("earlier", "←", index - 1),
    mover("later", "→", index + 1),
    control(`Remove ${index + 1}`, "✕", remove),
  ];
  return element("li", {}, opener, element("div", { className: "row" }, ...controls));
}

function showLesson() {
  const others = allLessons().filter(({ id }) => id !== lesson.id);
  which.replaceChildren(...[lesson, ...others].map((each) => new Option(titleOf(each), each.id)));
  title.value = lesson.title;
  byId("lesson-items").replaceChildren(...lesson.items.map(card));
  byId("lesson-empty").hidden = lesson.items.length > 0;
  byId("lesson-uses").hidden = lesson.items.length === 0;
  byId("lesson-print").href = `worksheet#${lesson.id}`;
  showMembership();
}

function showMembership() {
  const place = lesson.items.findIndex(isOnShow);
  byId("keep").textContent =
    place >= 0 ? `✓ Number ${place + 1} of the lesson` : `Add ${shown?.quiz ? "quiz " : ""}to lesson`;
  byId("keep").ariaDisabled = String(place >= 0 || !shown);
  for (const [index, opener] of byId("lesson").querySelectorAll(".opener").entries())
    opener.ariaCurrent = index === place ? "true" : null;
}

/** @type {(item?: Item) => void} */
export function offerToKeep(item) {
  shown = item;
  byId("class-status").textContent = "";
  showMembership();
}

/**
 * An item of the same kind and concept, on a task whose answer no other item shows.
 * @type {(item: Item, signal: AbortSignal) => Promise<Item | undefined>}
 */
async function standInFor({ kind, made: { task, concept, language }, quiz }, signal) {
  const exclude = lesson.items.map(({ made }) => made.idea).filter(Boolean);
  const request = { domain: task.domain, concept, exclude };
  const [made] = concept ? await make("synthesize", request, language, signal).catch(ifNoneFound([])) : [];
  return made && { kind, made, quiz: quiz && (await makeQuiz(made, kind, signal)) };
}

byId("keep").addEventListener("click", ({ target }) => {
  if (target.ariaDisabled === "true") return;
  lane.run(target, byId("class-error"), async (signal) => {
    const refusal = (detail) => new Refusal({ code: "not_added", detail });
    if (lesson.items.length === MOST_ITEMS) throw refusal(`A lesson holds at most ${MOST_ITEMS} items.`);
    const twin = lesson.items.findIndex(({ made }) => isSame(made, shown.made));
    if (twin < 0) return setItems([...lesson.items, shown]);
    const clash = `Number ${twin + 1} is on the same task, and one would give the other away`;
    const item = await standInFor(shown, signal);
    if (!item) throw refusal(`${clash}. Make another task first.`);
    await openItem(item, signal);
    setItems([...lesson.items, item]);
    byId("class-status").textContent = `${clash}, so a new task of the same concept was added.`;
  });
});

byId("lesson").addEventListener("submit", (event) => event.preventDefault());
which.addEventListener("change", () => turnTo(lessonWith(which.value)));
title.addEventListener("input", () => {
  lesson.title = title.value;
  which.options[0].text = titleOf(lesson);
  byId("lesson-status").textContent = keep(lesson);
});
file.addEventListener("change", () => {
  const [chosen] = file.files;
  // So that the same file can be chosen again.
  file.value = "";
  if (chosen) lane.run(byId("lesson"), byId("lesson-error"), async () => turnTo(await lessonIn(chosen)));
});
byId("lesson-load").addEventListener("click", () => file.click());
byId("lesson-new").addEventListener("click", () => (lesson.items.length ? turnTo(newLesson()) : title.focus()));
byId("lesson-save").addEventListener("click", () => download(fileOf(lesson)));
byId("lesson-share").addEventListener("click", () => shareLesson(lesson));
byId("lesson-delete").addEventListener("click", async () => {
  if (!(await isConfirmed(`Delete “${titleOf(lesson)}” from this browser?`, "Delete", "Cancel"))) return;
  discard(lesson);
  lesson = allLessons()[0] ?? newLesson();
  showLesson();
});

/** @param {typeof openItem} opener */
export function startPlanner(opener) {
  openItem = opener;
  showLesson();
  // Another tab or the worksheet may have changed the lesson.
  const reread = () => {
    const kept = lessonWith(lesson.id);
    if (!kept || JSON.stringify(kept) === JSON.stringify(lesson)) return;
    lesson = kept;
    showLesson();
  };
  addEventListener("storage", reread);
  addEventListener("pageshow", reread);
}
