// A student's way through a lesson and through practice, on a service with a key.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { add, pick } from "./blocks.js";
import * as browsing from "./browser.js";
import { startService } from "./service.js";

const { PHONE, assertInSight, button, confirm, nextTab, program, replyTo, review, runText, settled, text, verdict } =
  browsing;

const KEY = "a-key-for-this-test-only";
const corridor = (row, more) => ({
  domain: "maze",
  grids: [{ start: [row] }],
  allowed_blocks: ["move", "turnLeft", "turnRight", "Repeat"],
  max_blocks: 2,
  max_repeat: 10,
  ...more,
});

let service;
let browser;
before(async () => {
  [service, browser] = await Promise.all([startService({ TASKSMITH_API_KEYS: KEY }), browsing.startBrowser()]);
});
after(() => Promise.all([service.stop(), browser.close()]));

const newPage = (t, options) => browsing.newPage(t, browser, [service.url], options);
const linkTo = async (request) => service.url + (await service.post("/link", request)).link;
const make = (request) => service.post("/synthesize", { seed: 1, deadline_ms: 30_000, ...request });

async function visit(page, link) {
  await page.goto(link);
  await page.locator("#task-title").waitFor();
  await settled(page);
  return page;
}

const goOn = (page, name = "Next task") => replyTo(page, "/export", () => button(page, name).click());

async function answer(page, index) {
  await page.locator("#choices input").nth(index).check();
  return replyTo(page, "/link/answer", () => button(page, "Check").click());
}

test("on a phone, a student does a lesson of three items across a closed tab", async (t) => {
  const made = await make({ domain: "bee", concept: "loop" });
  const quiz = await service.post("/quiz", { task: made.task, solution: made.solution, kind: "predict", seed: 1 });
  const written = (task) => ({ kind: "write", made: { task } });
  const items = [{ kind: "predict", made, quiz }, written(corridor("> . . *")), written(corridor("> . . . . *"))];
  const link = await linkTo({ items });

  let page = await visit(await newPage(t, PHONE), link);
  assert.equal(await text(page, "#tally"), "0 of 3 done");
  assert.equal(await button(page, "Run").isVisible(), false);
  await answer(page, (quiz.key.answer + 1) % 4);
  assert.ok((await page.locator("#verdict.wrong").isVisible()) && !(await button(page, "Next task").isVisible()));
  await answer(page, quiz.key.answer);
  await assertInSight(page, "#next");
  await review(page, "lesson-predict");
  await goOn(page);
  await add(page, "Repeat", "start");
  await pick(page, "Repeat", "3");

  page = await visit(await nextTab(page), link);
  assert.equal(await text(page, "#tally"), "1 of 3 done");
  assert.equal(await text(page, "#progress [aria-current]"), "2");
  await add(page, "move", "Repeat", "body");
  assert.equal(await program(page), "Repeat(3) { move }");
  await review(page, "lesson-second");
  await goOn(page);
  await add(page, "Repeat", "start");
  await pick(page, "Repeat", "5");
  await add(page, "move", "Repeat", "body");
  await program(page);
  assert.match(await text(page, "#tally"), /finished the lesson/);
  await review(page, "lesson-over");

  await replyTo(page, "/export", () => page.getByRole("link", { name: "Task 2, done" }).click());
  assert.equal(await program(page), "Repeat(3) { move }");
  await confirm(page, "Clear this computer");
  await page.getByText("0 of 3 done").waitFor();
});

test("a made lesson gives each student tasks of their own, and every item opens", async (t) => {
  const link = await linkTo({ lesson: { concept: "if", domain: "karel" } });
  const opened = async (page) => (await replyTo(page, "/link/open", () => visit(page, link))).items;
  const [page, other] = [await newPage(t), await newPage(t)];
  const items = await opened(page);
  assert.notDeepEqual(
    items.map(({ task }) => task),
    (await opened(other)).map(({ task }) => task),
  );
  const kinds = new Set();
  for (const [index, { kind, question }] of [...items.entries()].reverse()) {
    await replyTo(page, "/export", () => page.getByRole("link", { name: `Task ${index + 1}`, exact: true }).click());
    assert.equal(await page.locator("#choices input:visible").count(), question?.choices?.length ?? 0);
    assert.equal(await page.locator("#blocks").isVisible(), !question?.choices);
    if (!kinds.has(kind)) await review(page, `lesson-${kind}-desktop`);
    kinds.add(kind);
  }
});

test("practice tells the service how each task went, and shows what is mastered", async (t) => {
  const link = await linkTo({ practice: { domain: "maze", from: "sequence", to: "loop" } });
  let page = await newPage(t, PHONE);
  let { items } = await replyTo(page, "/link/open", () => visit(page, link));
  const solve = async () => {
    const [{ task, question }] = items;
    if (!question?.choices) {
      await runText(page, (await service.post("/solve", { task })).code);
      return verdict(page);
    }
    let index = 0;
    while (!(await answer(page, index)).passed) index++;
  };
  const history = async (name) => {
    ({ items } = await replyTo(page, "/link/open", () => button(page, name).click()));
    await page.locator(items.length ? "#skip" : ":text('You have mastered')").waitFor();
    await settled(page);
    return (await browsing.sentTo(page, "link/open")).history;
  };

  assert.deepEqual(
    (await history("Skip this task")).map(({ outcome }) => outcome),
    ["failed"],
  );
  page = await visit(await nextTab(page), link);
  await review(page, "practice");
  const outcomes = new Set();
  for (let count = 0; items.length; count++) {
    assert.ok(count < 30);
    if (count === 0 && !items[0].question?.choices) await replyTo(page, "/hint", () => button(page, "Hint").click());
    await solve();
    outcomes.add((await history("Next task")).at(-1).outcome);
  }
  assert.deepEqual([...outcomes].sort(), ["helped", "solved"]);
  assert.deepEqual(await page.locator("progress").evaluateAll((bars) => bars.map(({ value }) => value)), [1, 1]);
  await review(page, "practice-over");
});

test("a program that fails a hidden grid is not done, and the link decides the hints", async (t) => {
  const task = corridor("> . . *", { allowed_blocks: ["move", "Repeat", "RepeatUntil"] });
  const request = { task, solution: "RepeatUntil(goal) { move }", hidden_grids: [{ start: ["> . . . . *"] }] };
  const page = await visit(await newPage(t), await linkTo(request));
  await runText(page, "Repeat(3) { move }");
  assert.match(await verdict(page), /not on the hidden grids/);
  while (await page.locator("#hint:not([aria-disabled=true])").count()) {
    await page.locator("#hint").click();
    await settled(page);
  }
  assert.equal(await page.locator("#hints li").count(), 2);
  await runText(page, request.solution);
  assert.match(await verdict(page), /Well done/);
  await replyTo(page, "/export", async () => page.goto(await linkTo({ ...request, hints: 0 })));
  assert.equal(await button(page, "Hint").isVisible(), false);
});

test("nothing that the view loads or keeps holds a solution, a key or a hidden grid", async (t) => {
  const made = await make({ domain: "karel", sketch: "While{If}", seed: 123456789 });
  const other = await make({ domain: "bee", concept: "while" });
  const quiz = await service.post("/quiz", {
    task: other.task,
    solution: other.solution,
    kind: "fill",
    seed: 987654321,
  });
  const link = await linkTo({
    items: [
      { kind: "write", made },
      { kind: "fill", made: other, quiz },
    ],
  });
  const [page, loaded] = [await newPage(t), []];
  page.on("response", (response) => response.request().method() === "POST" && loaded.push(response.text()));
  await visit(page, link);
  await runText(page, "move");
  await replyTo(page, "/hint", () => button(page, "Hint").click());
  const simpler = await replyTo(page, "/simplify", () => button(page, "Simpler task").click());
  const held = [page.url(), await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))];
  const bodies = [...(await Promise.all(loaded)), ...held];
  const decoded = bodies
    .flatMap((body) => body.match(/[\w-]{60,}/g) ?? [])
    .map((run) => Buffer.from(run, "base64url").toString());
  const squeezed = (text) => text.replace(/\\+n|[\s\\]/g, "");
  const isShown = (grid) =>
    [...made.task.grids, ...simpler.task.grids].some(({ start }) => start.join() === grid.start.join());
  const hidden = made.hidden_grids.filter((grid) => !isShown(grid)).map(({ start }) => JSON.stringify(start));
  assert.ok(hidden.length > 0 && loaded.length > 4);
  for (const body of [...bodies, ...decoded]) {
    for (const secret of [made.solution.code, other.solution.code, ...hidden, "123456789", "987654321", KEY])
      assert.ok(!squeezed(body).includes(squeezed(secret)), secret);
    assert.doesNotMatch(body, /"(solution|seed|hidden_\w+|spec|answer|why)\\?"/);
  }
});
