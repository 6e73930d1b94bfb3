// The teacher's view: joins the chooser, the desk, and what only a teacher sees.

import { Lane, byId, element, withCode } from "../common/dom.js";
import { exampleTable } from "../common/examples.js";
import { mark, solutionListing } from "../common/listing.js";
import { call } from "../common/service.js";
import { inWords } from "../common/words.js";
import { clear, open, startDesk, stepDown } from "../student/desk.js";
import { Ladders, rungAt } from "../student/ladder.js";
import { showRun } from "../student/player.js";
import { chosenLanguage, chosenRequest, showRequest, startChooser } from "./chooser.js";
import { offerDownloads } from "./downloads.js";
import { explain, explainChoice } from "./errors.js";
import { post } from "./key.js";
import { examine, importChosen } from "./levels.js";
import { showProof } from "./proof.js";
import { keyParts, questionParts, stillGrids } from "./quiz.js";
import { offerSharing } from "./sharing.js";

const ladders = new Ladders("teacher");
const taskLane = new Lane(explainChoice);
const viewLane = new Lane(explain);

const bringTaskIntoView = () => byId("task").scrollIntoView({ block: "nearest" });

/** @type {(request: object, signal: AbortSignal, seed?: number) => Promise<object>} */
async function make(request, signal, seed) {
  const language = chosenLanguage();
  return { ...(await post("synthesize", { ...request, seed }, signal, language)), request, language };
}

/** @type {(work: (signal: AbortSignal) => Promise<void>) => void} */
const choose = (work) => taskLane.run(byId("make"), byId("chooser-error"), work);

/** An address holds a task, or else the form's fields and a seed. */
function followAddress() {
  choose(async (signal) => {
    const address = new URLSearchParams(location.hash.slice(1));
    if (!address.has("task")) {
      showRequest(Object.fromEntries(address));
      const seed = address.has("seed") ? Number(address.get("seed")) : undefined;
      return open(await make(chosenRequest(), signal, seed), signal, true);
    }
    const linked = rungAt(address);
    const rung = ladders.find(linked) ?? (await examine(linked, undefined, signal));
    rung.language ??= chosenLanguage();
    await open(rung, signal, true);
    showRequest({ domain: rung.task.domain, ...ladders.rungs.at(-1).request, language: rung.language });
  });
}

/** The same seed gives the same task, with its statement in the new language. */
function changeLanguage() {
  const { rung } = ladders;
  choose(async (signal) => {
    if (!rung || rung.request) return open(await make(rung?.request ?? chosenRequest(), signal, rung?.seed), signal);
    await open(Object.assign(rung, { language: chosenLanguage() }), signal);
  });
}

/** @type {(rung: object, code: string | object, signal: AbortSignal) => Promise<string | undefined>} */
async function runHidden({ task, hidden_grids: grids, hidden_examples: examples }, code, signal) {
  const [part, hidden] = grids ? ["grids", grids] : ["examples", examples];
  if (!hidden?.length) return undefined;
  const run = await post("run", { task: { ...task, [part]: hidden }, code }, signal);
  const failures = run[part].filter(({ outcome }) => outcome !== "solved").length;
  return failures
    ? `It passes the ${part} shown, but fails ${failures} of the ${hidden.length} hidden ones.`
    : undefined;
}

/** @type {(rung: object, signal: AbortSignal) => Promise<void>} */
async function showSolution({ task, solution, hidden_examples: hidden }, signal) {
  const area = byId("solution");
  if (!solution) return area.append("No solution was found.");
  area.append(...solutionListing(solution));
  if (hidden) area.append(element("h3", {}, "Hidden from the student, for grading"), exampleTable(hidden));
  if (task.domain === "lists") return;
  const run = await post("run", { task, code: solution }, signal);
  showRun(run, { mark: (block, hasFailed) => mark(area.querySelectorAll(".name"), block, hasFailed) });
}

/** @type {(rung: object, signal: AbortSignal) => Promise<void>} */
async function showQuiz(rung, signal) {
  const { task, solution, language } = rung;
  const kind = byId("quiz").elements.kind.value;
  const { question, key } = await post("quiz", { task, solution, kind }, signal, language);
  // A prediction is about one grid, which need not be the one on show.
  const drawing =
    kind === "predict" && (await post("export", { task: question.task, format: "svg" }, signal, language));
  byId("question").lang = language;
  byId("question").append(
    element("p", {}, ...withCode(question.text, inWords)),
    ...(drawing ? stillGrids(drawing.files[0].content, true) : []),
    ...questionParts(question),
    element("details", {}, element("summary", { lang: "en" }, "The answer"), ...keyParts(key)),
  );
  offerSharing({ ...rung, quiz: { kind, question, key } });
}

/** The level as it came stays one step back. Its score is left behind, since that depends on the limits. */
function acceptSuggestion() {
  const { suggested, solution, difficulty, language } = ladders.rung;
  const notes = ["These limits are tighter than the level's own. Export it again to use them there."];
  choose(async (signal) => {
    await open({ ...suggested, solution, difficulty, language, notes }, signal);
    byId("task-title").focus();
  });
}

/** The solution enters the page only when it is asked for. */
function showView() {
  const { rung } = ladders;
  const [trying, , quiz] = byId("view").querySelectorAll("input");
  quiz.parentElement.hidden = rung.task.domain === "lists";
  if (quiz.checked && quiz.parentElement.hidden) trying.checked = true;
  const view = byId("view").querySelector(":checked").value;
  for (const name of ["trying", "solution", "quiz"]) byId(name).hidden = name !== view;
  byId("solution").replaceChildren();
  byId("question").replaceChildren();
  clear();
  offerSharing(rung);
  viewLane.run(byId(view), byId("view-error"), async (signal) =>
    ({ solution: showSolution, quiz: showQuiz })[view]?.(rung, signal),
  );
}

startDesk({
  ladders,
  post: (path, request, { language }, signal) => post(path, request, signal, language),
  review: runHidden,
  onOpen(rung) {
    byId("related").hidden = !rung.solution;
    for (const button of byId("related").querySelectorAll("[value]")) button.hidden = rung.task.domain === "lists";
    showProof(rung, acceptSuggestion);
    offerDownloads(rung);
    showView();
  },
});

byId("view").addEventListener("change", showView);
byId("quiz").addEventListener("change", showView);
byId("quiz").addEventListener("submit", (event) => {
  event.preventDefault();
  showView();
});

byId("related").addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  const { task, solution, language } = ladders.rung;
  taskLane.run(target, byId("related-error"), async (signal) => {
    if (target.id === "progression")
      return stepDown((await post("progression", { task, solution }, signal, language)).results, signal);
    await open(
      await make({ domain: task.domain, like: { task, solution }, level: target.value || undefined }, signal),
      signal,
    );
    bringTaskIntoView();
  });
});

byId("import").addEventListener("change", ({ currentTarget: form }) => {
  if (form.elements.files.files.length === 0) return;
  taskLane.run(form, byId("import-error"), async (signal) => {
    const { task, code, spec, notes } = await importChosen(signal);
    await open(
      await (task ? examine({ task, notes, language: chosenLanguage() }, code, signal) : make(spec, signal)),
      signal,
    );
    bringTaskIntoView();
  });
});

/** @type {(isFinal: boolean) => void} */
function makeChosen(isFinal) {
  choose(async (signal) => {
    await open(await make(chosenRequest(), signal), signal);
    if (isFinal) bringTaskIntoView();
  });
}

choose(async (signal) => {
  startChooser(await call("catalog", undefined, { signal, language: "en" }), makeChosen, changeLanguage);
  addEventListener("hashchange", followAddress);
  followAddress();
});
