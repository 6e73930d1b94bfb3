// A task's ways to a class: a link, and the worksheet.

import { Lane, byId, element } from "../common/dom.js";
import { StoredList } from "../common/stored.js";
import { statementOf } from "../common/task.js";
import { explain } from "./errors.js";
import { post } from "./key.js";

const lane = new Lane(explain);
const worksheet = new StoredList("worksheet");

/**
 * What is on show: a task, or a quiz on it.
 * @typedef {{ task: object, solution?: object, language: string, request?: object, quiz?: object }} Item
 * @type {Item}
 */
let item;

/** @type {(item: Item) => void} */
export function offerSharing({ task, solution, language, request, quiz }) {
  item = { task, solution, language, request, quiz };
  lane.cancel();
  byId("shared").replaceChildren();
  // The student's view grades programs, and has no choices to tick.
  byId("share").disabled = Boolean(quiz?.question.choices);
  showWorksheet();
}

function showWorksheet() {
  const isKept = worksheet.items.some((kept) => JSON.stringify(kept) === JSON.stringify(item));
  byId("keep").textContent = isKept ? "✓ On the worksheet" : `Add ${item?.quiz ? "quiz " : ""}to worksheet`;
  byId("keep").ariaDisabled = String(isKept);
  byId("worksheet-link").hidden = worksheet.items.length === 0;
  byId("worksheet-link").textContent = `Print (${worksheet.items.length})`;
}

byId("keep").addEventListener("click", ({ target }) => {
  if (target.ariaDisabled === "true") return;
  worksheet.items.push(item);
  worksheet.save();
  showWorksheet();
});

// Back from the worksheet may bring this page back as it was left.
addEventListener("pageshow", () => {
  worksheet.load();
  showWorksheet();
});

byId("share").addEventListener("click", ({ target }) => {
  lane.run(target, byId("class-error"), async (signal) => {
    const { question } = item.quiz ?? {};
    const task = question ? { ...question.task, statement: `${statementOf(item.task)} ${question.text}` } : item.task;
    const { link, expires_at: expiry } = await post("link", { task, language: item.language }, signal);
    const { href } = new URL(`.${link}`, location);
    const box = element("input", { value: href, readOnly: true, onfocus: () => box.select() });
    const lasts = expiry
      ? ` It works until ${new Date(1000 * expiry).toLocaleDateString("en", { dateStyle: "long" })}.`
      : "";
    const open = element("a", { href, target: "_blank" }, "Open it");
    byId("shared").replaceChildren(
      element("label", { className: "field" }, "Copy this link", box),
      element("p", { className: "hint" }, `It holds the task, and not the solution.${lasts} `, open),
    );
    box.focus();
  });
});
