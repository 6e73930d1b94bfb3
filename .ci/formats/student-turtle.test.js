// The turtle on the student's page.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { add, pick, placed } from "./blocks.js";
import * as browsing from "./browser.js";
import { startService } from "./service.js";

const { DESKTOP, SMALL_PHONE, button, choice, program, replyTo, review, runText, settled, text, verdict } = browsing;

const figureOf = (...corners) => ({
  start: { x: corners[0][0], y: corners[0][1], heading: 90 },
  lines: corners.slice(1).map((corner, index) => [...corners[index], ...corner]),
});
const TRIANGLE = {
  domain: "turtle",
  statement: "Draw the triangle. Each side is 200 long.",
  figure: figureOf([100, 100], [300, 100], [200, 273.2], [100, 100]),
  allowed_blocks: ["forward", "left", "right", "Repeat"],
  max_blocks: 3,
  max_repeat: 10,
  lengths: [100, 200],
  angles: [60, 90, 120],
};
const SPIRAL = {
  domain: "turtle",
  figure: figureOf([200, 200], [250, 200], [250, 300], [100, 300]),
  allowed_blocks: ["forward", "right", "For"],
};

let service;
let browser;
before(async () => ([service, browser] = await Promise.all([startService(), browsing.startBrowser()])));
after(() => Promise.all([service.stop(), browser.close()]));

async function open(t, request, options) {
  const page = await browsing.newPage(t, browser, [service.url], options);
  await page.goto(service.url + (await service.post("/link", request)).link);
  await page.locator("#task-title").waitFor();
  await settled(page);
  return page;
}

/** How much line there is of these kinds. */
const lengthOf = (page, kinds) =>
  page
    .locator(`#boards :is(${kinds})`)
    .evaluateAll((paths) => Math.round(paths.reduce((sum, path) => sum + path.getTotalLength(), 0)));

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: SMALL_PHONE })) {
  test(`on a ${name}, the turtle draws over its figure, and a wrong or missing line is marked`, async (t) => {
    const page = await open(t, { task: TRIANGLE }, device);
    assert.deepEqual([await lengthOf(page, ".lines"), await lengthOf(page, ".route, .latest")], [600, 0]);
    await add(page, "Repeat", "start");
    await add(page, "forward", "Repeat", "body");
    await pick(page, "forward", "200");
    await add(page, "right", "forward");
    assert.equal(await program(page), "Repeat(2) { forward(200) right(60) }");
    assert.equal(await lengthOf(page, ".stray"), 200);
    assert.doesNotMatch(await verdict(page), /Well done|forward\(/);
    await review(page, `turtle-${name}-stray`);

    await pick(page, "right", "120");
    await program(page);
    assert.ok((await lengthOf(page, ".stray")) === 0 && (await lengthOf(page, ".missing")) > 150);
    await review(page, `turtle-${name}-missing`);
    await pick(page, "Repeat", "3");
    await program(page);
    assert.match(await verdict(page), /Well done/);
    assert.deepEqual([await lengthOf(page, ".route, .latest"), await lengthOf(page, ".stray, .missing")], [600, 0]);
    await page.getByRole("slider").press("Home");
    await button(page, "Step forward").click();
    assert.equal(await lengthOf(page, ".route, .latest"), 200);
  });
}

test("a counter is chosen from a menu, and stands for a length", async (t) => {
  const counters = [
    [50, 100, 50],
    [50, 150, 50],
  ];
  const page = await open(t, { task: { ...SPIRAL, lengths: [50], angles: [90], counters } });
  await add(page, "For", "start");
  await pick(page, "For", "150");
  await add(page, "forward", "For", "body");
  await pick(page, "forward", "i");
  await add(page, "right", "forward");
  assert.equal(await program(page), "For(i, 50, 150, 50) { forward(i) right(90) }");
  assert.match(await verdict(page), /Well done/);
  await review(page, "turtle-counter");
});

test("with no lists, numbers are typed, and text and blocks are one program", async (t) => {
  const page = await open(t, { task: SPIRAL });
  await runText(page, "for(i,50,100,50){FORWARD(i) right(22.5)}");
  await choice(page, "Blocks").check();
  for (const [type, typed] of [
    ["For", "i,50,150,50"],
    ["right", "90"],
  ]) {
    await placed(page, type).locator("> .blocklyEditableField").click();
    await page.keyboard.type(`${typed}\n`);
  }
  await placed(page, "For").getByText("i from 50 to 150 by 50").waitFor();
  assert.equal(await program(page), "For(i, 50, 150, 50) { forward(i) right(90) }");
  assert.match(await verdict(page), /Well done/);
});

test("a prediction offers drawings, and does not show the figure", async (t) => {
  const made = { task: TRIANGLE, solution: "Repeat(3) { forward(200) right(120) }" };
  const quiz = await service.post("/quiz", { ...made, kind: "predict", seed: 1 });
  const page = await open(t, { items: [{ kind: "predict", made, quiz }] });
  assert.deepEqual([await page.locator("#choices .sketch").count(), await lengthOf(page, ".lines")], [4, 0]);
  await page.locator("#choices input").nth(quiz.key.answer).check();
  await replyTo(page, "/run", () => button(page, "Check").click());
  await page.getByRole("slider").press("End");
  assert.notEqual(await text(page, "#verdict.right"), "");
  await review(page, "turtle-predict");
});
