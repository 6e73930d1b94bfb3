// Tasks that were not made here: a teacher's own level, or one from an address.

import { byId } from "../common/dom.js";
import { Refusal } from "../common/service.js";
import { FORMATS } from "./downloads.js";
import { post } from "./key.js";

const IMPORTS = ["code-org", "blockly-games", "stanford-karel", "research"];
/** The service takes no larger request. */
const MAX_BYTES = 1 << 20;

const { format, files } = byId("import").elements;
format.append(...IMPORTS.map((name) => new Option(FORMATS[name], name)));

/**
 * Adds a solution, which is `given` or else searched for, and the verdict on it.
 * @type {(rung: object, given: string | undefined, signal: AbortSignal) => Promise<object>}
 */
export async function examine(rung, given, signal) {
  const { task } = rung;
  const code = given ?? (await post("solve", { task }, signal)).code;
  if (!code) return rung;
  const notes = [
    ...(rung.notes ?? []),
    ...(given ? [] : ["It came with no solution, so this is about the smallest that was found."]),
  ];
  const solution = typeof code === "string" ? { code } : code;
  return { ...rung, ...(await post("check", { task, code }, signal)), solution, notes };
}

/**
 * The reply of `/import` for the chosen files.
 * @type {(signal: AbortSignal) => Promise<object>}
 */
export async function importChosen(signal) {
  const chosen = [...files.files];
  if (chosen.reduce((sum, file) => sum + file.size, 0) > MAX_BYTES) {
    throw new Refusal({ code: "body_too_large", detail: "These files are over 1 MiB. Choose those of one level." });
  }
  const read = async (file) => ({ name: file.name, content: await file.text() });
  const reply = await post("import", { format: format.value, files: await Promise.all(chosen.map(read)) }, signal);
  if (reply.task || reply.spec) return reply;
  throw new Refusal({
    code: "no_level",
    detail: "These files hold no whole level. Choose its start, its end and any program together.",
  });
}
