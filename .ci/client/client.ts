// A platform's first program, on the types that openapi-typescript writes to tasksmith.d.ts.
import createClient from "openapi-fetch";
import type { components, paths } from "./tasksmith.js";

export async function exercise(baseUrl: string, key: string) {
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

  const { data: run } = await api.POST("/run", { body: { task, code: solution.ast, hidden_grids: made.hidden_grids } });
  if (!run || run.domain === "lists") throw new Error("expected a run in a maze");

  const { data: help, error: refusal } = await api.POST("/hint", { body: { task, attempt: "RepeatUntil(goal) { move }" } });
  if (refusal) throw new Error(refusal.detail);

  return {
    toolbox: task.allowed_blocks.join(" "),
    passed: run.passed,
    steps: run.grids[0].steps.length,
    hints: help.hints.map((hint) => hint.message),
  };
}

export async function lesson(baseUrl: string, key: string) {
  const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${key}` } });

  const { data: made, error } = await api.POST("/lesson", { body: { concept: "while", count: 3, seed: 1 } });
  if (error) throw new Error(error.detail);

  const { data: link, error: refusal } = await api.POST("/link", { body: { items: made.items, hints: 1 } });
  if (refusal) throw new Error(refusal.detail);

  // A student's page opens the link, and answers its first quiz.
  const address = new URLSearchParams(link.link.split("#")[1]);
  const page = createClient<paths>({ baseUrl, headers: { Authorization: `Grant ${address.get("grant")}` } });
  const { data: opened } = await page.POST("/link/open", { body: { link: address.get("link") ?? "", student: "ada" } });
  const [sealed_key, choice] = [opened?.items[0].sealed_key, made.items[0].quiz?.key.answer];
  if (!sealed_key || typeof choice !== "number") throw new Error("expected a quiz with choices");
  const { data: answer } = await page.POST("/link/answer", { body: { sealed_key, choice } });

  const { data: pass } = await api.POST("/link/receipt", { body: { receipt: answer?.receipt ?? "" } });
  return { kinds: made.items.map((item) => item.kind), student: pass?.link === link.id ? pass.student : null };
}

export async function practice(baseUrl: string, key: string) {
  const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${key}` } });
  const history: components["schemas"]["PracticeRecord"][] = [];
  for (;;) {
    const { data: next, error } = await api.POST("/practice", { body: { history, from: "loop", to: "loop" } });
    if (error) throw new Error(error.detail);
    if (!next.item || !next.record) return { items: history.length, mastery: next.mastery.loop };
    const { task, hidden_grids, solution } = next.item.made;
    const { data: run } = await api.POST("/run", { body: { task, hidden_grids, code: solution } });
    history.push({ ...next.record, outcome: run?.passed ? "solved" : "failed" });
  }
}

export async function project(baseUrl: string, key: string) {
  const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${key}` } });
  const { data: made, error } = await api.POST("/project", { body: { name: "hurdles", seed: 1 } });
  if (error) throw new Error(error.detail);
  const steps = [];
  for (const { task, hidden_grids, solution, defines } of made.steps) {
    const { data: run } = await api.POST("/run", { body: { task, hidden_grids, code: solution } });
    steps.push({ passed: run?.passed, given: task.given ?? "", defines });
  }
  return steps;
}
