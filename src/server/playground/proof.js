// Says in a teacher's words what a reply's proof does and does not show.

import { byId, counted, element } from "./dom.js";

const TITLES = { proved: "✓ Proved", partial: "Partly proved", refuted: "✗ Refuted" };

/** @type {(reply: object) => (Node | string)[]} */
function provedClaims({ task, solution }) {
  if (task.domain === "lists") {
    return [
      "No lighter program fits the examples.",
      "Each program of equal weight that fits them passes the hidden ones too.",
    ];
  }
  if (solution.constructs === 0) return ["Plain actions solve it, and no kind of program is simpler."];
  return [
    `Within the toolbox and the block limit, no solution has fewer loops and conditionals (${solution.constructs}), or less nesting.`,
    "Each solution of this shape goes round its loops at least twice, and uses every branch.",
  ];
}

/** @type {(reply: object) => (Node | string)[]} */
function claims(reply) {
  const { status, rival, checked_blocks: blocks, checked_weight: weight } = reply.proof;
  if (status === "proved") return provedClaims(reply);
  if (status === "refuted") return [`This program also solves it: ${rival}`];
  const reach = blocks === undefined ? `weight ${weight}` : counted(blocks, "block");
  return [`No program of up to ${reach} avoids the concept. Larger ones were not all checked.`];
}

/** @type {(reply: object) => void} */
export function showProof(reply) {
  const flaws = reply.flaws.length ? `flaws: ${reply.flaws.join(", ").replaceAll("_", " ")}` : "no flaws";
  byId("proof").dataset.status = reply.proof.status;
  byId("proof").replaceChildren(
    element("h2", { id: "proof-title" }, TITLES[reply.proof.status]),
    element("ul", {}, ...claims(reply).map((claim) => element("li", {}, claim))),
    element("p", { className: "hint" }, `Score ${reply.score.toFixed(2)} of 1 · ${flaws}`),
  );
}
