// Shows one board of the `svg` export, and moves its avatar and markers.

import { element } from "./dom.js";

const FACINGS = ["north", "east", "south", "west"];

/** @type {(group: SVGGElement) => { row: number, col: number }} */
function placeOf(group) {
  const { e, f } = group.transform.baseVal.getItem(0).matrix;
  return { row: Math.floor(f), col: Math.floor(e) };
}

export class Board {
  #avatar;
  #route;
  #markerShape;
  #start;
  #startMarkers;

  /**
   * @param {Document} picture
   * @param {string} id Names a board in `picture`, such as `start-0`.
   * @param {string} label
   * @param {string} [caption]
   */
  constructor(picture, id, label, caption) {
    this.svg = document.importNode(picture.getElementById(id), true);
    for (const name of ["id", "x", "y", "width", "height"]) this.svg.removeAttribute(name);
    this.svg.setAttribute("role", "img");
    this.svg.setAttribute("aria-label", label);
    this.figure = element("figure", {}, ...(caption ? [element("figcaption", {}, caption)] : []), this.svg);

    this.#avatar = this.svg.querySelector(".avatar");
    this.#route = this.svg.querySelector(".route");
    this.#markerShape = picture.querySelector(".legend .marker");
    this.#start = { ...placeOf(this.#avatar), angle: this.#avatar.transform.baseVal.getItem(1).angle };
    this.#startMarkers = [...this.svg.querySelectorAll(".marker")].map((marker) => ({
      ...placeOf(marker),
      markers: Number(marker.textContent),
    }));
  }

  /**
   * Draws the world after these steps of a run.
   * @type {(steps: object[], hasCrashed: boolean) => void}
   */
  show(steps, hasCrashed) {
    const { row, col } = steps.at(-1) ?? this.#start;
    // The angle adds up, so that a turn from west to north is not drawn as three turns back.
    const quartersTo = (facing, angle) => ((((FACINGS.indexOf(facing) - angle / 90) % 4) + 5) % 4) - 1;
    const angle = steps.reduce((angle, step) => angle + 90 * quartersTo(step.facing, angle), this.#start.angle);
    this.#avatar.style.transform = `translate(${col + 0.5}px, ${row + 0.5}px) rotate(${angle}deg)`;
    this.#avatar.classList.toggle("crashed", hasCrashed);
    this.#route.setAttribute("d", `M${[this.#start, ...steps].map((step) => `${step.col}.5 ${step.row}.5`).join("L")}`);

    const cells = new Map([...this.#startMarkers, ...steps].map((cell) => [`${cell.col}.5 ${cell.row}.5`, cell]));
    for (const marker of this.svg.querySelectorAll(".marker")) marker.remove();
    for (const [centre, cell] of cells) {
      if (cell.markers === 0) continue;
      const marker = document.importNode(this.#markerShape, true);
      const aside = cell.row === row && cell.col === col ? " translate(.27 -.27) scale(.68)" : "";
      marker.setAttribute("transform", `translate(${centre})${aside}`);
      marker.querySelector("text").textContent = cell.markers;
      this.svg.append(marker);
    }
  }
}
