// Takes the `svg` export apart into boards, and moves a board's avatar and things.

import { element, shape } from "./dom.js";
import { DrawingStage } from "./drawing.js";

const FACINGS = ["north", "east", "south", "west"];
/** Moves a thing into its cell's corner, clear of the avatar. */
const ASIDE = " translate(.27 -.27) scale(.68)";

/** A figure takes the room of a grid of this size. */
const FIGURE_CELLS = { width: 10, height: 10 };

/** @typedef {{ row: number, col: number }} Cell */

/** @type {(group: SVGGElement) => Cell} */
function placeOf(group) {
  const { e, f } = group.transform.baseVal.getItem(0).matrix;
  return { row: Math.floor(f), col: Math.floor(e) };
}

/** @type {(cell: Cell) => string} */
const centre = ({ row, col }) => `${col}.5 ${row}.5`;

/** @type {(svg: string) => Document} */
const parse = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml");

export class Picture {
  #document;

  /**
   * @param {string} svg
   * @param {boolean} isPrediction A prediction hides the end that is wanted, and its choices name rows and columns.
   */
  constructor(svg, isPrediction = false) {
    this.#document = parse(svg);
    this.isPrediction = isPrediction;
    Object.assign(this.#document.querySelector(".board.figure")?.dataset ?? {}, { grid: 0, role: "start" });
    this.description = this.#document.querySelector("desc").textContent;
  }

  /** The indices of the grids that are drawn. */
  get grids() {
    return [...this.#document.querySelectorAll(".board[data-role=start]")].map((board) => Number(board.dataset.grid));
  }

  /** @param {string} svg A picture of more grids of the same task. */
  add(svg) {
    this.#document.documentElement.append(...parse(svg).querySelectorAll(".board"));
  }

  /**
   * A fresh copy of a board, if the picture has it. One with no label is hidden from screen readers.
   * @type {(grid: number, role: "start" | "end", label?: string) => SVGSVGElement | undefined}
   */
  board(grid, role, label) {
    const found = this.#document.querySelector(`.board[data-grid="${grid}"][data-role="${role}"]`);
    if (!found || (this.isPrediction && role === "end")) return undefined;
    const svg = document.importNode(found, true);
    for (const name of ["x", "y", "width", "height"]) svg.removeAttribute(name);
    Object.assign(svg, label ? { role: "img", ariaLabel: label } : { ariaHidden: "true" });
    const isFigure = svg.matches(".figure");
    const { width, height } = isFigure ? FIGURE_CELLS : svg.viewBox.baseVal;
    svg.style.setProperty("--cols", width);
    svg.style.setProperty("--rows", height);
    if (this.isPrediction && isFigure) svg.querySelector(".lines").remove();
    else if (this.isPrediction) number(svg);
    return svg;
  }

  /**
   * A start board on which a run can play.
   * @type {(grid: number, label: string) => GridStage | DrawingStage}
   */
  stage(grid, label) {
    const svg = this.board(grid, "start", label);
    return svg.matches(".figure") ? new DrawingStage(svg) : new GridStage(this, svg);
  }

  /** @type {() => HTMLElement} */
  legend() {
    const entries = [...this.#document.querySelectorAll(".legend .entry")].map((entry) => {
      const icon = shape("svg", { viewBox: "-.5 -.5 1 1", "aria-hidden": true });
      icon.appendChild(document.importNode(entry.querySelector(".icon"), true)).removeAttribute("transform");
      return element("li", {}, icon, entry.querySelector(":scope > text").textContent);
    });
    return element("ul", { className: "legend" }, ...entries);
  }

  /**
   * The look of a count on a cell that started with `thing`, or with nothing.
   * @type {(count: number, thing?: SVGGElement) => SVGGElement | undefined}
   */
  thingFor(count, thing) {
    if (count === 0) return thing?.hasAttribute("data-stays") ? thing : undefined;
    const made = count < 0 ? "[data-kind=hole]" : "[data-kind=marker], [data-kind=pile]";
    return this.#document.querySelector(".legend").querySelector(made) ?? thing;
  }
}

/**
 * Rings a cell of a board, or none.
 * @type {(svg: SVGSVGElement, cell?: Cell) => void}
 */
export function ring(svg, cell) {
  svg.querySelector(".ring")?.remove();
  if (cell) svg.append(shape("rect", { class: "ring", x: cell.col, y: cell.row, width: 1, height: 1, rx: 0.15 }));
}

/**
 * Numbers a board's rows and columns from 1, as messages do.
 * @type {(svg: SVGSVGElement) => void}
 */
function number(svg) {
  const { width, height } = svg.viewBox.baseVal;
  const label = (index, x, y) => {
    const text = shape("text", {
      transform: `translate(${x} ${y}) scale(.02)`,
      y: 7,
      stroke: "none",
      fill: "currentColor",
    });
    svg.appendChild(text).textContent = index + 1;
  };
  for (let col = 0; col < width; col++) label(col, col + 0.5, -0.35);
  for (let row = 0; row < height; row++) label(row, -0.35, row + 0.5);
  svg.setAttribute("viewBox", `-.7 -.7 ${width + 0.7} ${height + 0.7}`);
}

class GridStage {
  #picture;
  #avatar;
  #start;
  #startThings;

  /**
   * @param {Picture} picture
   * @param {SVGSVGElement} svg
   */
  constructor(picture, svg) {
    [this.#picture, this.svg] = [picture, svg];
    this.#avatar = svg.querySelector(".avatar");
    this.#start = { ...placeOf(this.#avatar), angle: this.#avatar.transform.baseVal.getItem(1).angle };
    this.#startThings = new Map([...svg.querySelectorAll(".thing")].map((thing) => [centre(placeOf(thing)), thing]));
  }

  /**
   * Draws the world after these steps of a run.
   * @type {(steps: object[], hasCrashed: boolean) => void}
   */
  show(steps, hasCrashed) {
    const place = steps.at(-1) ?? this.#start;
    // The angle adds up, so that a turn from west to north is not drawn as three turns back.
    const quartersTo = (facing, angle) => ((((FACINGS.indexOf(facing) - angle / 90) % 4) + 5) % 4) - 1;
    const angle = steps.reduce((angle, step) => angle + 90 * quartersTo(step.facing, angle), this.#start.angle);
    this.#avatar.style.transform = `translate(${place.col + 0.5}px, ${place.row + 0.5}px) rotate(${angle}deg)`;
    this.#avatar.querySelector(".face").style.transform = `rotate(${-angle}deg)`;
    this.#avatar.classList.toggle("crashed", hasCrashed);
    this.svg.querySelector(".route").setAttribute("d", `M${[this.#start, ...steps].map(centre).join("L")}`);

    const counts = new Map(steps.map((step) => [centre(step), step.markers]));
    for (const thing of this.svg.querySelectorAll(".thing")) thing.remove();
    for (const at of new Set([...this.#startThings.keys(), ...counts.keys()])) {
      const first = this.#startThings.get(at);
      const look = counts.has(at) ? this.#picture.thingFor(counts.get(at), first) : first;
      if (!look) continue;
      const thing = document.importNode(look, true);
      thing.setAttribute("transform", `translate(${at})${at === centre(place) ? ASIDE : ""}`);
      if (counts.has(at)) thing.querySelector("text").textContent = Math.abs(counts.get(at));
      this.svg.append(thing);
    }
  }
}
