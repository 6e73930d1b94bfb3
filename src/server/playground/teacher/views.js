// What a teacher sees beside the task: the desk, the solution or a quiz.

import { byId, element } from "../common/dom.js";
import { exampleTable } from "../common/examples.js";
import { Lane } from "../common/lane.js";
import { givenListings, mark, solutionListing } from "../common/listing.js";
import { sentence } from "../common/question.js";
import { clear, ladder } from "../student/desk.js";
import { untouched } from "../student/ladder.js";
import { showRun } from "../student/player.js";
import { explain } from "./errors.js";
import { post } from "./key.js";
import { makeQuiz } from "./making.js";
import { keyParts, questionParts, stillGrids } from "./quiz.js";

const lane = new Lane(explain);
const { kind: quizKind } = byId("quiz").elements;
const choiceOf = (view) => byId("view").querySelector(`[value=${view}]`);
let onShown;

/** @type {(rung: object, signal: AbortSignal) => Promise<void>} */
async function showSolution({ task, solution, hidden_examples: hidden }, signal) {
  const area = byId("solution");
  if (!solution) return area.replaceChildren("No solution was found.");
  area.replaceChildren(...solutionListing(solution, task), ...givenListings(task));
  if (hidden) area.append(element("h3", {}, "Hidden from the student, for grading"), exampleTable(hidden));
  if (task.domain === "lists") return;
  const run = await post("run", { task, code: solution }, signal);
  const names = area.firstChild.querySelectorAll(".name");
  showRun(run, { mark: (block, hasFailed) => mark(names, block, hasFailed) });
}

/** @type {(rung: object, signal: AbortSignal) => Promise<void>} */
async function showQuiz(rung, signal) {
  const kind = quizKind.value;
  const quiz = rung.quizzes?.[kind] ?? (await makeQuiz(rung, kind, signal));
  rung.quizzes = { ...rung.quizzes, [kind]: quiz };
  ladder.save();
  const { question } = quiz;
  // A prediction is about one grid, which need not be the one on show.
  const drawing =
    kind === "predict" && (await post("export", { task: question.task, format: "svg" }, signal, rung.language));
  byId("question").lang = rung.language;
  byId("question").replaceChildren(
    element("p", {}, ...sentence(question.text, question)),
    ...(drawing ? stillGrids(drawing.files[0].content, true) : []),
    ...questionParts(question),
    ...givenListings(question.task),
    element("details", {}, element("summary", { lang: "en" }, "The answer"), ...keyParts(quiz)),
  );
  onShown({ kind, made: untouched(rung), quiz });
}

/** The solution enters the page only when it is asked for. */
export function showView() {
  const { rung } = ladder;
  choiceOf("quiz").parentElement.hidden = rung.task.domain === "lists";
  if (choiceOf("quiz").checked && rung.task.domain === "lists") choiceOf("trying").checked = true;
  const view = byId("view").querySelector(":checked").value;
  for (const name of ["trying", "solution", "quiz"]) byId(name).hidden = name !== view;
  byId("solution").replaceChildren();
  byId("question").replaceChildren();
  clear();
  onShown(view === "quiz" ? undefined : { kind: "write", made: untouched(rung) });
  lane.run(byId(view), byId("view-error"), async (signal) =>
    ({ solution: showSolution, quiz: showQuiz })[view]?.(rung, signal),
  );
}

/**
 * Picks the view for the next task that opens.
 * @type {(kind: string) => void}
 */
export function viewAs(kind) {
  if (kind !== "write") quizKind.value = kind;
  if (kind !== "write" || choiceOf("quiz").checked) choiceOf(kind === "write" ? "trying" : "quiz").checked = true;
}

/** @param {(item?: import("./lessons.js").Item) => void} listener It hears of the task or quiz on show. */
export function startViews(listener) {
  onShown = listener;
  byId("view").addEventListener("change", showView);
  byId("quiz").addEventListener("change", showView);
  byId("quiz").addEventListener("submit", (event) => {
    event.preventDefault();
    delete ladder.rung.quizzes?.[quizKind.value];
    showView();
  });
}
