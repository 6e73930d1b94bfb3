// Writes sheets of figures for a rater who has not seen the code, and marks the answers.
// `node figure-sheets.js rating|solving FOLDER KEY [DATA]`. Once FOLDER has answers.json, that is marked against KEY.

import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { startBrowser } from "./browser.js";
import { startService } from "./service.js";

const CONCEPTS = ["sequence", "loop", "nested_loop", "function", "counter"];
const LEVELS = ["medium", "easy", "hard"];
const PER_PAGE = 10;

const RATING_TASK = `You teach programming to children of 8 to 12. Each sheet-N.png shows numbered figures. A child is to
draw one with a turtle, which starts where it is shown, using blocks for moves, jumps, turns, loops, functions and
counters. The child is told the lengths. Look at every sheet, and rate each figure from 1 (I would never hand it out)
to 5 (I would hand it out as it is), at the right point of a course.
Write answers.json: {"1": 4, "2": 5, ...}
`;
const SOLVING_TASK = `Each sheet-N.png shows numbered figures on canvases of 400 by 400, with a turtle at its start. Its
pointed head shows which way it faces. For each exercise below, write a program that draws the figure within the limits.
Work from the picture and the text alone: do not measure pixels, and do not run anything.
Actions: forward(n) backward(n) jump(n) left(a) right(a). A jump moves forward without drawing.
Constructs: Repeat(4) { ... }, Define name { ... } with calls written as name, and For(i, from, to, step) { forward(i) }.
Each action, call and construct counts as one block. A given function costs only its calls; do not define it again.
Numbers must come from lengths, angles and counters; a Repeat counts up to max_repeat. Order and retracing do not matter.
Write answers.json: {"1": "Repeat(4) { forward(50) right(90) }", ...}
`;

const [kind, folder, keyFile, data] = process.argv.slice(2);
const service = await startService();
const readJson = async (path) => JSON.parse(await readFile(path, "utf8"));

/** Each concept equally often, with seeds drawn at random. */
async function ours(count) {
  const entries = [];
  for (let index = 0; index < count; index++) {
    const [concept, level] = [CONCEPTS[index % CONCEPTS.length], LEVELS[index % LEVELS.length]];
    const exclude = entries.map(({ fingerprint }) => fingerprint);
    const request = { domain: "turtle", concept, level, exclude, deadline_ms: 30_000 };
    entries.push({ origin: "ours", ...(await service.post("/synthesize", request)) });
  }
  return entries;
}

/** A level's figure is what its solution draws, whatever figure it is run on. */
async function real({ start, solution }) {
  const task = { domain: "turtle", figure: { start, lines: [[0, 0, 1, 1]] } };
  const { steps } = (await service.post("/run", { task, code: solution })).drawing;
  const places = [start, ...steps].map(({ x, y }) => [x, y]);
  const lines = steps.flatMap(({ draws }, at) => (draws ? [[...places[at], ...places[at + 1]]] : []));
  return { origin: "real", task: { ...task, figure: { start, lines } } };
}

async function write() {
  const entries = await ours(kind === "rating" ? 50 : 30);
  if (kind === "rating") {
    const levels = (await readFile(`${data}/turtle-levels.jsonl`, "utf8")).trim().split("\n");
    for (const level of levels.filter((line) => !line.includes("Set("))) entries.push(await real(JSON.parse(level)));
  }
  const shuffled = Array.from(entries.keys()).map(() => entries.splice(randomInt(entries.length), 1)[0]);
  const described = ({ task: { figure, domain, ...rest } }, at) => `\n${at + 1}. ${JSON.stringify(rest)}\n`;
  await mkdir(folder, { recursive: true });
  await writeFile(keyFile, JSON.stringify(shuffled));
  await writeFile(
    `${folder}/TASK.md`,
    kind === "rating" ? RATING_TASK : SOLVING_TASK + shuffled.map(described).join(""),
  );
  const pictures = [];
  for (const [at, { task }] of shuffled.entries()) {
    const { files } = await service.post("/export", { task: { domain: "turtle", figure: task.figure }, format: "svg" });
    const [board] = files[0].content.match(/<svg class="board.*?<\/svg>/s);
    pictures.push(`<div style="display: inline-block; font: 24px sans-serif">${at + 1}<br>${board}</div> `);
  }
  const browser = await startBrowser();
  const page = await browser.newPage({ viewport: { width: 2050, height: 400 } });
  for (let number = 1; pictures.length > 0; number++) {
    await page.setContent(pictures.splice(0, PER_PAGE).join(""));
    await page.screenshot({ path: `${folder}/sheet-${number}.png`, fullPage: true });
  }
  await browser.close();
}

async function mark() {
  const answers = await readJson(`${folder}/answers.json`);
  const entries = (await readJson(keyFile)).map((entry, at) => ({ ...entry, answer: answers[at + 1] }));
  if (kind === "rating") {
    for (const origin of ["ours", "real"]) {
      const own = entries.filter((entry) => entry.origin === origin);
      console.log(
        `${origin}: ${(own.reduce((sum, { answer }) => sum + answer, 0) / own.length).toFixed(2)} (${own.length})`,
      );
    }
    return;
  }
  const wrong = [];
  for (const [at, { task, answer }] of entries.entries()) {
    if (!(await service.post("/run", { task, code: answer })).passed) wrong.push(at + 1);
  }
  console.log(`${entries.length - wrong.length} of ${entries.length} pass; wrong: ${wrong.join(", ")}`);
}

await (existsSync(`${folder}/answers.json`) ? mark() : write()).finally(service.stop);
