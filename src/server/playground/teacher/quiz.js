// A `/quiz` reply, as it is shown on the screen and on paper.

import { Picture, number } from "../common/board.js";
import { read, textOf } from "../common/code.js";
import { element, withCode } from "../common/dom.js";
import { listing, stack } from "../common/listing.js";
import { inWords, say } from "../common/words.js";

/** @type {(index: number) => string} */
const letter = (index) => String.fromCharCode("A".charCodeAt(0) + index);

/** @type {(message: string) => (Node | string)[]} */
const sentence = (message) => withCode(message, inWords);

/**
 * The program of a question, and its choices.
 * @type {(question: object) => HTMLElement[]}
 */
export function questionParts({ task, code, pieces, choices }) {
  if (pieces) return [Object.assign(stack(read(pieces.join("\n"))), { className: "stack pieces" })];
  const program = listing(code ?? textOf(task.starter));
  if (!choices) return [program];
  const choice = (each) => element("li", {}, ...sentence(each.message ?? `\`${each}\``));
  return [program, element("ol", { type: "A", className: "choices" }, ...choices.map(choice))];
}

/** @type {(key: object) => HTMLElement[]} */
export function keyParts({ answer, why, code }) {
  if (answer === undefined) return [listing(textOf(code))];
  const reasons = why.map(({ message }) => element("li", {}, ...sentence(message)));
  return [
    element("p", {}, element("strong", {}, say("answer", { slot: letter(answer) }))),
    element("ol", { type: "A", className: "choices" }, ...reasons),
  ];
}

/**
 * Each grid at its start, and any end that is wanted. A prediction hides the end, and its choices name rows and columns.
 * @type {(svg: string, isPrediction: boolean) => HTMLElement[]}
 */
export function stillGrids(svg, isPrediction) {
  const picture = new Picture(svg);
  const figure = (grid, role, caption) => {
    const board = picture.board(grid, role, caption);
    if (isPrediction) number(board);
    return board && element("figure", {}, element("figcaption", {}, caption), board);
  };
  const pair = (grid) => {
    const start =
      picture.grids.length > 1 ? `${say("grid", { number: grid + 1 })}: ${say("start").toLowerCase()}` : say("start");
    return element(
      "div",
      { className: "still" },
      figure(grid, "start", start),
      !isPrediction && figure(grid, "end", say("wanted")),
    );
  };
  const stills = element("div", { className: "stills" }, ...picture.grids.map(pair));
  stills.style.setProperty("--grids", picture.grids.length);
  return [stills, picture.legend()];
}
