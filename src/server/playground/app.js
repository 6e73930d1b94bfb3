// Holds the playground's state, and joins its parts.

import { startChooser } from "./chooser.js";
import { Lane, byId, counted, element, withCode } from "./dom.js";
import { offerDownloads } from "./downloads.js";
import { showExamples } from "./examples.js";
import { pause, play, showGrids, showRun } from "./player.js";
import { markAttempt, markSolution, resetEditor, showSolution } from "./program.js";
import { showProof } from "./proof.js";
import { post } from "./service.js";

const AIMS = {
  maze: "Reach the star",
  karel: "Reach the wanted end",
  lists: "Find the program behind the examples",
};

/** @typedef {{ reply: object, attempt: string, svg?: string, run?: object }} Rung */

const taskLane = new Lane();
const attemptLane = new Lane();
const editor = byId("attempt");

/** The task that was asked for, after any simpler ones. Each rung keeps its reply, picture, run and attempt. */
let ladder = [];
let rung;

const isLists = () => rung.reply.task.domain === "lists";
const isTrying = () => !byId("attempt-form").hidden;

/** @type {(reply: object, signal: AbortSignal) => Promise<Rung>} */
async function prepare(reply, signal) {
  const { task, solution } = reply;
  if (task.domain === "lists") return { reply, attempt: "" };
  const [picture, run] = await Promise.all([
    post("export", { task, format: "svg" }, signal),
    post("run", { task, code: solution }, signal),
  ]);
  return { reply, attempt: "", svg: picture.files[0].content, run };
}

/** @type {(chosen: Rung) => void} */
function show(chosen) {
  rung = chosen;
  const { task, solution, focus, stats } = rung.reply;
  byId("task").hidden = byId("side").hidden = false;
  byId("list-task").hidden = !isLists();
  byId("grid-task").hidden = byId("words").hidden = byId("progression").hidden = isLists();
  byId("task-title").textContent = AIMS[task.domain] + (task.grids?.length > 1 ? ` on ${task.grids.length} grids` : "");
  const size = isLists() ? `weight ${solution.weight}` : `at most ${counted(task.max_blocks, "block")}`;
  const facts = [focus && `practises ${focus}`, size, `made in ${Math.ceil(stats.elapsed_ms)} ms`];
  byId("facts").textContent = facts.filter(Boolean).join(" · ");
  byId("tutor-error").textContent = "";

  if (!isLists()) showGrids(task, rung.svg);
  showSolution(solution);
  resetEditor(task, rung.attempt);
  showProof(rung.reply);
  offerDownloads(rung.reply);
  showLadder();
  showProgram();
}

function showLadder() {
  const step = (each, index) => {
    const name = index + 1 === ladder.length ? "The original" : `Step ${index + 1}`;
    const onclick = () => {
      taskLane.cancel();
      show(each);
      byId("ladder").children[index].focus();
    };
    return element("button", { type: "button", ariaCurrent: each === rung ? "step" : null, onclick }, name);
  };
  byId("ladder").replaceChildren(...(ladder.length > 1 ? ladder.map(step) : []));
}

/** Puts the task at rest, ready to play the solution or to take an attempt. */
function showProgram() {
  attemptLane.cancel();
  byId("attempt-error").textContent = byId("verdict").textContent = "";
  if (isLists()) {
    pause();
    showExamples(rung.reply);
  } else if (isTrying()) {
    showRun();
  } else {
    showRun(rung.run, markSolution);
  }
}

/** @type {(request: object) => Promise<object | undefined>} */
async function makeTask(request) {
  let made;
  await taskLane.run(byId("make"), byId("chooser-error"), async (signal) => {
    ladder = [await prepare(await post("synthesize", request, signal), signal)];
    show(ladder[0]);
    made = rung.reply;
  });
  return made;
}

/**
 * Replaces the rungs below this one with the replies of `ask`, and goes to the simplest.
 * @type {(button: HTMLElement, ask: (request: object, signal: AbortSignal) => Promise<object[]>) => void}
 */
function stepDown(button, ask) {
  taskLane.run(button, byId("tutor-error"), async (signal) => {
    const { task, solution } = rung.reply;
    const replies = await ask({ task, solution }, signal);
    const simpler = await Promise.all(replies.map((reply) => prepare(reply, signal)));
    ladder = [...simpler, ...ladder.slice(ladder.indexOf(rung))];
    show(ladder[0]);
    byId("task-title").focus();
  });
}

function runAttempt() {
  attemptLane.run(byId("run"), byId("attempt-error"), async (signal) => {
    const { task, hidden_examples: hidden } = rung.reply;
    const graded = isLists() ? { ...task, examples: [...task.examples, ...hidden] } : task;
    const run = await post("run", { task: graded, code: editor.value }, signal);
    byId("verdict").className = run.solved && run.within_limits ? "right" : "wrong";
    byId("verdict").replaceChildren(...withCode(run.message));
    if (isLists()) {
      showExamples(rung.reply, run.examples);
    } else {
      showRun(run, markAttempt);
      play();
    }
    byId("task").scrollIntoView({ block: "nearest" });
  });
}

byId("view").addEventListener("change", ({ target }) => {
  byId("solution").hidden = target.value !== "solution";
  byId("attempt-form").hidden = target.value !== "attempt";
  showProgram();
});
editor.addEventListener("input", () => {
  rung.attempt = editor.value;
  // The last run's steps name blocks of the old text.
  showProgram();
});
byId("attempt-form").addEventListener("submit", (event) => {
  event.preventDefault();
  runAttempt();
});
byId("simplify").addEventListener("click", ({ target }) => {
  const attempt = isTrying() && editor.value.trim() ? editor.value : undefined;
  stepDown(target, async (request, signal) => [await post("simplify", { ...request, attempt }, signal)]);
});
byId("progression").addEventListener("click", ({ target }) => {
  stepDown(target, async (request, signal) => (await post("progression", request, signal)).results);
});

startChooser(makeTask);
