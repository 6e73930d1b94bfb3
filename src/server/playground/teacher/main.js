// The teacher's view: joins the chooser, the desk, the lesson, and what only a teacher sees.

import { byId, isConfirmed } from "../common/dom.js";
import { Lane } from "../common/lane.js";
import { call } from "../common/service.js";
import { clearShelves } from "../common/stored.js";
import { speak } from "../common/words.js";
import { ladder, open, startDesk } from "../student/desk.js";
import { ladderAt, ladderOf } from "./addresses.js";
import { chosenLanguage, chosenRequest, chosenTitle, offeredConcepts, showRequest, startChooser } from "./chooser.js";
import { offerDownloads } from "./downloads.js";
import { explainChoice } from "./errors.js";
import { forgetKey, post } from "./key.js";
import { newLesson } from "./lessons.js";
import { examine, importChosen } from "./levels.js";
import { make, makeFresh, makeItems, translated } from "./making.js";
import { offerToKeep, startPlanner, turnTo } from "./planner.js";
import { showProof } from "./proof.js";
import { shareItem, sharePractice } from "./sharing.js";
import { showView, startViews, viewAs } from "./views.js";

const lane = new Lane(explainChoice);
/** The task or quiz on show. */
let shown;

const bringIntoView = (id) => byId(id).scrollIntoView({ block: "nearest" });

/** @type {(work: (signal: AbortSignal) => Promise<void>) => void} */
const choose = (work) => lane.run(byId("make"), byId("chooser-error"), work);

/** @type {(made: object, signal: AbortSignal, isFollowing?: boolean) => Promise<void>} */
function openMade(made, signal, isFollowing) {
  const ladder = ladderOf(made);
  return open(ladder, ladder.main, signal, isFollowing);
}

/** @type {(item: import("./lessons.js").Item, signal: AbortSignal) => Promise<void>} */
async function openItem({ kind, made, quiz }, signal) {
  viewAs(kind);
  await openMade({ language: chosenLanguage(), ...made, ...(quiz && { quizzes: { [kind]: quiz } }) }, signal);
  bringIntoView("task");
}

/** An address holds a task, or else the form's fields and a seed. */
function followAddress() {
  choose(async (signal) => {
    const address = new URLSearchParams(location.hash.slice(1));
    if (address.has("task")) {
      const ladder = await ladderAt(address, chosenLanguage(), signal);
      return open(ladder, ladder.rungAt(address), signal, true);
    }
    showRequest(Object.fromEntries(address));
    const seed = address.has("seed") ? Number(address.get("seed")) : undefined;
    const [made] = await make("synthesize", { ...chosenRequest(), seed }, chosenLanguage(), signal);
    await openMade(made, signal, true);
  });
}

function changeLanguage() {
  if (!ladder) return makeChosen(false);
  choose(async (signal) => {
    const rungs = [];
    for (const rung of ladder.rungs) rungs.push(await translated(rung, chosenLanguage(), signal));
    await open(Object.assign(ladderOf(rungs.at(-1)), { rungs }), rungs[ladder.rungs.indexOf(ladder.rung)], signal);
  });
}

/** The level as it came stays one step back. Its score is left behind, since that depends on the limits. */
function acceptSuggestion() {
  const { suggested, solution, difficulty, language } = ladder.rung;
  const notes = ["These limits are tighter than the level's own. Export it again to use them there."];
  choose(async (signal) => {
    await openMade({ ...suggested, solution, difficulty, language, notes }, signal);
    byId("task-title").focus();
  });
}

/** @type {(isFinal: boolean) => void} */
function makeChosen(isFinal) {
  choose(async (signal) => {
    await openMade(await makeFresh(chosenRequest(), chosenLanguage(), signal), signal);
    if (isFinal) bringIntoView("task");
  });
}

/**
 * The form's own request, or else one for tasks of the same kind.
 * @type {(made: object) => object}
 */
function requestFor({ task, concept, language, origin: { path, request } = {} }) {
  const isOfForm = path === "synthesize" && !request.like;
  return { ...(isOfForm ? request : { concept, level: request?.level }), domain: task.domain, language };
}

startDesk({
  // What a student's link has sealed goes with the call, so that the teacher sees the same grade and hints.
  post(path, request, { solution, hidden_grids, hidden_examples, language }, signal) {
    const hidden = { hidden_grids, hidden_examples };
    const secrets = { run: hidden, hint: { solution, ...hidden } }[path];
    return post(path, { ...request, ...secrets }, signal, language);
  },
  simplify: async ({ task, solution, language }, attempt, signal) =>
    (await make("simplify", { task, solution, attempt }, language, signal))[0],
  onOpen(rung) {
    byId("related").hidden = !rung.solution;
    for (const button of byId("related").querySelectorAll("[value]")) button.hidden = rung.task.domain === "lists";
    showRequest(requestFor(rung));
    showProof(rung, acceptSuggestion);
    offerDownloads(rung);
    showView();
  },
});

startViews((item) => {
  shown = item;
  byId("share").disabled = !item;
  offerToKeep(item);
});

byId("share").addEventListener("click", () => shareItem(shown));
byId("practice").addEventListener("click", () =>
  sharePractice(byId("chooser").elements.domain.value, offeredConcepts(), chosenLanguage()),
);

/** @type {(path: string, request: object, fields: object, signal: AbortSignal) => Promise<void>} */
async function makeLesson(path, request, fields, signal) {
  const items = await makeItems(path, request, chosenLanguage(), signal);
  turnTo(newLesson({ ...fields, items }));
  await openItem(items[0], signal);
  bringIntoView("lesson");
}

byId("make-lesson").addEventListener("click", ({ target }) => {
  lane.run(target, byId("chooser-error"), (signal) => {
    const { domain, concept = ladder?.rung.concept, level } = chosenRequest();
    const request = { domain, concept, level };
    return makeLesson("lesson", request, { title: chosenTitle(concept), request }, signal);
  });
});

byId("chooser").elements.project.addEventListener("change", ({ target }) => {
  const [{ value: name, text: title }] = target.selectedOptions;
  if (name) choose((signal) => makeLesson("project", { name, level: chosenRequest().level }, { title }, signal));
});

byId("related").addEventListener("click", ({ target }) => {
  if (!target.matches("[value]")) return;
  const { task, solution, language } = ladder.rung;
  lane.run(target, byId("related-error"), async (signal) => {
    const request = { domain: task.domain, like: { task, solution }, level: target.value || undefined };
    await openMade((await make("synthesize", request, language, signal))[0], signal);
    bringIntoView("task");
  });
});

byId("progression").addEventListener("click", ({ target }) => {
  const { task, solution, language } = ladder.main;
  lane.run(target, byId("related-error"), async (signal) => {
    ladder.leadUpWith(await make("progression", { task, solution }, language, signal));
    await open(ladder, ladder.rungs[0], signal);
    byId("task-title").focus();
  });
});

byId("import").addEventListener("change", ({ currentTarget: form }) => {
  if (form.elements.files.files.length === 0) return;
  lane.run(form, byId("import-error"), async (signal) => {
    const { task, code, spec, notes } = await importChosen(signal);
    const language = chosenLanguage();
    const made = task
      ? await examine({ task, notes, language }, code, signal)
      : await makeFresh(spec, language, signal);
    await openMade(made, signal);
    bringIntoView("task");
  });
});

byId("leave").addEventListener("click", async () => {
  const question = "Delete all lessons, tasks and students' work that this browser has kept?";
  if (!(await isConfirmed(question, "Clear this computer", "Cancel"))) return;
  clearShelves("");
  forgetKey();
  location.replace(location.pathname);
});

choose(async (signal) => {
  const [catalog] = await Promise.all([call("catalog", undefined, { signal, language: "en" }), speak("en", signal)]);
  startChooser(catalog, makeChosen, changeLanguage);
  startPlanner(openItem);
  addEventListener("hashchange", followAddress);
  followAddress();
});
