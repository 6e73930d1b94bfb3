// Says in a teacher's words what a task's proof does and does not show.

import { byId, element, withCode } from "../common/dom.js";
import { inPageTerms } from "./errors.js";

const TITLES = { proved: "✓ Proved", partial: "Partly proved", refuted: "✗ Refuted" };

/** Each is about every program that passes within the task's toolbox and limits. */
const CLAIMS = {
  concepts: "None has fewer loops, conditionals and functions than the solution, or less nesting.",
  trace: "Each of the solution's shape uses every branch, and runs every body in a loop at least twice.",
  needs: "Each uses every kind of loop, conditional and function that the solution uses. An if-else counts as an if.",
  tight: "None of the solution's shape has fewer blocks.",
};

const REFUTATIONS = {
  concepts: "This program passes with fewer loops, conditionals and functions, or less nesting:",
  trace: "This program of the same shape passes with a branch unused, or with a body in a loop that runs under twice:",
  needs: "This program passes without a kind of block that the solution is meant to teach:",
  tight: "This program of the same shape passes with fewer blocks:",
};

const LIST_CLAIMS = [
  "No lighter program fits the examples.",
  "Each program of equal weight that fits them passes the hidden ones too.",
];

/** The sentences for each limit that a suggestion may tighten. */
const LIMITS = {
  max_blocks: (most) => `At most ${most} ${most === 1 ? "block" : "blocks"}.`,
  max_repeat: (most) => `Counts of up to ${most}.`,
  block_limits: (limits) =>
    `Uses: ${pairs(limits, (block, most) => (most ? `at most ${most} of ${block}` : `no ${block}`))}.`,
  block_conditions: (own) =>
    `${pairs(own, (block, tested) => `${block} tests only ${tested.join(" or ") || "nothing"}`)}.`,
  empty_bodies: () => "No empty loop or branch.",
};

const pairs = (map, describe) =>
  Object.entries(map)
    .map(([block, value]) => describe(block, value))
    .join(", ");
const paragraph = (text, className = "") => element("p", { className }, ...withCode(text));
const list = (claims) => element("ul", {}, ...claims.map((claim) => element("li", {}, claim)));
const rivalOf = ({ rival }) => element("pre", { className: "code" }, rival);

/** @type {(proof: object) => HTMLElement[]} */
function aboutLists(proof) {
  const scope = paragraph(`Among programs of the list language with the numbers ${proof.constants?.join(", ")}:`);
  if (proof.status === "proved") return [scope, list(LIST_CLAIMS)];
  if (proof.status === "refuted") return [paragraph("This program also fits the examples:"), rivalOf(proof)];
  return [
    scope,
    paragraph(`None of up to weight ${proof.checked_weight} tells against these. Heavier ones were not all checked.`),
    list(LIST_CLAIMS),
  ];
}

/** @type {(proof: object) => HTMLElement[]} */
function aboutBlocks(proof) {
  const claims = proof.claims.map((claim) => CLAIMS[claim]);
  const held = claims.length
    ? [paragraph("Of all programs that pass within the toolbox and limits:"), list(claims)]
    : [];
  if (proof.status === "refuted") return [paragraph(REFUTATIONS[proof.objective]), rivalOf(proof), ...held];
  const open = Object.keys(CLAIMS).filter((claim) => !proof.claims.includes(claim));
  if (open.length === 0) return [...held, paragraph("A shorter program of another shape is not ruled out.", "hint")];
  const reach = `Not proved, though no program of up to ${proof.checked_blocks} blocks tells against it:`;
  return [...held, paragraph(reach), list(open.map((claim) => CLAIMS[claim]))];
}

/** @type {(rung: object) => string} */
function facts({ difficulty, score, flaws, hidden_grids: hidden, stats }) {
  const parts = [
    typeof difficulty === "number" && `Difficulty ${Number(difficulty.toFixed(1))}`,
    typeof score === "number" && `score ${score.toFixed(2)} of 1`,
    flaws && (flaws.length ? `flaws: ${flaws.join(", ").replaceAll("_", " ")}` : "no flaws"),
    hidden?.length && `${hidden.length} hidden grids`,
    stats && `made in ${Math.ceil(stats.elapsed_ms)} ms`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @type {(task: object, tighter: object, onAccept: () => void) => HTMLElement} */
function suggestion(task, tighter, onAccept) {
  const isChanged = (field) => tighter[field] != null && JSON.stringify(task[field]) !== JSON.stringify(tighter[field]);
  const changes = Object.keys(LIMITS)
    .filter(isChanged)
    .map((field) => LIMITS[field](tighter[field]));
  return element(
    "div",
    { id: "suggestion", className: "column" },
    paragraph("With tighter limits it is proved, on the same grids and with the same solution:"),
    list(changes),
    element("button", { type: "button", onclick: onAccept }, "Use these limits"),
  );
}

/** @type {(rung: object, onAcceptSuggestion: () => void) => void} */
export function showProof(rung, onAcceptSuggestion) {
  const { task, solution, proof, invalid, suggested, notes = [] } = rung;
  const lack = solution ? "✗ Its program does not solve it" : "No solution was found";
  byId("proof").hidden = false;
  byId("proof").dataset.status = proof?.status;
  byId("proof").replaceChildren(
    element("h2", { id: "proof-title" }, proof ? TITLES[proof.status] : lack),
    ...(proof ? (task.domain === "lists" ? aboutLists : aboutBlocks)(proof) : []),
    ...(suggested ? [suggestion(task, suggested.task, onAcceptSuggestion)] : []),
    ...[invalid && `The score is 0: ${invalid}.`, ...notes.map((note) => inPageTerms(note)), facts(rung)]
      .filter(Boolean)
      .map((text) => paragraph(text, "hint")),
  );
}
