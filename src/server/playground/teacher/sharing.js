// The dialog that makes a link for students: to a task, a quiz, a lesson or practice.

import { byId, element } from "../common/dom.js";
import { Lane } from "../common/lane.js";
import { explain } from "./errors.js";
import { post } from "./key.js";

/** Characters. The code of a longer link is too fine to scan from a screen across a room. */
const LONGEST_SCANNED = 500;
/** Google Classroom takes no longer link. */
const LONGEST_POSTED = 2024;

const lane = new Lane(explain);
const form = byId("sharing").querySelector("form");
const fields = form.elements;
/**
 * Gives the request for `/link`, as the dialog stands.
 * @type {() => object}
 */
let request;

/** @type {(made: object) => object} */
const forGrading = ({ task, solution, hidden_grids, hidden_examples }) => ({
  task,
  solution,
  hidden_grids,
  hidden_examples,
});

/** @type {(item: import("./lessons.js").Item) => object} */
const sent = ({ kind, made, quiz }) => ({ kind, made: forGrading(made), quiz });

/** @type {(title: string, options: string | undefined, newRequest: () => object) => void} */
function share(title, options, newRequest) {
  request = newRequest;
  byId("sharing-title").textContent = title;
  for (const id of ["lesson-options", "practice-options"]) byId(id).hidden = id !== options;
  byId("sharing").showModal();
  refresh();
}

/** @type {(item: import("./lessons.js").Item) => void} */
export function shareItem(item) {
  const content = item.quiz ? { items: [sent(item)] } : forGrading(item.made);
  share(`Link to this ${item.quiz ? "quiz" : "task"}`, undefined, () => ({ ...content, language: item.made.language }));
}

/** @type {(lesson: import("./lessons.js").Lesson) => void} */
export function shareLesson({ items, request }) {
  fields.tasks.value = "same";
  share("Link to this lesson", request && "lesson-options", () => ({
    ...(fields.tasks.value === "own" ? { lesson: request } : { items: items.map(sent) }),
    language: items[0].made.language,
  }));
}

/** @type {(domain: string, concepts: HTMLOptionElement[], language: string) => void} */
export function sharePractice(domain, concepts, language) {
  for (const end of [fields.from, fields.to]) end.replaceChildren(...concepts.map((option) => option.cloneNode(true)));
  fields.to.value = concepts.at(-1).value;
  share("Link to practice", "practice-options", () => ({
    practice: { domain: fields.anywhere.checked ? undefined : domain, from: fields.from.value, to: fields.to.value },
    language,
  }));
}

/** @type {(href: string) => Promise<HTMLElement>} */
async function qrCode(href) {
  const { renderSVG } = await import("../uqr/dist/index.mjs");
  const src = `data:image/svg+xml,${encodeURIComponent(renderSVG(href, { ecc: "M", border: 4 }))}`;
  return element("img", { id: "qr", src, alt: "The link as a QR code" });
}

function refresh() {
  byId("shared").replaceChildren();
  lane.run(byId("shared"), byId("sharing-error"), async (signal) => {
    const { link, expires_at: expiry } = await post(
      "link",
      { ...request(), hints: Number(fields.hints.value) },
      signal,
    );
    const { href } = new URL(`.${link}`, location);
    const box = element("input", { value: href, readOnly: true, onfocus: () => box.select() });
    const notes = [
      expiry
        ? `It hides the answers, and works until ${new Date(1000 * expiry).toLocaleDateString("en", { dateStyle: "long" })}.`
        : "It hides the answers, but this service has no key, so a determined student could get them.",
      href.length > LONGEST_POSTED && "It is too long for Google Classroom: put it in a document there.",
    ];
    const open = element("a", { href, target: "_blank" }, "Open it");
    byId("shared").replaceChildren(
      element("label", { className: "field" }, "Copy this link", box),
      element("p", { className: "hint" }, `${notes.filter(Boolean).join(" ")} `, open),
    );
    if (href.length > LONGEST_SCANNED) return;
    const code = await qrCode(href);
    if (!signal.aborted) byId("shared").append(code);
  });
}

form.addEventListener("change", refresh);
byId("sharing").addEventListener("close", () => lane.cancel());
