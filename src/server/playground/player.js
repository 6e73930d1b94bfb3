// Shows a maze or Karel task, and steps through a `/run` reply on it.

import { Board } from "./board.js";
import { byId, radio } from "./dom.js";

/** Milliseconds. A long run goes faster, so that it ends within about `RUN_TIME`. */
const STEP_TIME = 260;
const RUN_TIME = 9000;

const timeline = byId("timeline");
let grids = [];
let shown = 0;
let run;
let markBlock;
let timer;

/**
 * `svg` is the text of the task's `svg` export.
 * @type {(task: object, svg: string) => void}
 */
export function showGrids(task, svg) {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
  byId("description").textContent = picture.querySelector("desc").textContent;
  grids = task.grids.map(({ end }, index) => {
    const label = (role) => `The ${role} of grid ${index + 1}. See "The task in words" below.`;
    const start = new Board(picture, `start-${index}`, label("start"), end && "Start");
    return end ? [start, new Board(picture, `end-${index}`, label("end"), "Wanted at the end")] : [start];
  });
  byId("grid-choice").hidden = grids.length === 1;
  showRun();
}

/**
 * `mark(block, hasFailed)` is told which block runs. With no reply, the grids are at rest.
 * @type {(reply?: object, mark?: (block: number | null, hasFailed?: boolean) => void) => void}
 */
export function showRun(reply, mark) {
  pause();
  markBlock?.(null);
  [run, markBlock] = [reply, mark];
  const choices = grids.map((_, index) => {
    const sign = run && !run.solved ? (run.grids[index].outcome === "solved" ? " ✓" : " ✗") : "";
    return radio("grid", index, false, `Grid ${index + 1}${sign}`);
  });
  byId("grid-choice").replaceChildren(...choices);
  for (const control of byId("player").querySelectorAll("button, input")) control.disabled = !run;
  choose(Math.max(0, run?.grids.findIndex((grid) => grid.outcome !== "solved") ?? 0));
}

/** @type {(index: number) => void} */
function choose(index) {
  shown = index;
  byId("grid-choice").querySelectorAll("input")[index].checked = true;
  byId("boards").replaceChildren(...grids[index].map((board) => board.figure));
  const grid = run?.grids[index];
  // The block that fails has a place of its own, after the last action that worked.
  timeline.max = grid ? grid.steps.length + (grid.failed_block === null ? 0 : 1) : 0;
  seek(0);
}

/** @type {(position: number) => void} */
function seek(position) {
  timeline.value = position;
  const at = timeline.valueAsNumber;
  const grid = run?.grids[shown];
  const steps = grid?.steps.slice(0, at) ?? [];
  const hasFailed = at > steps.length;
  const step = steps.at(-1);
  grids[shown][0].show(steps, hasFailed);
  markBlock?.(hasFailed ? grid.failed_block : step?.block, hasFailed);
  byId("position").textContent = `${at} / ${timeline.max}`;
  const where = step ? `row ${step.row + 1}, column ${step.col + 1}, facing ${step.facing}` : "at the start";
  timeline.setAttribute("aria-valuetext", `Step ${at}: ${where}${hasFailed ? ", stuck" : ""}`);
}

const isAtEnd = () => timeline.value === timeline.max;
const hasNextGrid = () => run.grids[shown].outcome === "solved" && shown + 1 < grids.length;

export function play() {
  pause();
  if (isAtEnd() && !hasNextGrid()) choose(run.solved ? 0 : shown);
  byId("play").textContent = "Pause";
  // A screen reader would read out every step.
  byId("position").setAttribute("aria-live", "off");
  const advance = () => {
    if (!isAtEnd()) seek(timeline.valueAsNumber + 1);
    else if (hasNextGrid()) choose(shown + 1);
    else return pause();
    timer = setTimeout(
      advance,
      isAtEnd() && hasNextGrid() ? 3 * STEP_TIME : Math.min(STEP_TIME, RUN_TIME / timeline.max),
    );
  };
  timer = setTimeout(advance, STEP_TIME);
}

export function pause() {
  clearTimeout(timer);
  timer = undefined;
  byId("play").textContent = "Play";
  byId("position").removeAttribute("aria-live");
}

/** @type {(id: string, type: string, act: (event: Event) => void) => void} */
function byHand(id, type, act) {
  byId(id).addEventListener(type, (event) => {
    pause();
    act(event.target);
  });
}

byId("play").addEventListener("click", () => (timer ? pause() : play()));
byHand("back", "click", () => seek(timeline.valueAsNumber - 1));
byHand("forward", "click", () => seek(timeline.valueAsNumber + 1));
byHand("timeline", "input", () => seek(timeline.valueAsNumber));
byHand("grid-choice", "change", (choice) => choose(Number(choice.value)));
