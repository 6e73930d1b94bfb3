// Shows a list task as a table of examples.

import { byId, element } from "./dom.js";

/** @type {(value: number | boolean | number[]) => string} */
const written = (value) => (Array.isArray(value) ? `[${value.join(", ")}]` : String(value));

/**
 * `results` are those of a run on the task's examples and then on the hidden ones.
 * @type {(reply: object, results?: object[]) => void}
 */
export function showExamples({ task, hidden_examples: hidden }, results) {
  const inputs = Object.keys(task.examples[0].inputs);
  const titles = [...inputs, "Output", ...(results ? ["Yours"] : [])];
  const rows = [...task.examples, ...hidden].map((example, index) => {
    const values = [...inputs.map((name) => example.inputs[name]), example.output];
    const row = element("tr", {}, ...values.map((value) => element("td", {}, written(value))));
    const result = results?.[index];
    if (result) {
      const isRight = result.outcome === "solved";
      const text = `${isRight ? "✓" : "✗"} ${result.output === null ? "no value" : written(result.output)}`;
      row.append(element("td", { className: isRight ? "right" : "wrong" }, text));
    }
    return row;
  });
  const divider = element("th", { colSpan: titles.length, scope: "rowgroup" }, "Hidden from the student, for grading");
  const table = element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...titles.map((title) => element("th", { scope: "col" }, title)))),
    element("tbody", {}, ...rows.slice(0, task.examples.length)),
    element("tbody", { className: "grading" }, element("tr", {}, divider), ...rows.slice(task.examples.length)),
  );
  byId("list-task").replaceChildren(table);
}
