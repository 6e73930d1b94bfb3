// Compares /run with the pixels of Code.org's own renderer, on right and wrong programs.

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { test } from "node:test";
import { startBrowser } from "./browser.js";
import { startService } from "./service.js";

const FIGURES = 100;
const PROGRAMS_PER_FIGURE = 5;
/** /run allows a gap of 2. Pixels tell a gap only to within 1. */
const [SURELY_RIGHT, SURELY_WRONG] = [1, 3];

let state = 1;
const below = (count) => (state = (state * 48271) % 2147483647) % count;
const oneOf = (items) => items[below(items.length)];
const everyBlock = (ast) => ast.flatMap((block) => [block, ...everyBlock(block.body ?? [])]);
const isTurn = ({ type }) => type === "left" || type === "right";

/** A program that nobody would set, with odd numbers and every kind of block. */
function scribble() {
  const move = (types) => ({ type: oneOf(types), value: 15 + below(500) / 10 });
  const turn = () => ({ type: oneOf(["left", "right"]), value: 20 + below(1500) / 10 });
  const corner = () => [move(["forward", "backward"]), turn(), ...(below(3) ? [] : [move(["jump"])])];
  const repeat = (body) => ({ type: "Repeat", count: 2 + below(6), body });
  const call = () => ({ type: "Call", name: "part" });
  const counted = [{ type: "forward", variable: "i" }, turn()];
  return oneOf([
    [repeat([repeat(corner()), ...corner()])],
    [{ type: "Define", name: "part", body: [repeat(corner())] }, call(), ...corner(), call()],
    [{ type: "For", counter: [10 + below(80), 10 + below(80), 3 + below(9)], body: counted }, ...corner()],
  ]);
}

const otherWay = { left: "right", right: "left", forward: "backward", backward: "forward" };
/** Each changes one block that it applies to. Some keep the drawing, some nudge it, and some spoil it. */
const CHANGES = [
  [isTurn, (block) => ({ type: otherWay[block.type], value: 360 - block.value })],
  [({ type, value }) => type === "forward" && value, (block) => ({ type: "backward", value: -block.value })],
  [({ count }) => count, ({ count }) => ({ count: oneOf([count - 1, count + 1, 2 * count]) })],
  [({ value }) => value, ({ value }) => ({ value: value + oneOf([-0.2, 0.5, -1, 2, -4, 10]) })],
  [({ value }) => value, ({ value }) => ({ value: value + oneOf([0.1, -0.5, 1.5, -3, 6]) })],
  [isTurn, ({ value }) => ({ value: 180 - value })],
  [({ type }) => otherWay[type], ({ type }) => ({ type: otherWay[type] })],
  [({ type }) => type === "forward" || type === "jump", ({ type }) => ({ type: type === "jump" ? "forward" : "jump" })],
  [({ counter }) => counter, ({ counter: [from, to, step] }) => ({ counter: [from, to + oneOf([1, step]), step] })],
];

function changed(ast) {
  const copy = structuredClone(ast);
  const [applies, change] = oneOf(CHANGES.filter(([applies]) => everyBlock(copy).some(applies)));
  const block = oneOf(everyBlock(copy).filter(applies));
  Object.assign(block, change(block));
  return copy;
}

/** In the page: gives it `linesOf` and `compare`. */
function setUp(radii) {
  const artist = new Artist({ avatar: { visible: false }, showDecoration: () => false });
  const pen = artist.ctxScratch;
  const alphas = (draw, width) => {
    artist.reset();
    pen.lineWidth = width;
    draw();
    return new Uint32Array(pen.getImageData(0, 0, 400, 400).data.buffer).map((pixel) => pixel >>> 24);
  };
  const trace = (lines) => {
    for (const [x1, y1, x2, y2] of lines) {
      artist.jumpTo([x1, y1]);
      artist.pointTo((Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI);
      artist.moveForward(Math.hypot(x2 - x1, y2 - y1));
    }
  };
  const perform = (ast, { x, y, heading }) => {
    const lines = [];
    const stroke = (length) => {
      const from = [artist.x, artist.y];
      artist.moveForward(length);
      lines.push([...from, artist.x, artist.y]);
    };
    const run = (blocks, i) => {
      for (const { type, value = i, count, counter: [from, to, step] = [], name, body } of blocks) {
        if (type === "forward" || type === "backward") stroke(type === "forward" ? value : -value);
        if (type === "left" || type === "right") artist.turnByDegrees(type === "right" ? value : -value);
        if (type === "jump") artist.jumpForward(value);
        if (type === "Call") run(ast.find((block) => block.type === "Define" && block.name === name).body);
        for (let round = 0; round < count; round++) run(body, i);
        for (let way = 0; way <= Math.abs(to - from); way += step) run(body, from + Math.sign(to - from) * way);
      }
    };
    artist.jumpTo([x, y]);
    artist.setHeading(heading);
    run(ast);
    return lines;
  };
  /** Null where the canvas would hide a part. */
  globalThis.linesOf = ({ ast, start }) => {
    const lines = perform(ast, start);
    return lines.flat().every((number) => number > 5 && number < 395) ? lines : null;
  };
  globalThis.compare = ({ ast, figure }) => {
    const both = (width) => [() => trace(figure.lines), () => perform(ast, figure.start)].map((f) => alphas(f, width));
    const thin = both(1);
    const isWithin = (radius) => {
      const wide = both(2 * radius);
      return [0, 1].every((own) => thin[own].every((alpha, at) => alpha < 128 || wide[1 - own][at] > 0));
    };
    const [wanted, drawn] = both(5);
    return { within: radii.map(isWithin), passes: wanted.every((alpha, at) => Math.abs(alpha - drawn[at]) <= 250) };
  };
}

test("/run agrees with Code.org's pixels", async (t) => {
  const [service, browser] = await Promise.all([startService(), startBrowser()]);
  t.after(() => Promise.all([service.stop(), browser.close()]));
  const page = await browser.newPage();
  // The package puts its class's properties on `exports`, unless it finds a `module`.
  await page.evaluate(() => Object.assign(globalThis, { module: {}, exports: {} }));
  await page.addScriptTag({ path: fileURLToPath(import.meta.resolve("@code-dot-org/artist")) });
  await page.evaluate(() => void (globalThis.Artist = module.exports));
  await page.evaluate(setUp, [SURELY_RIGHT, SURELY_WRONG]);
  const onCanvas = async (draw, start) => {
    const ast = draw();
    const lines = await page.evaluate((run) => linesOf(run), { ast, start });
    return lines ? { ast, lines } : onCanvas(draw, start);
  };
  const made = async (seed) => {
    const concept = oneOf(["sequence", "loop", "nested_loop", "counter"]);
    const { task, solution } = await service.post("/synthesize", {
      domain: "turtle",
      concept,
      seed,
      deadline_ms: 30_000,
    });
    return { figure: task.figure, solution: solution.ast };
  };
  const scribbled = async () => {
    const start = { x: 150 + below(100), y: 150 + below(100), heading: below(360) };
    const { ast, lines } = await onCanvas(scribble, start);
    return { figure: { start, lines }, solution: ast };
  };

  const tally = { solved: 0, failed: 0, "too close for pixels": 0, "graded as on Code.org": 0 };
  for (let seed = 0; seed < FIGURES; seed++) {
    const { figure, solution } = await (seed % 2 ? scribbled() : made(seed));
    for (let index = 0; index < PROGRAMS_PER_FIGURE; index++) {
      const ast = index === 0 ? solution : (await onCanvas(() => changed(solution), figure.start)).ast;
      const { solved } = await service.post("/run", { task: { domain: "turtle", figure }, code: ast });
      const { within, passes } = await page.evaluate((pair) => compare(pair), { ast, figure });
      const isClear = within[0] === within[1];
      if (isClear) assert.equal(solved, within[0], JSON.stringify({ figure, ast }));
      tally[isClear ? (solved ? "solved" : "failed") : "too close for pixels"]++;
      tally["graded as on Code.org"] += solved === passes;
    }
  }
  t.diagnostic(JSON.stringify(tally));
  assert.ok(tally.solved > 150 && tally.failed > 150);
});
