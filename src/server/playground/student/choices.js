// A quiz that is answered by picking a choice. The service holds its key.

import { byId, element, radio } from "../common/dom.js";
import { Lane } from "../common/lane.js";
import { givenListings, mark } from "../common/listing.js";
import { choicesOf, programOf, sentence } from "../common/question.js";
import { clear, explain, ladder, noteHelp } from "./desk.js";
import { play, showRun } from "./player.js";

const form = byId("choosing");
const lane = new Lane(explain);

/** @type {(rung: object) => void} */
export function showChoices({ question, attempt }) {
  lane.cancel();
  form.hidden = !question?.choices;
  byId("trying").hidden = !form.hidden;
  if (form.hidden) return;
  byId("asked").replaceChildren(programOf(question), ...givenListings(question.task));
  const choice = (words, index) => radio("choice", index, index === attempt.choice, element("span", {}, ...words));
  byId("choices").replaceChildren(...choicesOf(question).map(choice));
  form.querySelector("input").required = true;
}

/** @type {(host: import("./desk.js").Host) => void} */
export function startChoices({ post, onSolved }) {
  form.addEventListener("change", ({ target }) => {
    ladder.rung.attempt.choice = Number(target.value);
    ladder.save();
    clear();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { rung } = ladder;
    const { kind, task, question, sealed_key, attempt } = rung;
    lane.run(byId("check"), byId("choice-error"), async (signal) => {
      const { passed, why, receipt } = await post("link/answer", { sealed_key, choice: attempt.choice }, rung, signal);
      byId("verdict").className = passed ? "right" : "wrong";
      byId("verdict").replaceChildren(...sentence(why.message, question));
      if (passed) onSolved(rung, undefined, receipt);
      else noteHelp();
      byId("outcome").scrollIntoView({ block: "nearest" });
      if (!passed || kind !== "predict") return;
      const names = byId("asked").firstChild.querySelectorAll(".name");
      const run = await post("run", { task, code: question.code }, rung, signal);
      showRun(run, { mark: (block, hasFailed) => mark(names, block, hasFailed) });
      play();
    });
  });
}
