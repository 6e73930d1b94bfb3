// An item on paper, and the pages that such items fill.

import { byId, element, withCode } from "../common/dom.js";
import { functionsIn } from "../common/code.js";
import { exampleTable } from "../common/examples.js";
import { givenListings, solutionListing } from "../common/listing.js";
import { demandOf, menusOf, rationsOf, rulesOf, withToolbox } from "../common/task.js";
import { inWords, say } from "../common/words.js";
import { post } from "./key.js";
import { asPosed } from "./lessons.js";
import { keyParts, questionParts, stillGrids } from "./quiz.js";

/** @typedef {import("./lessons.js").Item} Item */

const MOST_LINES = 12;

/** @type {(task: object) => HTMLElement[]} */
function toolbox(task) {
  const functions = functionsIn(task.given);
  const blocks = [...task.allowed_blocks, ...functions];
  const row = ([title, values]) =>
    element("p", {}, title, ...values.map((value) => element("code", {}, inWords(String(value), functions))));
  return [[say("blocks"), blocks], ...menusOf(task)].map(row);
}

/**
 * An item as the student gets it, without its number.
 * @type {(item: Item, signal: AbortSignal) => Promise<HTMLElement[]>}
 */
export async function exercise(item, signal) {
  const posed = asPosed(item);
  const { kind, question } = posed;
  const task = await withToolbox(posed.task, signal);
  const lines = element("div", { className: "lines" }, element("p", {}, say("program")));
  if (task.max_blocks) lines.style.setProperty("--lines", Math.min(task.max_blocks, MOST_LINES));
  if (task.domain === "lists") {
    const work = element("div", { className: "work" }, lines);
    return [
      element("p", {}, ...withCode(demandOf(posed))),
      element("div", { className: "beside" }, exampleTable(task.examples), work),
    ];
  }
  const { files } = await post("export", { task: posed.task, format: "svg" }, signal, item.made.language);
  const [stills, legend] = stillGrids(files[0].content, kind === "predict");
  const unseen = (task.grids?.length ?? 0) - stills.children.length;
  const sentences = [
    demandOf(posed),
    ...(question ? [] : [rulesOf(task), rationsOf(task)]),
    unseen > 0 && say("more-grids", { limit: unseen }),
  ];
  const program = question || task.starter ? questionParts(question ?? { task }) : [];
  const work = [
    element("div", { className: "toolbox" }, legend, ...(question ? [] : toolbox(task))),
    ...givenListings(task),
    ...program,
    !question?.choices && lines,
  ];
  return [
    element("p", {}, ...withCode(sentences.filter(Boolean).join(" "), inWords)),
    element("div", { className: "beside" }, stills, element("div", { className: "work" }, ...work)),
  ];
}

/**
 * Without the reasons for each choice, which would take pages for a class.
 * @type {(item: Item) => (HTMLElement | string)[]}
 */
export const answer = ({ quiz, made: { task, solution } }) =>
  quiz ? keyParts(quiz).slice(0, 1) : solution ? solutionListing(solution, task) : ["–"];

/**
 * Sets parts on as many pages as they need, at the end of the sheets. A browser that broke the pages itself could not
 * give each a heading, nor count them.
 * @type {(parts: HTMLElement[], top: () => HTMLElement) => HTMLElement[]}
 */
export function fillPages(parts, top) {
  const pages = [];
  const newPage = () => pages.push(byId("sheets").appendChild(element("section", { className: "sheet" }, top())));
  newPage();
  const height = pages[0].offsetHeight;
  for (const part of parts) {
    const page = pages.at(-1);
    page.append(part);
    if (page.offsetHeight <= height || page.children.length === 2) continue;
    newPage();
    pages.at(-1).append(part);
  }
  for (const [index, page] of pages.entries())
    page.querySelector(".folio").textContent = say("folio", { number: index + 1, limit: pages.length });
  return pages;
}
