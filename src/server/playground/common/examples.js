// A list task's examples, as a table.

import { element } from "./dom.js";
import { say } from "./words.js";

/** @type {(value: number | boolean | number[]) => string} */
function written(value) {
  if (typeof value === "boolean") return value ? "True" : "False";
  return Array.isArray(value) ? `[${value.join(", ")}]` : String(value);
}

/**
 * `results` are those of a run on the same examples.
 * @type {(examples: object[], results?: object[]) => HTMLElement}
 */
export function exampleTable(examples, results) {
  const inputs = Object.keys(examples[0].inputs);
  const titles = [...inputs, say("output"), ...(results ? [say("yours")] : [])];
  const rows = examples.map((example, index) => {
    const values = [...inputs.map((name) => example.inputs[name]), example.output];
    const row = element("tr", {}, ...values.map((value) => element("td", {}, written(value))));
    const result = results?.[index];
    if (result) {
      const isRight = result.outcome === "solved";
      const value = result.output === null ? (result.other_output ?? say("no-value")) : written(result.output);
      const text = `${isRight ? "✓" : "✗"} ${value}`;
      row.append(element("td", { className: isRight ? "right" : "wrong" }, text));
    }
    return row;
  });
  const head = element("tr", {}, ...titles.map((title) => element("th", { scope: "col" }, title)));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows));
}
