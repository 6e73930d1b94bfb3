// The field in which a block's count, condition, length, angle or counter is chosen.

import { ARGUMENTS, COUNTER, HOLE, USUAL } from "../common/code.js";
import { argumentsFor } from "../common/task.js";
import { argumentWords } from "../common/words.js";

/** @type {(typed: string, form: RegExp) => string | null} */
function validated(typed, form) {
  const text = typed.trim().replace(/\s*,\s*/g, ", ");
  return form.test(text) ? text : null;
}

/**
 * A menu where the task has a list, and else a box to type in. A menu also offers what `nodes` of its type already use.
 * @type {(type: string, task: object, nodes: object[]) => object}
 */
export function argumentField(type, task, nodes) {
  const kind = ARGUMENTS[type];
  const offered = argumentsFor(task, type);
  const used = nodes.filter((node) => node.type === type).map((node) => node[kind] ?? HOLE);
  const hasCounter = task.allowed_blocks.includes("For") && (kind === "count" || kind === "length");
  if (offered) {
    const values = new Set([...offered, ...(hasCounter ? [COUNTER] : []), ...used].map(String));
    return new Blockly.FieldDropdown(
      [...(values.size ? values : [HOLE])].map((value) => [argumentWords(value), value]),
    );
  }
  // This one brings up a phone's number pad.
  if (kind !== "counter" && !hasCounter && !used.some(isNaN)) {
    return new Blockly.FieldNumber(USUAL[kind], ...(kind === "count" ? [1, task.max_repeat, 1] : []));
  }
  const form = kind === "counter" ? /^\w+(, -?\d+){3}$/ : /^([\w.]+|\?)$/;
  const field = new Blockly.FieldTextInput(String(USUAL[kind]), (typed) => validated(typed, form));
  field.getDisplayText_ = () => argumentWords(field.getText());
  return field;
}
