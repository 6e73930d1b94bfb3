// Where a task is worked on: its statement and grids, the editor, Run, Hint and a simpler task. The teacher's view
// holds the same desk.

import { Picture } from "../common/board.js";
import { Lane, byId, element, withCode } from "../common/dom.js";
import { exampleTable } from "../common/examples.js";
import { rulesOf, statementOf, withToolbox } from "../common/task.js";
import { hasWord, inWords, language, say, speak, spell } from "../common/words.js";
import { asSeen, code, firstAttempt, isBlank, markAttempt, openEditor, prepareEditor } from "./editor.js";
import { gridToShow, pause, play, pointAt, showGrids, showRun } from "./player.js";

/** @typedef {import("./ladder.js").Rung} Rung */

/**
 * What the view around the desk provides. `post` calls the service about a rung.
 * `review` sees each program that passes, and may object to it in a sentence.
 * @typedef {{
 *   ladders: import("./ladder.js").Ladders,
 *   post: (path: string, request: object, rung: Rung, signal: AbortSignal) => Promise<object>,
 *   review?: (rung: Rung, code: string | object, signal: AbortSignal) => Promise<string | undefined>,
 *   onOpen?: (rung: Rung) => void,
 *   onSolved?: (rung: Rung, code: string | object) => void,
 * }} Host
 */

/** @type {Host} */
let host;
/** The reply for the program as it stands, of which the hints are shown one at a time. */
let advice;
let picture;

/** @type {(error: { code?: string, message?: string, line?: number, column?: number }) => string} */
export function explain({ code, message, line, column }) {
  if (code === "unsupported_python") return message;
  if (line && code === "invalid_code") {
    // The service's own account of the fault is in English.
    return language === "en" ? message : say("error-at", { number: line, column });
  }
  if (hasWord(`error-${code}`)) return say(`error-${code}`);
  return (language ?? "en") === "en" && message ? message : say("error-other");
}

const lane = new Lane(explain);
const isLists = () => host.ladders.rung.task.domain === "lists";

/** @type {(rung: Rung, signal: AbortSignal, grid?: number) => Promise<string>} */
async function draw(rung, signal, grid) {
  return (await host.post("export", { task: rung.task, format: "svg", grid }, rung, signal)).files[0].content;
}

/**
 * A picture has only the first grids of many, so a later one is fetched when a message names it.
 * @type {(grid: number, rung: Rung, signal: AbortSignal) => Promise<void>}
 */
async function drawNamedGrid(grid, rung, signal) {
  if (picture.grids.includes(grid)) return;
  picture.add(await draw(rung, signal, grid));
  showGrids(rung.task, picture);
}

/**
 * Opens a task. `isFollowing` says that the address already leads to it.
 * @type {(rung: Rung, signal: AbortSignal, isFollowing?: boolean) => Promise<void>}
 */
export async function open(rung, signal, isFollowing = false) {
  await speak(rung.language, signal);
  const [svg] = await Promise.all([
    rung.task.domain === "lists" ? undefined : draw(rung, signal),
    prepareEditor(rung.task),
  ]);
  const task = await withToolbox(rung.task, signal);
  signal.throwIfAborted();
  rung.attempt ??= firstAttempt(task);
  host.ladders.enter(rung, isFollowing);

  byId("task").hidden = byId("work").hidden = false;
  byId("list-task").hidden = !isLists();
  byId("grid-task").hidden = byId("about").hidden = isLists();
  byId("task-title").replaceChildren(...withCode(statementOf(task)));
  byId("rules").replaceChildren(...withCode(rulesOf(task), inWords));
  picture = svg && new Picture(svg);
  if (picture) showGrids(task, picture);
  openEditor(task, rung.attempt, (isEdit) => {
    host.ladders.save();
    if (isEdit) forget();
  });
  clear();
  host.onOpen?.(rung);
}

/** Puts the task at rest, with no verdict and no hint. */
export function clear() {
  byId("hints").replaceChildren();
  forget();
}

/** The last run and the hints name blocks of the old program. The hints stay to be read, as one may take two edits. */
function forget() {
  advice = undefined;
  byId("hint").textContent = say("hint");
  byId("hint").ariaDisabled = null;
  rest();
}

function rest() {
  lane.cancel();
  byId("attempt-error").textContent = byId("verdict").textContent = "";
  markAttempt(null);
  if (!isLists()) return showRun();
  pause();
  byId("list-task").replaceChildren(exampleTable(host.ladders.rung.task.examples));
}

/**
 * In English, `/run` names blocks and conditions bare, as in "at move (block 3)".
 * @type {(message: string) => string}
 */
function withBackticks(message) {
  if (message.includes("`")) return message;
  const names = /[\w-]+(?= \(block \d)|\b(?:no-)?\w+[a-z][A-Z]\w+|(?<=[a-z,] )[A-Z]\w+/g;
  return message.replace(names, (word) => (spell(word) === word ? `\`${word}\`` : word));
}

/** @type {(button: HTMLElement, work: (rung: Rung, signal: AbortSignal) => Promise<void>) => void} */
function onPress(button, work) {
  button.addEventListener("click", () => {
    rest();
    lane.run(button, byId("attempt-error"), (signal) => work(host.ladders.rung, signal));
  });
}

onPress(byId("run"), async (rung, signal) => {
  const program = code();
  const run = await host.post("run", { task: rung.task, code: program }, rung, signal);
  const passes = run.solved && run.within_limits;
  if (!advice) byId("hints").replaceChildren();
  const objection = passes && (await host.review?.(rung, program, signal));
  const onEnd = () => {
    if (!isLists()) pointAt(run.message_args);
    if (byId("verdict").textContent) return;
    byId("verdict").className = passes && !objection ? "right" : "wrong";
    byId("verdict").replaceChildren(...withCode(objection || withBackticks(run.message), asSeen));
    // A student who has scrolled on to the editor during the run is left there.
    if (isLists() || byId("stage").getBoundingClientRect().top >= 0)
      byId("verdict").scrollIntoView({ block: "nearest" });
    if (passes) host.onSolved?.(rung, program);
  };
  if (isLists()) {
    byId("list-task").replaceChildren(exampleTable(rung.task.examples, run.examples));
    return onEnd();
  }
  await drawNamedGrid(gridToShow(run), rung, signal);
  showRun(run, { mark: markAttempt, onEnd });
  play();
  byId("stage").scrollIntoView({ block: "nearest" });
});

onPress(byId("hint"), async (rung, signal) => {
  const list = byId("hints");
  if (!advice) list.replaceChildren();
  advice ??= await host.post("hint", { task: rung.task, attempt: code() }, rung, signal);
  const next = advice.hints[list.children.length];
  if (next) list.append(element("li", {}, ...withCode(next.message, asSeen)));
  const shown = advice.hints.slice(0, list.children.length);
  if (!isLists()) {
    const place = shown.findLast((hint) => "grid" in hint.message_args)?.message_args ?? {};
    await drawNamedGrid(place.grid ?? 0, rung, signal);
    pointAt(place);
    // The first hint is only a question to think about.
    if (shown.length > 1) markAttempt(advice.block);
  }
  byId("hint").textContent = say("more-hint");
  byId("hint").ariaDisabled = String(shown.length === advice.hints.length);
  list.scrollIntoView({ block: "nearest" });
});

onPress(byId("simplify"), async (rung, signal) => {
  const request = { task: rung.task, solution: rung.solution, attempt: isBlank() ? undefined : code() };
  await stepDown([await host.post("simplify", request, rung, signal)], signal);
});

/**
 * Adds these replies' tasks below the open one, and goes to the simplest.
 * @type {(replies: object[], signal: AbortSignal) => Promise<void>}
 */
export async function stepDown(replies, signal) {
  const { language } = host.ladders.rung;
  await open(host.ladders.addBelow(replies.map((reply) => ({ ...reply, language }))), signal);
  byId("task-title").focus();
}

/** @type {(host: Host) => void} */
export function startDesk(newHost) {
  host = newHost;
  addEventListener("hashchange", () => lane.cancel());
}
