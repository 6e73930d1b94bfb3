// A platform's first program, on the types that openapi-typescript writes to tasksmith.d.ts.
import createClient from "openapi-fetch";
import type { paths } from "./tasksmith.js";

export async function lesson(baseUrl: string, key: string) {
  const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${key}` } });

  const { data: made, error } = await api.POST("/synthesize", {
    body: {
      domain: "maze",
      sketch: "RepeatUntil{If}",
      allowed_blocks: ["move", "turnLeft", "turnRight", "RepeatUntil", "If"],
      allowed_conditions: ["pathLeft", "pathRight"],
    },
  });
  if (error) throw new Error(error.detail);
  if (made.domain === "lists") throw new Error("expected a maze");
  const { task, solution } = made;

  const { data: run } = await api.POST("/run", { body: { task, code: solution.ast } });
  if (!run || run.domain === "lists") throw new Error("expected a run in a maze");

  const { data: help, error: refusal } = await api.POST("/hint", { body: { task, attempt: "RepeatUntil(goal) { move }" } });
  if (refusal) throw new Error(refusal.detail);

  return {
    toolbox: task.allowed_blocks.join(" "),
    passed: run.solved && run.within_limits,
    steps: run.grids[0].steps.length,
    hints: help.hints.map((hint) => hint.message),
  };
}
