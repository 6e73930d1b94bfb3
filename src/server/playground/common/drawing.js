// The turtle's board, on which a run draws over the figure.

import { shape } from "./dom.js";

/** @type {(lines: number[][]) => string} */
const pathOf = (lines) => lines.map(([x1, y1, x2, y2]) => `M${x1} ${y1}L${x2} ${y2}`).join("");

/**
 * A small picture of a figure, with a dot at its start.
 * @type {(figure: { start: { x: number, y: number }, lines: number[][] }, frame: object[]) => SVGSVGElement}
 */
export function sketch({ start, lines }, frame) {
  // Figures that are compared share one frame, so that their sizes compare too.
  const ends = frame.flatMap(({ start, lines }) => [[start.x, start.y, start.x, start.y], ...lines]);
  const [xs, ys] = [0, 1].map((axis) => ends.flatMap((line) => [line[axis], line[axis + 2]]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
  const margin = 0.06 * Math.max(width, height, 1);
  const viewBox = [left - margin, top - margin, width + 2 * margin, height + 2 * margin].join(" ");
  const svg = shape("svg", { class: "sketch", viewBox, "aria-hidden": true });
  svg.append(shape("path", { d: pathOf(lines) }), shape("circle", { cx: start.x, cy: start.y, r: margin / 2 }));
  return svg;
}

export class DrawingStage {
  #turtle;
  #start;
  #size;

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    this.#turtle = svg.querySelector(".turtle");
    const [{ matrix: place }, { angle: heading }, { matrix: size }] = this.#turtle.transform.baseVal;
    [this.#start, this.#size] = [{ x: place.e, y: place.f, heading }, size.a];
  }

  /**
   * Draws these first steps of a run's `drawing`, and what is wrong with them.
   * @type {(steps: object[], hasFailed: boolean, drawing?: object) => void}
   */
  show(steps, hasFailed, drawing) {
    const poses = [this.#start, ...steps];
    const lineOf = (step, index) => (step?.draws ? [[poses[index].x, poses[index].y, step.x, step.y]] : []);
    const { x, y } = poses.at(-1);
    // The angle adds up, so that a turn past north is not drawn the long way round.
    const turned = (angle, { heading }) => angle + ((((heading - angle) % 360) + 540) % 360) - 180;
    const angle = steps.reduce(turned, this.#start.heading);
    this.#turtle.style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${this.#size})`;

    const route = this.svg.querySelector(".route");
    route.setAttribute("d", pathOf(steps.slice(0, -1).flatMap(lineOf)));
    // A prediction shows no figure for the drawing to differ from.
    const { stray_step: stray, missing } = (this.svg.querySelector(".lines") && drawing) ?? {};
    const extras = {
      latest: lineOf(steps.at(-1), steps.length - 1),
      stray: lineOf(steps[stray], stray),
      missing: missing && steps.length === drawing.steps.length ? [missing] : [],
    };
    for (const [name, lines] of Object.entries(extras)) {
      this.svg.querySelector(`.${name}`)?.remove();
      if (lines.length === 0) continue;
      const path = route.cloneNode();
      for (const attribute of Object.entries({ class: name, d: pathOf(lines) })) path.setAttribute(...attribute);
      if (name === "latest") path.setAttribute("pathLength", 1);
      this.#turtle.before(path);
    }
  }
}
