// The playground as a teacher uses it. Each test also fails on a script error, a breach of the content security
// policy, or a request to another host.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { replyTo, startBrowser } from "./browser.js";
import { startService } from "./service.js";

const MAZE = "#domain=maze&sketch=RepeatUntil{IfElse}&seed=1";
const KAREL = "#domain=karel&sketch=IfElse&seed=1";
const LISTS = "#domain=lists&sketch=Sum(Filter(?, x))&seed=1";
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true, deviceScaleFactor: 2 };

let service;
let browser;
before(async () => ([service, browser] = await Promise.all([startService(), startBrowser()])));
after(() => Promise.all([service.stop(), browser.close()]));

async function newPage(t, origin, options) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, reducedMotion: "reduce", ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => new URL(request.url()).origin === origin || faults.push(request.url()));
  page.on("console", (message) => /status of (401|422)/.test(message.text()) || faults.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

async function open(t, link, options) {
  const page = await newPage(t, service.url, options);
  return [page, await replyTo(page, "/synthesize", () => page.goto(`${service.url}/${link}`))];
}

/** Saves a screenshot, and checks that the page fits the screen and keeps axe's accessibility rules. */
async function review(page, name) {
  await page.screenshot({ path: `target/playground/${name}.png`, fullPage: true, caret: "initial" });
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ preload: false }));
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`)),
    [],
  );
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const choice = (page, name) => page.getByRole("radio", { name, exact: true });
const text = (page, selector) => page.locator(selector).innerText();

async function attempt(page, code) {
  await choice(page, "Try it yourself").check();
  await page.getByLabel("Your program").fill(code);
  return replyTo(page, "/run", () => button(page, "Run").click());
}

/** Where the things on a board are drawn, and the markers' counts. */
const drawn = (page, board, selector) =>
  page
    .locator("#boards svg")
    .nth(board)
    .locator(selector)
    .evaluateAll((things) =>
      things
        .map((thing) => {
          const { e, f } = new DOMMatrix(getComputedStyle(thing).transform);
          return `${Math.floor(f)},${Math.floor(e)} ${thing.textContent}`;
        })
        .sort(),
    );

test("a maze shows its proof and solution, and steps to the goal", async (t) => {
  const [page, reply] = await open(t, MAZE);
  assert.match(await text(page, "#proof"), /Proved/);
  assert.equal(await page.locator("#solution .block").count(), reply.solution.blocks);
  const start = await drawn(page, 0, ".avatar");
  const run = await service.post("/run", { task: reply.task, code: reply.solution });

  await button(page, "Step forward").click();
  assert.equal(await text(page, "#position"), `1 / ${run.grids[0].steps.length}`);
  const running = await page
    .locator("#solution .name")
    .evaluateAll((names) => names.findIndex((name) => name.matches(".running")));
  assert.equal(running, run.grids[0].steps[0].block);
  await button(page, "Step back").click();
  assert.deepEqual(await drawn(page, 0, ".avatar"), start);

  await button(page, "Play").click();
  await button(page, "Pause").waitFor();
  await button(page, "Play").waitFor();
  assert.deepEqual(await drawn(page, 0, ".avatar"), await drawn(page, 0, ".goal"));
  await review(page, "maze");
});

test("Karel ends as wanted on each of several grids", async (t) => {
  const [page, reply] = await open(t, KAREL, { colorScheme: "dark" });
  assert.equal(reply.task.grids.length, 2);
  for (const grid of ["Grid 1", "Grid 2"]) {
    await choice(page, grid).check();
    assert.notDeepEqual(await drawn(page, 0, ".avatar, .marker"), await drawn(page, 1, ".avatar, .marker"));
    await page.getByRole("slider").press("End");
    assert.deepEqual(await drawn(page, 0, ".avatar, .marker"), await drawn(page, 1, ".avatar, .marker"));
  }
  await review(page, "karel-dark");
});

test("a wrong attempt is explained, and leads to a simpler task and back", async (t) => {
  const [page, reply] = await open(t, MAZE);
  const crashing = "RepeatUntil(goal) {\n  move\n}";
  await attempt(page, crashing);
  assert.match(await text(page, "#verdict"), /walked into a wall/);
  await page.getByRole("slider").press("Home");
  await page.getByRole("slider").press("End");
  assert.equal(await text(page, "#editor .failed"), "move");
  await review(page, "attempt");

  const simpler = await replyTo(page, "/simplify", () => button(page, "Simpler task").click());
  assert.match(await text(page, "#facts"), new RegExp(`practises ${simpler.focus} `));
  await attempt(page, simpler.solution.code);
  assert.match(await text(page, "#verdict"), /Well done/);
  await review(page, "simpler");

  await button(page, "The original").click();
  assert.equal(await page.getByLabel("Your program").inputValue(), crashing);
  await attempt(page, reply.solution.code);
  await replyTo(page, "/simplify", () => button(page, "Simpler task").click());
  assert.match(await text(page, "#tutor-error"), /already solves/i);
});

test("a warm-up series leads up to the task", async (t) => {
  const [page] = await open(t, MAZE);
  const { results } = await replyTo(page, "/progression", () => button(page, "Warm-up series").click());
  assert.equal(await page.locator("#ladder button").count(), results.length + 1);
  assert.equal(await page.locator("#solution .block").count(), results[0].solution.blocks);
});

test("a list task grades an attempt on the hidden examples too", async (t) => {
  const [page, reply] = await open(t, LISTS);
  assert.ok((await text(page, "#solution")).includes(reply.solution.python.trim()));
  await attempt(page, reply.solution.code);
  assert.equal(await page.locator("td.right").count(), reply.task.examples.length + reply.hidden_examples.length);
  await attempt(page, "Sum(x)");
  assert.ok((await page.locator("td.wrong").count()) > 0);
  await review(page, "lists");
  const simpler = await replyTo(page, "/simplify", () => button(page, "Simpler task").click());
  assert.match(await text(page, "#facts"), new RegExp(`weight ${simpler.solution.weight} `));
});

test("every concept makes a proved task", async (t) => {
  const [page] = await open(t, "");
  for (const domain of ["Karel", "Lists", "Maze"]) {
    await replyTo(page, "/synthesize", () => choice(page, domain).check());
    const sketches = await page.locator("#concepts input").evaluateAll((inputs) => inputs.map((input) => input.value));
    assert.ok(sketches.length > 5);
    for (const sketch of sketches) {
      const reply = await service.post("/synthesize", { domain, sketch, seed: 1, deadline_ms: 30_000 });
      assert.equal(reply.proof.status, "proved", sketch);
    }
  }
});

test("a download is the export, and a refusal is shown", async (t) => {
  const [page, { task, solution }] = await open(t, MAZE);
  await page.getByLabel("Format").selectOption("code-org");
  await page.getByLabel("Include the solution").check();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByLabel("Download task.level").click()]);
  const { files } = await service.post("/export", { task, code: solution, format: "code-org" });
  assert.equal(await readFile(await download.path(), "utf8"), files[0].content);

  await replyTo(page, "/synthesize", () => choice(page, "Repeat").check());
  await replyTo(page, "/export", () => page.getByLabel("Format").selectOption("blockly-games"));
  assert.match(await text(page, "#export-error"), /Blockly Games has no Repeat block/);
  assert.equal(await page.locator("#downloads a").count(), 0);
});

test("the address brings the same task back, and users' text stays text", async (t) => {
  const [page, reply] = await open(t, "");
  assert.deepEqual((await replyTo(page, "/synthesize", () => page.reload())).task, reply.task);
  const markup = "<img src=x onerror=alert(1)>";
  await attempt(page, markup);
  assert.match(await text(page, "#attempt-error"), /Line 1, column 1: expected a block, found </);
  await replyTo(page, "/synthesize", () => page.goto(`${service.url}/#domain=maze&sketch=${markup}`));
  assert.match(await text(page, "#chooser-error"), /found </);
  assert.equal(await page.locator("main img").count(), 0);
});

test("the keyboard alone makes, tries and downloads a task", async (t) => {
  const [page] = await open(t, MAZE);
  const { keyboard } = page;
  async function tabTo(selector) {
    for (let presses = 0; presses < 40; presses++) {
      await keyboard.press("Tab");
      if (await page.locator(`${selector}:focus`).count()) return;
    }
    assert.fail(`Tab never reaches ${selector}`);
  }
  await tabTo("[name=domain]");
  assert.equal((await replyTo(page, "/synthesize", () => keyboard.press("ArrowRight"))).task.domain, "karel");
  await tabTo("[name=sketch]");
  await keyboard.type("Repeat");
  const reply = await replyTo(page, "/synthesize", () => keyboard.press("Enter"));
  assert.match(reply.solution.code, /Repeat\(/);
  await tabTo("#timeline");
  await keyboard.press("ArrowRight");
  assert.match(await text(page, "#position"), /^1 \//);
  await tabTo("[name=view]");
  await keyboard.press("ArrowRight");
  await tabTo("#attempt");
  await keyboard.type(reply.solution.code);
  assert.equal((await replyTo(page, "/run", () => keyboard.press("Control+Enter"))).solved, true);
  await tabTo("#downloads a");
  const [download] = await Promise.all([page.waitForEvent("download"), keyboard.press("Enter")]);
  assert.equal(download.suggestedFilename(), "task.svg");
});

test("a phone fits each domain, and taps build a program", async (t) => {
  await review((await open(t, KAREL, PHONE))[0], "phone-karel");
  await review((await open(t, LISTS, PHONE))[0], "phone-lists");
  const [page] = await open(t, MAZE, PHONE);
  await choice(page, "Try it yourself").tap();
  for (const block of ["RepeatUntil", "turnLeft", "move"]) await button(page, block).tap();
  assert.equal(await page.getByLabel("Your program").inputValue(), "RepeatUntil(goal) {\n  turnLeft\n  move\n}");
  await replyTo(page, "/run", () => button(page, "Run").tap());
  const board = await page.locator("#boards").boundingBox();
  assert.ok(board.y >= 0 && board.y + board.height <= PHONE.viewport.height, "the run is out of sight");
  await review(page, "phone-maze");
});

test("a service with keys asks for one, and again after a wrong one", async (t) => {
  const key = "a-key-for-this-test-only";
  const locked = await startService({ TASKSMITH_API_KEYS: key });
  t.after(locked.stop);
  const page = await newPage(t, locked.url);
  const policy = (await page.goto(`${locked.url}/${MAZE}`)).headers()["content-security-policy"];
  assert.ok(policy.startsWith("default-src 'none'") && !policy.includes("unsafe"), policy);
  const field = page.getByLabel("API key", { exact: true });
  await field.fill("wrong");
  await field.press("Enter");
  await page.getByText("That key was not accepted.").waitFor();
  await review(page, "key");
  await field.fill(key);
  await replyTo(page, "/synthesize", () => field.press("Enter"));
  assert.match(await text(page, "#proof"), /Proved/);
  assert.equal((await replyTo(page, "/synthesize", () => page.reload())).proof.status, "proved");
  assert.ok(!page.url().includes(key));
});
