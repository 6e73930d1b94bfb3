// A `/quiz` reply, as it is shown on the screen and on paper.

import { Picture } from "../common/board.js";
import { textOf } from "../common/code.js";
import { element } from "../common/dom.js";
import { listing } from "../common/listing.js";
import { choicesOf, programOf, sentence } from "../common/question.js";
import { say } from "../common/words.js";

/** More would be too small to read on a page. */
const MOST_GRIDS = 4;
const MOST_CELLS = 1300;

/** @type {(index: number) => string} */
const letter = (index) => String.fromCharCode("A".charCodeAt(0) + index);

/** @type {(entries: (Node | string)[][]) => HTMLElement} */
const lettered = (entries) =>
  element("ol", { type: "A", className: "choices" }, ...entries.map((parts) => element("li", {}, ...parts)));

/**
 * The program of a question, and its choices.
 * @type {(question: object) => HTMLElement[]}
 */
export const questionParts = (question) => [
  programOf(question),
  ...(question.choices ? [lettered(choicesOf(question))] : []),
];

/** @type {(quiz: object) => HTMLElement[]} */
export function keyParts({ question, key: { answer, why, code } }) {
  if (answer === undefined) return [listing(textOf(code), question.task)];
  return [
    element("p", {}, element("strong", {}, say("answer", { slot: letter(answer) }))),
    lettered(why.map(({ message }) => sentence(message, question))),
  ];
}

/**
 * The first grids at their start, with any end that is wanted, and then their legend.
 * @type {(svg: string, isPrediction: boolean) => HTMLElement[]}
 */
export function stillGrids(svg, isPrediction) {
  const picture = new Picture(svg, isPrediction);
  const grids = picture.grids.slice(0, MOST_GRIDS);
  const figure = (grid, role, caption) => {
    const board = picture.board(grid, role, caption);
    return board && element("figure", {}, element("figcaption", {}, caption), board);
  };
  const pair = (grid) => {
    const start = grids.length > 1 ? say("grid", { number: grid + 1 }) : say("start");
    return element("div", { className: "still" }, figure(grid, "start", start), figure(grid, "end", say("end")));
  };
  const stills = element("div", { className: "stills" }, ...grids.map(pair));
  const boards = () => [...stills.querySelectorAll(".board")];
  const cells = () =>
    boards().reduce((sum, { style }) => sum + style.getPropertyValue("--cols") * style.getPropertyValue("--rows"), 0);
  while (stills.children.length > 1 && cells() > MOST_CELLS) stills.lastChild.remove();
  stills.style.setProperty("--boards", boards().length);
  stills.style.setProperty("--cells", cells());
  return [stills, picture.legend()];
}
