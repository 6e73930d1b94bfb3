// Where a task is worked on: its statement and grids, the editor, Run, Hint and a simpler task. The teacher's view
// holds the same desk.

import { Picture } from "../common/board.js";
import { byId, element, isConfirmed, withCode } from "../common/dom.js";
import { exampleTable } from "../common/examples.js";
import { Lane } from "../common/lane.js";
import { Refusal } from "../common/service.js";
import { demandOf, rationsOf, rulesOf, withToolbox } from "../common/task.js";
import { hasWord, inWords, language, say, speak, spell } from "../common/words.js";
import { asSeen, code, firstAttempt, hasLoose, isBlank, markAttempt, openEditor, prepareEditor } from "./editor.js";
import { gridToShow, pause, play, pointAt, showGrids, showRun } from "./player.js";

/** @typedef {import("./ladder.js").Rung} Rung */

/**
 * What the view around the desk provides. `post` calls the service about a rung.
 * @typedef {{
 *   post: (path: string, request: object, rung: Rung, signal: AbortSignal) => Promise<object>,
 *   simplify: (rung: Rung, attempt: string | object | undefined, signal: AbortSignal) => Promise<Rung>,
 *   onOpen?: (rung: Rung) => void,
 *   onSolved?: (rung: Rung, code: string | object, receipt?: string) => void,
 * }} Host
 */

/** @type {Host} */
let host;
/** @type {import("./ladder.js").Ladder | undefined} */
export let ladder;
/** The open task, with its toolbox. */
let task;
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
const isLists = () => task.domain === "lists";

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
  showGrids(task, picture);
}

/**
 * Opens a task. `isFollowing` says that the address already leads to it.
 * @type {(ladder: import("./ladder.js").Ladder, rung: Rung, signal: AbortSignal, isFollowing?: boolean) => Promise<void>}
 */
export async function open(newLadder, rung, signal, isFollowing = false) {
  await speak(rung.language, signal);
  const [svg, equipped] = await Promise.all([
    rung.task.domain === "lists" ? undefined : draw(rung, signal),
    withToolbox(rung.task, signal),
    prepareEditor(rung.task),
  ]);
  signal.throwIfAborted();
  [ladder, task] = [newLadder, equipped];
  rung.attempt ??= firstAttempt(task);
  ladder.enter(rung, isFollowing);

  byId("task").hidden = byId("work").hidden = false;
  byId("list-task").hidden = !isLists();
  byId("grid-task").hidden = byId("about").hidden = isLists();
  byId("hint").hidden = rung.hints === 0;
  byId("task-title").replaceChildren(...withCode(demandOf(rung)));
  byId("rules").replaceChildren(...withCode(rung.question?.choices ? "" : rulesOf(task), inWords));
  // The toolbox keeps to these, so a child need not read them first.
  const rations = rung.question?.choices ? "" : rationsOf(task);
  byId("rations").replaceChildren(...withCode(rations, inWords));
  byId("rations").parentElement.hidden = !rations;
  picture = svg && new Picture(svg, rung.kind === "predict");
  if (picture) showGrids(task, picture);
  edit();
  host.onOpen?.(rung);
}

function edit() {
  openEditor(task, ladder.rung.attempt, (isEdit) => {
    ladder.save();
    if (isEdit) forget();
  });
  clear();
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
  byId("list-task").replaceChildren(exampleTable(task.examples));
}

/**
 * In English, `/run` names blocks and conditions bare, as in "at move (block 3)". The block is lit, and has no number.
 * @type {(message: string) => string}
 */
function withBackticks(message) {
  const numbered = /`?([\p{L}\d_-]+(?:\([^()]*\))?)`? \(\p{L}+ \d+\)/gu;
  const bare = /`[^`]*`|\b(?:no-)?\w+[a-z][A-Z]\w+|(?<=[a-z,] )[A-Z]\w+/g;
  return message.replace(numbered, "`$1`").replace(bare, (word) => (spell(word) === word ? `\`${word}\`` : word));
}

/**
 * The service says nothing of hidden grids, and never sees loose blocks.
 * @type {(run: object) => string}
 */
function verdictOn({ passed, solved, within_limits: isWithinLimits, message }) {
  if (solved && isWithinLimits && !passed) return say(isLists() ? "fails-hidden-examples" : "fails-hidden-grids");
  return withBackticks(message) + (!passed && hasLoose() ? ` ${say("loose")}` : "");
}

/** @type {(button: HTMLElement, work: (rung: Rung, signal: AbortSignal) => Promise<void>) => void} */
function onPress(button, work) {
  button.addEventListener("click", () => {
    // Hints speak of the run, so it stays.
    if (button.id !== "hint") rest();
    lane.run(button, byId("attempt-error"), (signal) => work(ladder.rung, signal));
  });
}

/** "Your program is empty" would puzzle a child who can see their blocks. */
function joinedCode() {
  if (isBlank() && hasLoose()) throw new Refusal({ code: "not_joined" });
  return code();
}

/**
 * Practice counts a task that took help for less.
 * @type {(misconception?: string) => void}
 */
export function noteHelp(misconception) {
  ladder.main.help = { misconception: misconception ?? ladder.main.help?.misconception };
  ladder.save();
}

onPress(byId("run"), async (rung, signal) => {
  const program = joinedCode();
  const run = await host.post("run", { task: rung.task, code: program }, rung, signal);
  if (!advice) byId("hints").replaceChildren();
  const onEnd = () => {
    if (byId("verdict").textContent) return;
    if (!isLists()) pointAt(run.message_args);
    byId("verdict").className = run.passed ? "right" : "wrong";
    byId("verdict").replaceChildren(...withCode(verdictOn(run), asSeen));
    if (run.passed) host.onSolved?.(rung, program, run.receipt);
    // A student who has scrolled on to the editor during the run is left there.
    if (isLists() || byId("stage").getBoundingClientRect().top >= 0)
      byId("outcome").scrollIntoView({ block: "nearest" });
  };
  if (isLists()) {
    byId("list-task").replaceChildren(exampleTable(task.examples, run.examples));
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
  advice ??= await host.post("hint", { task: rung.task, attempt: joinedCode() }, rung, signal);
  noteHelp(advice.misconception);
  const next = advice.hints[list.children.length];
  if (next) list.append(element("li", {}, ...withCode(next.message, asSeen)));
  const shown = advice.hints.slice(0, list.children.length);
  if (!isLists()) {
    const place = shown.findLast((hint) => "grid" in hint.message_args)?.message_args;
    if (place) await drawNamedGrid(place.grid, rung, signal);
    if (place) pointAt(place);
    // The first hint is only a question to think about.
    if (shown.length > 1) markAttempt(advice.block);
  }
  byId("hint").textContent = say("more-hint");
  byId("hint").ariaDisabled = String(shown.length === advice.hints.length);
  list.scrollIntoView({ block: "nearest" });
});

onPress(byId("simplify"), async (rung, signal) => {
  // A program that fails only on hidden grids shows no mistake to practise.
  const withoutAttempt = (error) =>
    error.code === "already_solved" ? host.simplify(rung, undefined, signal) : Promise.reject(error);
  const simpler = await host.simplify(rung, isBlank() ? undefined : code(), signal).catch(withoutAttempt);
  noteHelp(simpler.misconception);
  await open(ladder, ladder.addBelow(rung, simpler), signal);
  byId("task-title").focus();
});

byId("restart").addEventListener("click", async () => {
  if (!(await isConfirmed(say("restart-question"), say("restart"), say("cancel")))) return;
  ladder.rung.attempt = { ...firstAttempt(task), notation: ladder.rung.attempt.notation };
  ladder.save();
  edit();
});

/** @type {(host: Host) => void} */
export function startDesk(newHost) {
  host = newHost;
  addEventListener("hashchange", () => lane.cancel());
}
