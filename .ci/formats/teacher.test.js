// The teacher's view.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { add } from "./blocks.js";
import * as browsing from "./browser.js";
import { startService } from "./service.js";

const { PHONE, assertInSight, button, choice, confirm, nextTab, program, replyTo, review, runText, settled } = browsing;
const { text, verdict } = browsing;

const MAZE = "#domain=maze&sketch=RepeatUntil{IfElse}&seed=1";
const KAREL = "#domain=karel&sketch=While{If}&seed=1";
const LISTS = "#domain=lists&sketch=Sum(Filter(?, x))&seed=1";

let service;
let browser;
before(async () => ([service, browser] = await Promise.all([startService(), browsing.startBrowser()])));
after(() => Promise.all([service.stop(), browser.close()]));

async function open(t, link, options) {
  const page = await browsing.newPage(t, browser, [service.url], options);
  return [page, await replyTo(page, "/synthesize", () => page.goto(`${service.url}/${link}`))];
}

const made = (page, act) => replyTo(page, "/synthesize", act);
const select = (page, label, option) => page.getByRole("combobox", { name: label }).selectOption(option);
const showSolution = (page) => replyTo(page, "/run", () => choice(page, "Solution").check());
const taskAt = (address) =>
  JSON.parse(Buffer.from(new URLSearchParams(new URL(address).hash.slice(1)).get("task"), "base64url"));

/** Presses a button that makes a link, and gives the link. */
async function share(page, name = "Link for students") {
  await replyTo(page, "/link", () => button(page, name).click());
  const link = await page.getByLabel("Copy this link").inputValue();
  await button(page, "Close").click();
  return link;
}

/** What a link gives a student. */
async function opened(link) {
  const address = new URLSearchParams(new URL(link).hash.slice(1));
  const headers = { Authorization: `Grant ${address.get("grant")}` };
  const body = JSON.stringify({ link: address.get("link"), student: "a" });
  return (await fetch(`${service.url}/link/open`, { method: "POST", headers, body })).json();
}

const linkedTask = async (page) => (await opened(await share(page))).items[0].task;

/** Where the things on a board are drawn, and their counts. */
const drawn = (page, board, selector) =>
  page
    .locator("#boards .board")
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

test("a maze shows the four claims, and on request its solution, which steps to the goal", async (t) => {
  const [page, reply] = await open(t, MAZE);
  assert.match(await text(page, "#proof"), /Proved[^]*another shape is not ruled out/);
  assert.equal(await page.locator("#proof li").count(), 4);
  await review(page, "teacher-maze");
  const run = await showSolution(page);
  assert.equal(await page.locator("#solution .block").count(), reply.solution.blocks);
  const start = await drawn(page, 0, ".avatar");
  await button(page, "Step forward").click();
  const running = await page
    .locator("#solution .name")
    .evaluateAll((names) => names.findIndex((name) => name.matches(".running")));
  assert.equal(running, run.grids[0].steps[0].block);
  await button(page, "Step back").click();
  assert.deepEqual(await drawn(page, 0, ".avatar"), start);
  await page.getByRole("slider").press("End");
  assert.deepEqual(await drawn(page, 0, ".avatar"), await drawn(page, 0, ".goal"));
  await review(page, "teacher-solution");

  await choice(page, "Try it yourself").check();
  await page.waitForFunction(() => {
    const [start, toolbox] = [".blocklyBlock.start", ".blocklyFlyout"].map((part) =>
      document.querySelector(part).getBoundingClientRect(),
    );
    return toolbox.width > 0 && start.left > toolbox.right;
  });
});

test("Karel's markers end as wanted on each grid", async (t) => {
  const [page, { task }] = await open(t, KAREL, { colorScheme: "dark" });
  assert.equal(await text(page, "#task-title"), task.statement);
  await showSolution(page);
  for (const index of task.grids.keys()) {
    await page.locator(`[name=grid][value="${index}"]`).check();
    await page.getByRole("slider").press("End");
    assert.deepEqual(await drawn(page, 0, ".thing"), await drawn(page, 1, ".thing"));
  }
  await review(page, "teacher-karel-dark");
});

test("a shared address opens the task alone, and so does the students' link", async (t) => {
  const [page, { task }] = await open(t, MAZE);
  await showSolution(page);
  assert.deepEqual(taskAt(page.url()), task);
  const other = await browsing.newPage(t, browser, [service.url]);
  for (const address of [page.url(), `${service.url}/${MAZE}`]) {
    await other.goto("about:blank");
    await replyTo(other, "/export", () => other.goto(address));
    assert.ok(await button(other, "Run").isVisible());
    assert.equal(await other.locator("#solution *, .blocklySvg .blocklyBlock:not(.start)").count(), 0);
  }
  const link = await share(page);
  assert.deepEqual((await opened(link)).items[0].task, task);
  await other.goto(link);
  await button(other, "Hint").waitFor();
  assert.doesNotMatch(await text(other, "body"), /Solution|Proved|Files/);
});

test("a reload, a concept, Back and a simpler task keep the attempts and the steps", async (t) => {
  const [page] = await open(t, MAZE);
  await add(page, "move", "start");
  const { results } = await replyTo(page, "/progression", () => button(page, "Warm-up series").click());
  const step = async (name) => {
    await page.getByRole("link", { name }).click();
    await page.locator(`[aria-current]:text("${name}")`).waitFor();
    await settled(page);
  };
  await step(`Step ${results.length}`);
  const address = page.url();
  assert.equal(await text(page, "#task-title"), results.at(-1).task.statement);
  await runText(page, "turnLeft");
  const simpler = await replyTo(page, "/simplify", () => button(page, "Simpler task").click());
  const steps = new Set([...results, simpler].map(({ task }) => JSON.stringify(task))).size + 1;
  assert.equal(await page.locator("#ladder a").count(), steps);

  await made(page, () => choice(page, "Loops").check());
  await replyTo(page, "/export", () => page.goBack());
  await replyTo(page, "/export", () => page.goBack());
  await replyTo(page, "/export", () => page.reload());
  assert.deepEqual([page.url(), await page.locator("#ladder a").count()], [address, steps]);
  assert.equal(await program(page), "turnLeft");
  await step("Main task");
  assert.equal(await program(page), "move");
  assert.equal(await page.getByLabel("Sketch").inputValue(), "RepeatUntil{IfElse}");
});

test("a list task keeps its hidden examples with the solution, and grades on them", async (t) => {
  const [page, { task, solution, hidden_examples: hidden }] = await open(t, LISTS);
  const rows = () => page.locator("tbody tr").count();
  await runText(page, "Sum(x)", "Operations");
  assert.match(await text(page, "#attempt-help"), /Filter/);
  assert.equal(await rows(), task.examples.length);
  await page.locator("#attempt").fill(solution.code);
  const [request] = await Promise.all([
    page.waitForRequest((request) => request.postData()?.includes(JSON.stringify(hidden))),
    button(page, "Run").click(),
  ]);
  assert.match(request.url(), /run$/);
  await page.locator("#verdict.right:not(:empty)").waitFor();
  await choice(page, "Solution").check();
  assert.ok((await text(page, "#solution")).includes(solution.python.trim()));
  assert.equal(await rows(), task.examples.length + hidden.length);
  await review(page, "teacher-lists");
  await choice(page, "Try it yourself").check();
  assert.equal(await rows(), task.examples.length);
});

test("every world offers the concepts that the catalog lists for it, and each makes a task", async (t) => {
  const [page] = await open(t, "");
  const { concepts } = await (await fetch(`${service.url}/catalog`)).json();
  const values = (selector) => page.locator(selector).evaluateAll((all) => all.map(({ value }) => value));
  for (const domain of await values("[name=domain] option")) {
    assert.equal((await made(page, () => select(page, "World", domain))).task?.domain, domain);
    assert.match(await text(page, "#proof"), /Proved/, domain);
    const listed = concepts.filter(({ domains }) => domains.includes(domain)).map(({ name }) => name);
    assert.deepEqual(await values("[name=concept]:enabled"), listed);
  }
  for (const sketch of await values("[name=kind]:enabled:not(select)"))
    await service.post("/synthesize", { domain: "lists", sketch, seed: 1, deadline_ms: 30_000 });

  await made(page, () => select(page, "World", "bee"));
  const replies = [await made(page, () => choice(page, "If").check())];
  while (replies.length < 4) replies.push(await made(page, () => button(page, "New task").click()));
  assert.ok(replies.every(({ concept }) => concept === "if"));
  assert.equal(new Set(replies.map(({ idea }) => idea)).size, 4);
});

test("the scene, the chore, the level and the language reach the task", async (t) => {
  const [page] = await open(t, KAREL);
  const { scene } = await made(page, () => select(page, "Or a scene", { index: 2 }));
  assert.equal(scene, await page.locator("[name=scene]").inputValue());
  const { chore } = await made(page, () => select(page, "and a chore", { index: 1 }));
  assert.equal(chore, await page.locator("[name=chore]").inputValue());
  const asked = page.waitForRequest(/synthesize$/);
  const hard = await made(page, () => choice(page, "Hard").check());
  const { seed, ...request } = (await asked).postDataJSON();
  assert.deepEqual(request, { domain: "karel", scene, chore, level: "hard" });
  const { task } = await made(page, () => select(page, "Language", "es"));
  assert.deepEqual(task.grids, hard.task.grids);
  assert.notEqual(task.statement, hard.task.statement);
  assert.ok(await button(page, "Ejecutar").isVisible());
});

test("each kind of quiz is shown with its answer folded away", async (t) => {
  const [page] = await open(t, KAREL);
  for (const kind of ["debug", "fill", "order", "predict"]) {
    const { question } = await replyTo(page, "/quiz", () =>
      kind === "debug" ? choice(page, "Quiz").check() : select(page, "Kind of quiz", kind),
    );
    assert.equal(await page.locator("#question > .choices li").count(), question.choices?.length ?? 0);
    assert.equal(await page.locator("#question details li:visible").count(), 0);
    await page.getByText("The answer").click();
    await review(page, `teacher-quiz-${kind}`);
  }
  assert.equal((await opened(await share(page))).items[0].kind, "predict");
});

test("quizzes about any part of a program are drawn with all their blocks, in words", async (t) => {
  const [page] = await open(t, MAZE);
  const gaps = new Set();
  for (const [domain, sketch] of [
    ["karel", "While{IfElse}"],
    ["maze", "Repeat{Repeat}"],
    ["maze", "Define"],
  ]) {
    const { task, solution } = await service.post("/synthesize", { domain, sketch, seed: 1, deadline_ms: 30_000 });
    for (const [seed, kind] of ["order", ...Array(8).fill("fill")].entries()) {
      const { question } = await service.post("/quiz", { task, solution, kind, seed });
      const { blocks, words } = await page.evaluate(async (question) => {
        const parts = (await import("/playground/teacher/quiz.js")).questionParts(question);
        return {
          blocks: parts[0].querySelectorAll(".block").length,
          words: parts.map((part) => part.textContent).join(),
        };
      }, question);
      if (kind === "order") assert.equal(blocks, solution.blocks);
      else gaps.add(question.code.includes("___ {"));
      assert.doesNotMatch(words, /turnLeft|turnRight|Marker|\(/);
    }
  }
  assert.equal(gaps.size, 2, "both a head and some actions were asked about");
});

test("an imported level gets its verdict, and more like it", async (t) => {
  const [page] = await open(t, KAREL);
  const upload = async (task, code) => {
    const { files } = await service.post("/export", { task, code, format: "code-org" });
    const chosen = files.map(({ name, content }) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) }));
    return replyTo(page, "/check", () => page.getByLabel("Its files").setInputFiles(chosen));
  };
  const task = {
    domain: "maze",
    grids: [{ start: ["> . . . . . *"] }],
    allowed_blocks: ["move", "Repeat"],
    max_blocks: 3,
  };
  const { proof } = await upload(task, "Repeat(2) { Repeat(3) { move } }");
  assert.match(await text(page, "#proof"), /Refuted/);
  assert.equal(await text(page, "#proof pre"), proof.rival);
  await review(page, "teacher-refuted");
  await upload({ ...task, max_blocks: 2 });
  assert.match(await text(page, "#proof"), /Proved[^]*came with no solution/);
  assert.match((await made(page, () => button(page, "More like this").click())).solution.code, /Repeat/);

  await replyTo(page, "/import", () =>
    page.getByLabel("Its files").setInputFiles({ name: "a.level", mimeType: "text/plain", buffer: Buffer.from("?") }),
  );
  assert.match(await text(page, "#import-error"), /a\.level/i);
});

test("an imported level that is refuted can take the limits under which it is proved", async (t) => {
  const [page] = await open(t, KAREL);
  const task = {
    domain: "maze",
    grids: [{ start: ["> . . . . . *"] }],
    allowed_blocks: ["move", "Repeat"],
    max_blocks: 6,
  };
  const { files } = await service.post("/export", { task, code: "Repeat(6) { move }", format: "code-org" });
  const chosen = files.map(({ name, content }) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) }));
  const { suggested } = await replyTo(page, "/check", () => page.getByLabel("Its files").setInputFiles(chosen));
  assert.match(await text(page, "#proof"), /Refuted[^]*With tighter limits it is proved/);
  assert.ok(suggested.task.max_blocks < 6);
  assert.match(await text(page, "#suggestion"), new RegExp(`At most ${suggested.task.max_blocks} blocks`));
  await review(page, "teacher-suggested");

  await replyTo(page, "/export", () => button(page, "Use these limits").click());
  assert.equal(await text(page, "#proof-title"), "✓ Proved");
  assert.equal(await page.locator("#suggestion").count(), 0);
  assert.deepEqual(taskAt(page.url()), suggested.task);
  assert.deepEqual(await linkedTask(page), suggested.task);
  await page.goBack();
  await button(page, "Use these limits").waitFor();
});

test("a task's limits pass from the address to a link and to the worksheet", async (t) => {
  const task = {
    domain: "karel",
    grids: [{ start: ["> 1 . 1"], end: [". . . >"] }],
    allowed_blocks: ["move", "pickMarker", "While", "If", "IfElse"],
    allowed_conditions: ["pathAhead", "markerPresent"],
    max_blocks: 4,
    block_conditions: { While: ["pathAhead"] },
    empty_bodies: false,
  };
  const rules = /while … can test only path ahead\. Do not leave the inside of a block empty\./;
  const page = await browsing.newPage(t, browser, [service.url]);
  const address = `${service.url}/#task=${Buffer.from(JSON.stringify(task)).toString("base64url")}`;
  await replyTo(page, "/check", () => page.goto(address));
  assert.match(await text(page, "#rules"), rules);
  assert.deepEqual(taskAt(page.url()), task);
  assert.deepEqual(await linkedTask(page), task);
  await page.locator("#keep").click();
  await page.getByRole("link", { name: "Print" }).click();
  await page.locator("#print:enabled").waitFor();
  assert.match(await text(page, ".sheet"), rules);
  await review(page, "worksheet-limits");
});

test("only formats that hold the task are offered, and files with the solution have other names", async (t) => {
  const [page, { task, solution }] = await open(t, "#domain=maze&sketch=Repeat&seed=1");
  await replyTo(page, "/export", () => page.getByText("Files for other platforms").click());
  const formats = await page.locator("#export option").evaluateAll((all) => all.map(({ value }) => value));
  assert.ok(formats.includes("code-org") && !formats.includes("blockly-games"));
  const files = async () => {
    await settled(page);
    const found = new Map();
    for (const link of await page.locator("#downloads a").all()) {
      const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
      found.set(download.suggestedFilename(), await readFile(await download.path(), "utf8"));
    }
    return found;
  };
  for (const format of ["code-org", "json"]) {
    await select(page, "Format", format);
    await page.getByLabel("Include the solution").uncheck();
    const [[plainName]] = await files();
    await page.getByLabel("Include the solution").check();
    const [[name, content]] = await files();
    assert.notEqual(name, plainName);
    if (format === "json") assert.deepEqual(JSON.parse(content).solution, solution);
    else assert.equal(content, (await service.post("/export", { task, code: solution, format })).files[0].content);
  }
});

test("a form error is in sight and names the page's own field", async (t) => {
  const [page] = await open(t, "");
  const error = async () => {
    await button(page, "New task").click();
    await settled(page);
    await assertInSight(page, "#chooser-error");
    return text(page, "#chooser-error:not(:empty)");
  };
  await page.getByText("More options").click();
  await page.getByLabel("Grid side").fill("40");
  await page.getByText("More options").click();
  assert.match(await error(), /Grid side.* 3 to 32/);
  assert.equal(await page.locator("[name=side]:focus").count(), 1);
  await review(page, "teacher-error");

  await page.getByLabel("Grid side").fill("");
  await page.getByLabel("Most blocks").fill("1");
  assert.match(await error(), /^[^_]*Most blocks[^_]*$/);
  await page.getByLabel("Most blocks").fill("");
  await page.getByLabel("Sketch").fill("Repeat(2) { move }");
  assert.doesNotMatch(await error(), /_/);
  await page.getByLabel("Sketch").fill("<img src=x onerror=alert(1)>");
  assert.match(await error(), /found </);
  assert.equal(await page.locator("main img").count(), 0);
});

test("on a phone, picking a concept brings the task into sight", async (t) => {
  const [page] = await open(t, KAREL, PHONE);
  await review(page, "teacher-phone");
  await made(page, () => choice(page, "While").tap());
  await assertInSight(page, "#task-title");
  await assertInSight(page, "#boards .board");
  await runText(page, "move");
  assert.doesNotMatch(await verdict(page), /Well done/);
});

test("a service with keys asks for one, and again after a wrong one", async (t) => {
  const key = "a-key-for-this-test-only";
  const locked = await startService({ TASKSMITH_API_KEYS: key });
  t.after(locked.stop);
  const page = await browsing.newPage(t, browser, [locked.url]);
  const policy = (await page.goto(`${locked.url}/${MAZE}`)).headers()["content-security-policy"];
  assert.ok(policy.includes("default-src 'none'") && !policy.includes("unsafe"), policy);
  const field = page.getByLabel("API key", { exact: true });
  await field.fill("wrong");
  await field.press("Enter");
  await page.getByText("That key was not accepted.").waitFor();
  await review(page, "teacher-key");
  await field.fill(key);
  await made(page, () => field.press("Enter"));
  await replyTo(page, "/export", () => page.reload());
  await replyTo(page, "/link", () => button(page, "Link for students").click());
  assert.match(await text(page, "#shared"), /works until/);
  assert.ok(![page.url(), await page.getByLabel("Copy this link").inputValue()].join().includes(key));
});

test("an address opens on another computer with the same solution, hidden grids and proof", async (t) => {
  for (const link of ["#domain=farmer&sketch=While;While&seed=1", LISTS]) {
    const [page, { solution, hidden_grids, hidden_examples }] = await open(t, link);
    const other = await browsing.newPage(t, browser, [service.url]);
    await other.goto(page.url());
    await button(other, "Run").waitFor();
    assert.equal(await text(other, "#proof"), await text(page, "#proof"));
    const [asked] = await Promise.all([other.waitForRequest(/link$/), share(other)]);
    const sent = asked.postDataJSON();
    assert.deepEqual(
      [sent.solution, sent.hidden_grids, sent.hidden_examples],
      [solution, hidden_grids, hidden_examples],
    );
  }
});

test("an earlier release's address of a list task shows a solution, and prints", async (t) => {
  const { task } = await service.post("/synthesize", { domain: "lists", sketch: "Sum(Filter(?, x))", seed: 1 });
  const page = await browsing.newPage(t, browser, [service.url]);
  await page.goto(`${service.url}/#task=${Buffer.from(JSON.stringify(task)).toString("base64url")}&language=en`);
  await choice(page, "Solution").check();
  assert.match(await text(page, "#solution"), /\(.*x\)/);
  await page.locator("#keep").click();
  await page.getByRole("link", { name: "Print" }).click();
  await choice(page, "Answers").check();
  await page.locator(".key pre").first().waitFor();
});

test("another language translates a whole series, and a second series takes the place of the first", async (t) => {
  const [page] = await open(t, KAREL);
  const series = () => replyTo(page, "/progression", () => button(page, "Warm-up series").click());
  const statements = async () => {
    const all = [];
    for (let index = (await page.locator("#ladder a").count()) - 1; index >= 0; index--) {
      await replyTo(page, "/export", () => page.locator("#ladder a").nth(index).click());
      all.unshift(await text(page, "#task-title"));
    }
    return all;
  };
  await series();
  const { results } = await series();
  const english = await statements();
  assert.deepEqual(
    english.slice(0, -1),
    results.map(({ task }) => task.statement),
  );
  await runText(page, "turnLeft");
  await replyTo(page, "/export", () => select(page, "Language", "es"));
  assert.equal(await text(page, "#ladder [aria-current]"), "Paso 1");
  assert.equal(await page.locator("#attempt").inputValue(), "turnLeft");
  const spanish = await statements();
  assert.equal(spanish.length, english.length);
  for (const statement of spanish) assert.doesNotMatch(statement, /\b(the|and)\b/);
});

test("a quiz stays as it is until another is asked for", async (t) => {
  const [page] = await open(t, KAREL);
  const { seed } = await replyTo(page, "/quiz", () => choice(page, "Quiz").check());
  const question = await text(page, "#question");
  const asked = [];
  page.on("request", (request) => request.url().endsWith("/quiz") && asked.push(request.postDataJSON().seed));
  await showSolution(page);
  await choice(page, "Quiz").check();
  await page.reload();
  await choice(page, "Quiz").check();
  await page.locator("#question p").first().waitFor();
  assert.deepEqual([await text(page, "#question"), asked], [question, []]);
  await replyTo(page, "/quiz", () => button(page, "Another").click());
  assert.ok(asked.length === 1 && asked[0] !== seed);
});

test("the form shows the world, concept and level of the open task", async (t) => {
  const [page] = await open(t, "#domain=bee&concept=loop&level=easy&seed=1");
  const form = () =>
    page
      .locator("#chooser")
      .evaluate(({ elements }) => ["domain", "concept", "level"].map((name) => elements[name].value));
  await made(page, () => button(page, "Harder").click());
  assert.deepEqual(await form(), ["bee", "loop", "hard"]);
  await made(page, () => select(page, "World", "maze"));
  await made(page, () => choice(page, "While").check());
  await replyTo(page, "/export", () => page.goBack());
  await replyTo(page, "/export", () => page.goBack());
  assert.deepEqual(await form(), ["bee", "loop", "hard"]);
});

test("Karel's many files come as one zip file", async (t) => {
  const [page, { task, solution, hidden_grids }] = await open(t, KAREL);
  await replyTo(page, "/export", () => page.getByText("Files for other platforms").click());
  await replyTo(page, "/export", () => select(page, "Format", "stanford-karel"));
  await replyTo(page, "/export", () => page.getByLabel("Include the solution").check());
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#downloads a").click()]);
  assert.equal(download.suggestedFilename(), "stanford-karel-solution.zip");
  const unzip =
    "import json, sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); print(json.dumps({n: z.read(n).decode() for n in z.namelist()}))";
  const unzipped = JSON.parse(execFileSync("python3", ["-c", unzip, await download.path()]));
  const { files } = await service.post("/export", { task, code: solution, hidden_grids, format: "stanford-karel" });
  assert.deepEqual(unzipped, Object.fromEntries(files.map(({ name, content }) => [name, content])));
});

const lessonOf = async (page) => (await page.locator(".opener").allInnerTexts()).map((card) => card.slice(3));

test("a teacher builds a lesson, reorders it, finds it in another tab, saves it and loads it", async (t) => {
  let [page] = await open(t, KAREL);
  const tasks = [];
  for (const world of ["maze", "bee", "lists"]) {
    tasks.push((await made(page, () => select(page, "World", world))).task);
    await button(page, "Add to lesson").click();
  }
  await page.getByLabel("Title", { exact: true }).fill("<i>Monday</i>");
  const [first, second, third] = await lessonOf(page);
  await button(page, "Move 3 earlier").click();
  await page.keyboard.press("Enter");
  assert.deepEqual(await lessonOf(page), [third, first, second]);
  await button(page, "Remove 2").click();

  page = await nextTab(page);
  await made(page, () => page.goto(service.url));
  assert.deepEqual(await lessonOf(page), [third, second]);
  const { items } = await opened(await share(page, "Link to the lesson"));
  assert.deepEqual(
    items.map(({ task }) => task),
    [tasks[2], tasks[1]],
  );
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save to a file").click()]);
  const saved = await readFile(await download.path(), "utf8");

  await made(page, () => confirm(page, "Clear this computer"));
  assert.deepEqual(await lessonOf(page), []);
  const load = (content) =>
    page
      .locator("#lesson [type=file]")
      .setInputFiles({ name: "a.json", mimeType: "text/plain", buffer: Buffer.from(content) });
  for (const [content, error] of [
    ["{", /not a lesson/],
    ['{"items": [{"kind": "write"}]}', /item 1 is damaged/],
  ]) {
    await load(content);
    await page.getByText(error).waitFor();
  }
  await load(`\ufeff${JSON.stringify(JSON.parse(saved), null, 2).replaceAll("\n", "\r\n")}`);
  await replyTo(page, "/export", () => page.locator(".opener").nth(1).click());
  await page.getByText("✓ Number 2 of the lesson").waitFor();
  assert.deepEqual(
    [await lessonOf(page), await page.getByLabel("Title", { exact: true }).inputValue()],
    [[third, second], "<i>Monday</i>"],
  );
  assert.deepEqual(taskAt(page.url()), tasks[1]);
});

test("a made lesson leaves the last one kept, and its link and that of practice scan as QR codes", async (t) => {
  const [page] = await open(t, "#domain=karel&concept=while&seed=1");
  await button(page, "Add to lesson").click();
  await replyTo(page, "/lesson", () => button(page, "New lesson").click());
  assert.equal((await lessonOf(page)).length, 10);
  await review(page, "teacher-lesson");
  const scanned = async () => {
    const link = await page.getByLabel("Copy this link").inputValue();
    const input = await page.locator("#qr").screenshot({ caret: "initial" });
    assert.equal(
      execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", "-"], { input, encoding: "utf8" }).trim(),
      link,
    );
    assert.ok(link.length < 300);
    return opened(link);
  };
  await replyTo(page, "/link", () => button(page, "Link to the lesson").click());
  await replyTo(page, "/link", () => choice(page, "New tasks for each student").check());
  await replyTo(page, "/link", () => select(page, "Hints", "None"));
  const { kind, hints, concept } = await scanned();
  assert.deepEqual([kind, hints, concept], ["lesson", 0, "while"]);
  await review(page, "teacher-qr");
  await button(page, "Close").click();
  await replyTo(page, "/link", () => button(page, "Practice link").click());
  assert.equal((await scanned()).kind, "practice");
  await button(page, "Close").click();
  await select(page, "Kept in this browser", "Untitled lesson");
  assert.equal((await lessonOf(page)).length, 1);
});

test("a quiz on a task that is in the lesson already moves to a task with another answer", async (t) => {
  const [page, first] = await open(t, KAREL);
  await button(page, "Add to lesson").click();
  await replyTo(page, "/quiz", () => choice(page, "Quiz").check());
  const second = await made(page, () => button(page, "Add quiz to lesson").click());
  assert.match(await text(page, "#class-status"), /give the other away/);
  assert.ok(second.concept === first.concept && second.idea !== first.idea);
  const { items } = await opened(await share(page, "Link to the lesson"));
  assert.deepEqual(
    items.map(({ task }) => task.grids),
    [first.task.grids, second.task.grids],
  );
});

test("a project becomes a lesson, whose later steps have the earlier ones as given functions", async (t) => {
  const [page] = await open(t, KAREL);
  const { steps } = await replyTo(page, "/project", () => select(page, "Lesson from a project", "hurdles"));
  assert.equal((await lessonOf(page)).length, steps.length);
  await replyTo(page, "/export", () => page.locator(".opener").last().click());
  assert.equal(await page.locator("#given .given").count(), steps.length - 1);
  await showSolution(page);
  assert.match(await text(page, "#solution > :first-child"), new RegExp(`do\\s+${steps.at(-2).defines}`));
  await review(page, "teacher-project");
  await page.getByRole("link", { name: "Print" }).click();
  await page.locator("#print:enabled").waitFor();
  assert.equal(await page.locator("article").last().locator(".given").count(), steps.length - 1);
  await review(page, "worksheet-project");
});

test("a turtle task is solved, shared and printed with its numbers", async (t) => {
  const [page, { task }] = await open(t, "#domain=turtle&concept=nested_loop&seed=1");
  await showSolution(page);
  await page.getByRole("slider").press("End");
  assert.equal(await page.locator("#boards :is(.stray, .missing)").count(), 0);
  await review(page, "teacher-turtle");
  assert.deepEqual(await linkedTask(page), task);
  await replyTo(page, "/lesson", () => button(page, "New lesson").click());
  await review(page, "teacher-turtle-lesson");
  await page.getByRole("link", { name: "Print" }).click();
  await page.locator("#print:enabled").waitFor();
  await page.getByLabel("Variants").fill("2");
  await replyTo(page, "/batch", () => page.getByLabel("Variants").blur());
  assert.equal(await page.locator("article .figure").count(), 20);
  assert.match(await text(page, "#sheets"), /Lengths:\s*\d+[^]*Angles:\s*\d+/);
  await review(page, "worksheet-turtle");
});
