// The service writes for programmers. This puts its refusals and notes in terms of the page's own controls.

const OWN = {
  slow: "This is taking longer than usual…",
  timeout: "The service did not answer. Try again.",
  unreachable: "The service cannot be reached. Check the connection, and try again.",
  busy: "The service is busy. Try again in a moment.",
  broken_link: "This address is cut short or damaged. Copy it again.",
  nothing_simpler: "There is no simpler task than this one.",
};

/** The request's fields that the page has a control for, and the task's that have a plain name. */
const NAMES = {
  max_blocks: "the block limit",
  max_moves: "“Most moves”",
  grid_count: "“Grids”",
  min_value: "“Least number”",
  max_value: "“Greatest”",
  allowed_blocks: "the toolbox",
  allowed_conditions: "the conditions",
  max_repeat: "the largest count",
  block_limits: "the limits on single blocks",
  block_conditions: "the conditions of single blocks",
  empty_bodies: "the ban on empty blocks",
  hidden_grids: "the hidden grids",
};
/** File names, which have an extension, are left alone. */
const FIELD = /`?\b(?:task\.)?([a-z]+(?:_[a-z]+)+)\b(?!\.\w)`?/g;

/**
 * Drops any advice, after a semicolon, that is about a field which the page does not have.
 * @type {(text: string, names?: object) => string}
 */
export function inPageTerms(text, names = NAMES) {
  const [cause, ...advice] = text.split("; ");
  const isOfUse = (clause) => [...clause.matchAll(FIELD)].every(([, field]) => field in names);
  const clauses = [cause, ...advice.filter(isOfUse)];
  return clauses.join("; ").replace(FIELD, (whole, field) => names[field] ?? whole);
}

/** @type {(error: { code?: string, message?: string }) => string} */
export const explain = ({ code, message }) => OWN[code] ?? inPageTerms(message);

/**
 * For a refusal to make a task.
 * @type {(error: { code?: string, message?: string, field?: string }) => string}
 */
export function explainChoice(error) {
  if (error.code === "no_task_found") {
    return "No task with a proof was found for these choices. Try another level or concept, or loosen “More options”.";
  }
  const { max_moves, grid_count, min_value, max_value } = NAMES;
  const controls = { max_blocks: "“Most blocks”", max_moves, grid_count, min_value, max_value };
  const control = { ...controls, sketch: "“Sketch”", rows: "“Grid side”", cols: "“Grid side”" }[error.field];
  const text = OWN[error.code] ?? inPageTerms(error.message, controls);
  return control && !text.includes(control) ? `${control}: ${text}` : text;
}
