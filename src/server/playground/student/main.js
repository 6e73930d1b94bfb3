// The student's view: the desk, for the task, lesson or practice in the address.

import { byId, isConfirmed } from "../common/dom.js";
import { Lane } from "../common/lane.js";
import { call, isPassing } from "../common/service.js";
import { clearShelves } from "../common/stored.js";
import { language, say, speak } from "../common/words.js";
import { showChoices, startChoices } from "./choices.js";
import { Course } from "./course.js";
import { explain, ladder, open, startDesk } from "./desk.js";
import { code, isBlank } from "./editor.js";
import { nextIndex, showProgress } from "./progress.js";

const lane = new Lane(explain);
/** @type {Course} */
let course;

const post = (path, request, { grant = "open" }, signal) =>
  call(path, request, { authorization: `Grant ${grant}`, language, signal });

/** @type {import("./desk.js").Host} */
const host = {
  post,
  async simplify(rung, attempt, signal) {
    const { task, grant, misconception } = await post("simplify", { task: rung.task, attempt }, rung, signal);
    return { task, grant, misconception, language: rung.language, hints: rung.hints };
  },
  onOpen(rung) {
    byId("way-up").hidden = true;
    showChoices(rung);
  },
  onSolved(rung, code, receipt) {
    const isMain = rung === ladder.main;
    if (isMain) course.notePass(rung.help);
    showProgress(course);
    byId("way-up").hidden = isMain;
    // Only the origins that the operator lists can frame this page, so only they can hear this.
    const type = isMain ? "tasksmith:solved" : "tasksmith:step-solved";
    parent.postMessage({ type, task: rung.task, code, ...(receipt && { receipt, item: course.index }) }, "*");
  },
};

/** @type {(wanted: Course, address: URLSearchParams, signal: AbortSignal) => Promise<void>} */
async function show(wanted, address, signal) {
  if (wanted.state.items.length) {
    const ladder = wanted.ladder();
    await open(ladder, ladder.rungAt(address), signal, true);
  } else {
    byId("task").hidden = byId("work").hidden = true;
  }
  // The link or button that led here is gone.
  if (course) byId("task-title").focus({ preventScroll: true });
  course = wanted;
  showProgress(course);
  scrollTo(0, 0);
}

function followAddress() {
  lane.run(document.body, byId("link-error"), async (signal) => {
    const address = new URLSearchParams(location.hash.slice(1));
    try {
      await speak(address.get("language") ?? undefined, signal);
      await show(await Course.at(address, signal), address, signal);
    } catch (error) {
      if (!signal.aborted && !isPassing(error)) for (const id of ["progress", "task", "work"]) byId(id).hidden = true;
      throw error;
    } finally {
      byId("loading").hidden = true;
    }
  });
}

/**
 * What went wrong with a task that is given up, so that the next one can be aimed at it.
 * @type {(signal: AbortSignal) => Promise<string | undefined>}
 */
async function lastMisconception(signal) {
  const { rung, main } = ladder;
  if (course.state.outcome || rung.question?.choices || isBlank()) return main.help?.misconception;
  // A program that cannot be read has none, and must not keep the student from going on.
  const advice = await post("hint", { task: rung.task, attempt: code() }, rung, signal).catch(() => main.help);
  return advice?.misconception;
}

/** @param {Event} event */
function goOn({ target }) {
  if (!course.isPractice) return location.assign(course.addressOf(nextIndex(course)));
  const { length } = course.state.history;
  lane.run(target, byId("link-error"), async (signal) => {
    // A second try must not count the item twice.
    if (course.state.history.length === length) await course.practise(await lastMisconception(signal), signal);
    location.replace(course.addressOf(0));
    followAddress();
  });
}

byId("next").addEventListener("click", goOn);
byId("skip").addEventListener("click", goOn);
byId("way-up").addEventListener("click", () => {
  location.assign(ladder.addressOf(ladder.rungs[ladder.rungs.indexOf(ladder.rung) + 1]));
});
byId("leave").addEventListener("click", async () => {
  if (!(await isConfirmed(say("leave-question"), say("leave"), say("cancel")))) return;
  clearShelves("student");
  history.replaceState(null, "", location.hash.replace(/&(item|simpler)=[^&]*/g, ""));
  location.reload();
});

startDesk(host);
startChoices(host);
addEventListener("hashchange", followAddress);
followAddress();
