// Shows a task's grids, and steps through a `/run` reply on them.

import { ring } from "../common/board.js";
import { byId, element, radio } from "../common/dom.js";
import { say } from "../common/words.js";

/** Milliseconds. A long run goes faster, so that it ends within about `RUN_TIME`. */
const STEP_TIME = 260;
const RUN_TIME = 8000;
const FRAME_TIME = 20;
/** A program that passes is played on at most this many grids. */
const GRIDS_PLAYED = 4;

/**
 * `mark` is told which block runs, and `onEnd` when the last step has been shown.
 * @typedef {{ mark?: (block?: number | null, hasFailed?: boolean) => void, onEnd?: () => void }} Watcher
 */

const timeline = byId("timeline");
let task;
let picture;
let shown = 0;
let stage;
let run;
/** @type {Watcher} */
let watcher = {};
let timer;
/** The cell that the last message named. */
let pointed = {};

/** @type {(task: object, picture: import("../common/board.js").Picture) => void} */
export function showGrids(newTask, newPicture) {
  [task, picture, shown] = [newTask, newPicture, 0];
  const choices = picture.grids.map((index) => {
    const name = element("span", {}, say("grid", { number: index + 1 }), element("span", { className: "sign" }));
    return radio("grid", index, false, picture.board(index, "start"), name);
  });
  byId("grid-choice").replaceChildren(...choices);
  byId("grid-choice").hidden = choices.length === 1;
  byId("legend").replaceChildren(picture.legend());
  byId("description").textContent = picture.description;
  showRun();
}

/**
 * Goes to the start of the first grid that fails. With no reply, the grids are at rest.
 * @type {(reply?: object, watcher?: Watcher) => void}
 */
export function showRun(reply, newWatcher = {}) {
  pause();
  watcher.mark?.(null);
  // A drawing plays as a run on one grid does.
  run = reply?.drawing ? { ...reply, grids: [{ ...reply.drawing, outcome: reply.outcome }] } : reply;
  [watcher, pointed] = [newWatcher, {}];
  for (const sign of byId("grid-choice").querySelectorAll(".sign")) sign.textContent = "";
  for (const control of byId("player").querySelectorAll("button, input")) control.disabled = !run;
  choose(run ? gridToShow(run) : shown);
}

/** @type {(run: object) => number} */
export const gridToShow = (run) =>
  Math.max(
    0,
    run.grids.findIndex((grid) => grid.outcome !== "solved"),
  );

/**
 * Rings the cell that a message names, if it names one.
 * @type {(messageArgs?: { grid?: number, row?: number, col?: number }) => void}
 */
export function pointAt({ grid = shown, row, col } = {}) {
  pointed = { grid, row, col };
  if (grid !== shown) choose(grid);
  showRing();
}

function showRing() {
  const cell = pointed.grid === shown && pointed.col !== undefined ? pointed : undefined;
  for (const svg of byId("boards").querySelectorAll(".board")) ring(svg, cell);
}

/** @type {(index: number) => void} */
function choose(index) {
  shown = index;
  byId("grid-choice").querySelector(`[value="${index}"]`).checked = true;
  stage = picture.stage(index, say(task.figure ? "figure" : "board"));
  const end = picture.board(index, "end", say("board-wanted"));
  const caption = element("figcaption", {}, element("span", { id: "moment" }), element("span", { id: "bag" }));
  byId("boards").replaceChildren(element("figure", {}, caption, stage.svg));
  if (end) byId("boards").append(element("figure", {}, element("figcaption", {}, say("wanted")), end));
  const { width, height } = stage.svg.viewBox.baseVal;
  byId("boards").classList.toggle("wide", width >= 2 * height);
  timeline.max = run ? length(run.grids[index]) : 0;
  seek(0);
}

/**
 * The block that fails has a place of its own, after the last action that worked.
 * @type {(grid: object) => number}
 */
const length = (grid) => grid.steps.length + (grid.failed_block === null ? 0 : 1);
const isAtEnd = () => timeline.value === timeline.max;
const hasNextGrid = () => run.solved && shown + 1 < GRIDS_PLAYED && picture.grids.includes(shown + 1);

/** @type {(position: number) => void} */
function seek(position) {
  timeline.value = position;
  const at = timeline.valueAsNumber;
  const grid = run?.grids[shown];
  const steps = grid?.steps.slice(0, at) ?? [];
  const hasFailed = at > steps.length;
  const step = steps.at(-1);
  stage.show(steps, hasFailed, grid);
  showRing();
  watcher.mark?.(hasFailed ? grid.failed_block : step?.block, hasFailed);
  const bag = step?.bag ?? task.grids?.[shown]?.bag;
  byId("bag").textContent = typeof bag !== "number" ? "" : say("bag", { number: bag });
  byId("moment").textContent = say(at === 0 ? "start" : isAtEnd() ? "after" : "during");
  byId("position").textContent = `${at} / ${timeline.max}`;
  timeline.ariaValueText = `${at}: ${step ? placeAfter(step) : say("start")}`;
}

/** @type {(step: object) => string} */
function placeAfter({ row, col, facing, x, y, heading }) {
  if (facing) return say("place", { number: row + 1, column: col + 1, slot: say(`towards-${facing}`) });
  return say("turtle-place", { column: Math.round(x), number: Math.round(y), slot: Math.round(heading) });
}

function end() {
  pause();
  byId("grid-choice")
    .querySelectorAll(".sign")
    .forEach((sign, index) => {
      sign.textContent = run.grids[picture.grids[index]].outcome === "solved" ? " ✓" : " ✗";
    });
  watcher.onEnd?.();
}

export function play() {
  pause();
  if (isAtEnd() && !hasNextGrid()) choose(run.solved ? 0 : shown);
  byId("play").textContent = say("pause");
  // A screen reader would read out every step.
  byId("position").ariaLive = "off";
  const played = run.solved ? run.grids.slice(0, GRIDS_PLAYED) : [run.grids[shown]];
  const stepTime = Math.min(STEP_TIME, RUN_TIME / played.reduce((sum, grid) => sum + length(grid), 0));
  const stride = Math.ceil(FRAME_TIME / stepTime);
  const advance = () => {
    if (!isAtEnd()) seek(timeline.valueAsNumber + stride);
    else if (hasNextGrid()) choose(shown + 1);
    else return end();
    timer = setTimeout(advance, isAtEnd() && hasNextGrid() ? 2 * STEP_TIME : stride * stepTime);
  };
  timer = setTimeout(advance, STEP_TIME);
}

export function pause() {
  clearTimeout(timer);
  timer = undefined;
  byId("play").textContent = say("play");
  byId("position").ariaLive = null;
}

/** @type {(id: string, type: string, act: (target: HTMLElement) => void) => void} */
function byHand(id, type, act) {
  byId(id).addEventListener(type, ({ target }) => {
    pause();
    act(target);
    if (run && isAtEnd()) end();
  });
}

byId("play").addEventListener("click", () => (timer ? pause() : play()));
byHand("back", "click", () => seek(timeline.valueAsNumber - 1));
byHand("forward", "click", () => seek(timeline.valueAsNumber + 1));
byHand("timeline", "input", () => seek(timeline.valueAsNumber));
byHand("grid-choice", "change", (choice) => choose(Number(choice.value)));
