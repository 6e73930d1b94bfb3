// The student's view, on a service with a key.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { add, drop, offered, pick, placed, remove } from "./blocks.js";
import * as browsing from "./browser.js";
import { startService } from "./service.js";

const { DESKTOP, PHONE, SMALL_PHONE, assertInSight, button, choice, confirm, nextTab, program, replyTo } = browsing;
const { review, runText, settled, text, verdict } = browsing;

const KEY = "a-key-for-this-test-only";
const MAZE = {
  domain: "maze",
  grids: [{ start: ["* . . .", "# # # .", "# # # .", "> . . ."] }],
  allowed_blocks: ["move", "turnLeft", "turnRight", "RepeatUntil", "IfElse"],
  allowed_conditions: ["pathAhead", "pathLeft", "pathRight"],
  max_blocks: 4,
};
const MAZE_SOLUTION = "RepeatUntil(goal) { If(pathAhead) { move } Else { turnLeft } }";
const KAREL = {
  domain: "karel",
  statement: "Walk to the wall, and pick up every marker on the way.",
  grids: [
    { start: ["> 1 . 1 1"], end: [". . . . >"] },
    { start: ["> . 1"], end: [". . >"] },
  ],
  allowed_blocks: ["move", "pickMarker", "Repeat", "While", "If"],
  allowed_conditions: ["pathAhead", "markerPresent", "no-markerPresent"],
  max_blocks: 4,
  max_repeat: 10,
  block_limits: { While: 1 },
};
const KAREL_SOLUTION = "While(pathAhead) { move If(markerPresent) { pickMarker } }";

let service;
let browser;
/** A school's site, which frames the address in its query. */
const school = createServer((request, response) => {
  response.setHeader("Content-Type", "text/html");
  response.end(`<iframe width="1200" height="600"></iframe><script>
    document.querySelector("iframe").src = decodeURIComponent(location.search.slice(1));
    heard = []; onmessage = ({ data }) => heard.push(data)</script>`);
});
const schoolAt = (host) => `http://${host}:${school.address().port}`;

before(async () => {
  await once(school.listen(0, "127.0.0.1"), "listening");
  const settings = { TASKSMITH_API_KEYS: KEY, TASKSMITH_FRAME_ORIGINS: schoolAt("127.0.0.1") };
  [service, browser] = await Promise.all([startService(settings), browsing.startBrowser()]);
});
after(() => Promise.all([service.stop(), browser.close(), school.close()]));

const newPage = (t, options) =>
  browsing.newPage(t, browser, [service.url, schoolAt("127.0.0.1"), schoolAt("localhost")], options);
const linkTo = async (task, language) => service.url + (await service.post("/link", { task, language, hints: 3 })).link;

async function visit(page, link) {
  await page.goto(link);
  await page.locator("#run").waitFor();
  await settled(page);
  return page;
}
const open = async (t, task, options, language) => visit(await newPage(t, options), await linkTo(task, language));
const hint = async (page) => (await page.locator("#hint").click(), settled(page));

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`on a ${name}, a student drags a wrong program, takes hints and solves the task`, async (t) => {
    const page = await open(t, MAZE, device);
    await review(page, `student-${name}-start`);
    await add(page, "RepeatUntil", "start");
    await add(page, "IfElse", "RepeatUntil", "body");
    await add(page, "move", "IfElse", "body");
    await add(page, "turnRight", "IfElse", "else");
    assert.equal(await text(page, "#count"), "Blocks: 4 of 4");
    assert.equal(await program(page), MAZE_SOLUTION.replace("turnLeft", "turnRight"));
    assert.doesNotMatch(await verdict(page), /Well done/);

    await hint(page);
    assert.equal(await page.locator("#blocks .running.turnRight").count(), 0);
    await hint(page);
    assert.equal(await page.locator("#blocks .running.turnRight").count(), 1);
    await hint(page);
    assert.match(await text(page, "#hints li:nth-child(3)"), /turn left/);
    await assertInSight(page, "#hints");
    await review(page, `student-${name}-hints`);

    await remove(page, "turnRight");
    await add(page, "turnLeft", "IfElse", "else");
    assert.equal(await program(page), MAZE_SOLUTION);
    assert.match(await verdict(page), /Well done/);
    await review(page, `student-${name}-solved`);
  });

  test(`on a ${name}, a hand chooses a condition and a count, removes a block and undoes`, async (t) => {
    const page = await open(t, KAREL, device);
    await add(page, "Repeat", "start");
    await pick(page, "Repeat", "4");
    await add(page, "If", "Repeat", "body");
    await pick(page, "If", "marker here");
    await add(page, "pickMarker", "If", "body");
    const built = "Repeat(4) { If(markerPresent) { pickMarker } }";
    assert.equal(await program(page), built);
    await remove(page, "pickMarker");
    assert.equal(await program(page), "Repeat(4) { If(markerPresent) { } }");
    await button(page, "Undo").click();
    await placed(page, "pickMarker").waitFor();
    await page.getByText("Blocks: 3 of 4").waitFor();
    assert.equal(await program(page), built);
  });
}

test("the keyboard alone builds and runs a program of blocks", async (t) => {
  const page = await open(t, { ...MAZE, grids: [{ start: ["> . . *"] }] });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key, { delay: 50 });
  };
  await button(page, "Simpler task").focus();
  await press("Tab", "ArrowDown", "ArrowDown", "ArrowDown", "Enter", "ArrowDown", "Enter");
  await press("t", "ArrowUp", "ArrowUp", "ArrowUp", "Enter", "Enter");
  while (!(await page.locator("#run:focus").count())) await press("Shift+Tab");
  assert.equal((await replyTo(page, "/run", () => press("Enter"))).solved, true);
});

test("the toolbox keeps to the task's limits, and loose blocks are not run", async (t) => {
  const page = await open(t, KAREL);
  const isOffered = async (type) => !(await offered(page, type).getAttribute("class")).includes("blocklyDisabled");
  await add(page, "While", "start");
  assert.deepEqual([await isOffered("While"), await isOffered("move")], [false, true]);
  await add(page, "move", "While", "body");
  await add(page, "move", "move");
  await drop(page, offered(page, "pickMarker"));
  assert.equal(await isOffered("move"), false);
  assert.equal(await program(page), "While(pathAhead) { move move }");
  await page.reload();
  await page.getByText("Blocks: 4 of 4").waitFor();
  assert.equal(await isOffered("move"), false);
});

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`on a ${name}, a forbidden empty branch is marked, and does not pass`, async (t) => {
    const page = await open(t, { ...MAZE, max_blocks: 5, empty_bodies: false }, device);
    assert.match(await text(page, "#rules"), /Do not leave the inside of a block empty/);
    await add(page, "RepeatUntil", "start");
    await add(page, "IfElse", "RepeatUntil", "body");
    await pick(page, "IfElse", "to the left");
    await add(page, "move", "IfElse");
    await add(page, "turnLeft", "IfElse", "body");
    await page.getByText("A block is still empty inside.").waitFor();
    assert.equal(await page.locator("#blocks .empty").count(), 1);
    assert.equal(await page.locator("#blocks .empty.IfElse").count(), 1);
    assert.equal(await program(page), "RepeatUntil(goal) { If(pathLeft) { turnLeft } Else { } move }");
    assert.match(await verdict(page), /works, but .* no block in it/);
    await review(page, `student-${name}-empty`);

    await choice(page, "Text").check();
    assert.notEqual(await text(page, "#still-empty"), "");
    assert.equal((await runText(page, MAZE_SOLUTION)).within_limits, true);
    assert.equal(await text(page, "#still-empty"), "");
  });
}

test("an empty branch is no fault where the task does not forbid it", async (t) => {
  const page = await open(t, { ...MAZE, starter: "RepeatUntil(goal) { If(pathLeft) { turnLeft } Else { } move }" });
  await program(page);
  assert.match(await verdict(page), /Well done/);
  assert.equal(await page.locator("#blocks .empty, #still-empty:not(:empty)").count(), 0);
  assert.doesNotMatch(await text(page, "#rules"), /empty/);
});

test("a barred block is not offered, and each block offers only the conditions that it takes", async (t) => {
  const pairs = { while: ["PathAhead"], If: ["markerPresent", "no-markerPresent"] };
  const task = { ...KAREL, block_conditions: pairs, block_limits: { repeat: 0 } };
  const page = await open(t, task);
  assert.equal(await offered(page, "Repeat").count(), 0);
  assert.doesNotMatch(await text(page, "#rules"), /repeat/i);
  assert.match(await text(page, "#rules"), /while … can test only path ahead\. if … can test only marker here or no m/);
  const menuOf = async (type) => {
    await placed(page, type).locator("> .blocklyDropdownField").click();
    const options = await page.locator(".blocklyMenuItem").allInnerTexts();
    await page.keyboard.press("Escape");
    return options;
  };
  await add(page, "While", "start");
  await add(page, "If", "While", "body");
  assert.deepEqual([await menuOf("While"), await menuOf("If")], [["path ahead"], ["marker here", "no marker here"]]);
  await review(page, "student-conditions");
  await choice(page, "Text").check();
  await page.locator("#attempt").fill("");
  await button(page, "If").click();
  assert.match(await page.locator("#attempt").inputValue(), /^If\(markerPresent\)/);
  await runText(page, "While(pathAhead) { move While(markerPresent) { pickMarker } }");
  assert.match(await verdict(page), /works, but it uses While\(markerPresent\)/);

  const spanish = await open(t, { ...task, block_limits: { While: 1, If: 1 } }, DESKTOP, "es");
  assert.match(await text(spanish, "#rules"), /solo puede comprobar .* o /);
  await spanish.getByText("Cuántas veces se puede usar cada bloque").click();
  assert.match(await text(spanish, "#rations"), /Usa .* y .* como máximo una vez cada uno/);
});

test("the links that an earlier release made open, and their solutions pass", async (t) => {
  const lines = (await readFile("tests/fixtures/release-2.jsonl", "utf8")).trim().split("\n").map(JSON.parse);
  const keyless = await startService();
  t.after(keyless.stop);
  const page = await browsing.newPage(t, browser, [keyless.url]);
  for (const { open_link: link, reply } of lines) {
    await page.goto("about:blank");
    await visit(page, keyless.url + link);
    const { python, code } = reply.solution;
    const run = await (python ? runText(page, python, "Python") : runText(page, code));
    assert.deepEqual([run.solved, run.within_limits], [true, true], link);
  }
});

test("starter code keeps its holes, and blocks and text are one program", async (t) => {
  const page = await open(t, { ...KAREL, starter: "while(?) { move A }" });
  assert.equal(await program(page), "While(?) { move }");
  await pick(page, "While", "path ahead");
  await choice(page, "Text").check();
  assert.equal(await page.locator("#attempt").inputValue(), "While(pathAhead) {\n  move\n}\n");
  await page.locator("#attempt").fill("REPEAT(27) { turnleft; if (no markerPresent) { } else { putMarker } }");
  await choice(page, "Blocks").check();
  assert.equal(await program(page), "Repeat(27) { turnLeft If(no-markerPresent) { } Else { putMarker } }");
  await choice(page, "Text").check();
  await page.locator("#attempt").fill("move {");
  await choice(page, "Blocks").click();
  assert.match(await text(page, "#attempt-error"), /cannot become blocks/);
  assert.equal(await page.locator("#attempt").inputValue(), "move {");
});

test("a function is defined, called, renamed and deleted", async (t) => {
  const task = { ...MAZE, allowed_blocks: ["move", "Define"], grids: [{ start: ["> . . . *"] }], max_blocks: 5 };
  const page = await open(t, task);
  await drop(page, offered(page, "Define"));
  await add(page, "move", "Define", "body");
  await add(page, "move", "move");
  await add(page, "Call", "start");
  await add(page, "Call", "Call");
  await placed(page, "Define").locator("> .blocklyTextInputField").click();
  await page.keyboard.type("two steps\n");
  await offered(page, "Call").getByText("two_steps").waitFor();
  assert.equal(await program(page), "Define two_steps { move move } two_steps two_steps");
  assert.match(await verdict(page), /Well done/);
  assert.equal(await page.locator("#blocks .running.move").count(), 1);
  await review(page, "student-function");
  await remove(page, "Define");
  await page.getByText("Blocks: 0 of 5").waitFor();
});

test("a starter's functions keep their names, and lie clear of the toolbox", async (t) => {
  const starter = "Define a-rather-long-name { move } a-rather-long-name";
  const page = await open(t, { ...MAZE, allowed_blocks: ["move", "Define"], starter });
  assert.equal(await program(page), starter);
  const toolbox = await page.locator(".blocklyFlyout").first().boundingBox();
  for (const type of ["start", "Define"])
    assert.ok((await placed(page, type).boundingBox()).x >= toolbox.x + toolbox.width, type);
});

test("with no Blockly there is the text editor, whose buttons split no word and can be undone", async (t) => {
  const page = await newPage(t);
  await page.route("**/blockly/**", (route) => route.fulfill({ status: 404 }));
  await visit(page, await linkTo(KAREL));
  assert.ok(page.faults.splice(0).every((fault) => /404/.test(fault)));
  assert.equal(await choice(page, "Blocks").count(), 0);
  const box = page.getByLabel("Your program");
  await button(page, "While").click();
  await button(page, "move").click();
  await box.press("ArrowLeft");
  await button(page, "pickMarker").click();
  assert.equal(await box.inputValue(), "While(pathAhead) {\n  move\n  pickMarker\n}");
  await box.press("Control+z");
  assert.equal(await box.inputValue(), "While(pathAhead) {\n  move\n}");
  assert.equal((await replyTo(page, "/run", () => box.press("Control+Enter"))).solved, false);
  await review(page, "student-text");
});

test("the verdict waits for the run, and then its cell is ringed and the caption has changed", async (t) => {
  const page = await open(t, KAREL);
  await runText(page, KAREL_SOLUTION);
  assert.deepEqual([await text(page, "#verdict"), await text(page, "#grid-choice .sign >> nth=0")], ["", ""]);
  await page.getByText("Well done").waitFor();
  assert.equal(await text(page, "#moment"), "After the run");

  const { message_args: cell } = await runText(page, "While(pathAhead) { move }");
  assert.equal(await page.locator(".ring").count(), 0);
  assert.match(await verdict(page), /column 2/);
  const rings = await page
    .locator(".ring")
    .evaluateAll((all) => all.map(({ x, y }) => [y.baseVal.value, x.baseVal.value]));
  assert.deepEqual(rings, Array(2).fill([cell.row, cell.col]));
  await review(page, "student-karel");
});

test("on a phone, Run brings the board that plays into sight, and then the verdict", async (t) => {
  const square = (corner, far) => [`${corner} . . . . . .`, ...Array(5).fill(". . . . . . ."), `. . . . . . ${far}`];
  const grid = { start: square(">", "1"), end: square(".", "v") };
  const page = await open(t, { ...KAREL, grids: [grid, grid] }, PHONE);
  await runText(page, "move move");
  await assertInSight(page, "#boards .board");
  await page.locator("#verdict:not(:empty)").waitFor();
  await assertInSight(page, "#boards .board");
  await assertInSight(page, "#verdict");
  await review(page, "student-phone-karel");
});

test("each world's things are drawn as the run leaves them", async (t) => {
  const page = await newPage(t);
  for (const [domain, row, code, left] of [
    ["collector", "> 2 1", "move collect move collect", ["treasure 1"]],
    ["farmer", "> 1 -1", "dig move fill move fill", ["hole 1", "pile 2"]],
    ["bee", "> f1 h2", "move getNectar move makeHoney", ["flower 0", "honeycomb 1"]],
    ["harvester", "> c2 l1", "move pickCorn", ["corn 1", "lettuce 1"]],
  ]) {
    await visit(page, await linkTo({ domain, grids: [{ start: [row] }] }));
    await page.locator(`#legend :text("${left[0].split(" ")[0]}")`).waitFor();
    await runText(page, code);
    await verdict(page);
    const things = await page
      .locator("#boards .thing")
      .evaluateAll((all) => all.map((thing) => `${thing.dataset.kind} ${thing.textContent}`));
    assert.deepEqual(things.sort(), left);
  }
});

test("a grid beyond those drawn is shown when the run fails on it", async (t) => {
  const grids = [...Array(39).fill({ start: ["> *"] }), { start: ["> . *"] }];
  const page = await open(t, { ...MAZE, grids });
  await runText(page, "move");
  await verdict(page);
  assert.equal(await page.locator("#boards .board").getAttribute("data-grid"), "39");
});

test("a simpler task has its own address with a way back, and a reload or Back loses nothing", async (t) => {
  const page = await open(t, MAZE);
  await add(page, "RepeatUntil", "start");
  await add(page, "move", "RepeatUntil", "body");
  const { task } = await replyTo(page, "/simplify", () => button(page, "Simpler task").click());
  await add(page, "move", "start");
  const [address, written] = [page.url(), await program(page)];
  assert.match(written, /^move/);
  await page.reload();
  await page.getByRole("link", { name: "Main task" }).waitFor();
  assert.equal(await program(page), written);
  await review(page, "student-simpler");
  await page.goBack();
  await page.locator('[aria-current]:text("Main task")').waitFor();
  assert.equal(await program(page), "RepeatUntil(goal) { move }");

  const other = await newPage(t);
  const drawn = async (act) => (await replyTo(other, "/export", act), (await browsing.sentTo(other, "export")).task);
  assert.deepEqual(await drawn(() => visit(other, address)), task);
  assert.deepEqual(await drawn(() => other.getByRole("link", { name: "Main task" }).click()), MAZE);
});

test("a listed origin frames the view and hears that it is solved; another cannot", async (t) => {
  const [page, link] = [await newPage(t), await linkTo(MAZE)];
  await page.goto(`${schoolAt("127.0.0.1")}/?${encodeURIComponent(link)}`);
  const frame = page.frameLocator("iframe");
  await choice(frame, "Text").check();
  for (const code of ["move", MAZE_SOLUTION]) {
    await frame.locator("#attempt").fill(code);
    await replyTo(page, "/run", () => button(frame, "Run").click());
    await verdict(frame);
  }
  await page.waitForFunction(() => heard.length);
  const [{ receipt, ...message }, ...others] = await page.evaluate(() => heard);
  assert.deepEqual([message, others], [{ type: "tasksmith:solved", task: MAZE, code: MAZE_SOLUTION, item: 0 }, []]);
  assert.equal((await service.post("/link/receipt", { receipt })).code, MAZE_SOLUTION);

  await page.goto(`${schoolAt("localhost")}/?${encodeURIComponent(link)}`);
  assert.match(page.faults.splice(0).join(), /frame-ancestors/);
  assert.equal(await frame.locator("#run").count(), 0);
});

test("a Spanish link is Spanish throughout", async (t) => {
  const page = await open(t, MAZE, { ...PHONE, colorScheme: "dark" }, "es");
  await add(page, "turnLeft", "start");
  await add(page, "move", "turnLeft");
  await program(page);
  await verdict(page);
  for (let count = 0; count < 3; count++) await hint(page);
  assert.equal(await page.locator("html").getAttribute("lang"), "es");
  assert.doesNotMatch(await text(page, "main"), /\b(the|your|move|wall|turn\w*|blocks?|hint|run)\b/i);
  await review(page, "student-spanish");
});

test("a browser that has Blockly does not fetch it again", async () => {
  const status = async (tag) => (await fetch(address, { headers: { "If-None-Match": tag } })).status;
  const address = `${service.url}/playground/blockly/blockly_compressed.js`;
  const tag = (await fetch(address)).headers.get("ETag");
  assert.deepEqual([await status(tag), await status(`W/${tag}`), await status('"older"')], [304, 304, 200]);
});

test("every block and condition has its words", async () => {
  const { worlds } = await (await fetch(`${service.url}/catalog`)).json();
  const { words } = await (await fetch(`${service.url}/playground/words`)).json();
  const ids = worlds.flatMap(({ blocks, conditions }) => [
    ...blocks.map((name) => `block-${name}`),
    ...conditions.map((name) => `test-${name}`),
  ]);
  assert.ok(ids.length > 100);
  assert.deepEqual(
    ids.filter((id) => !words[id]),
    [],
  );
});

test("a list task says what may be typed, and takes Python", async (t) => {
  const made = await service.post("/synthesize", {
    domain: "lists",
    sketch: "Sum(Filter(?, x))",
    seed: 1,
    deadline_ms: 30_000,
  });
  const page = await open(t, made.task, PHONE);
  assert.match(await text(page, "#attempt-help"), /function in Python/);
  assert.equal(await page.locator("tbody tr").count(), made.task.examples.length);
  await runText(page, "def solve(x):\n    return -999", "Python");
  assert.equal(await page.locator("td.wrong").count(), made.task.examples.length);
  await review(page, "student-lists");
  await runText(page, made.solution.python, "Python");
  assert.match(await text(page, "#verdict.right"), /Solved/);
});

test("a 503 is retried, and a call that hangs says so and leaves no old verdict", async (t) => {
  const page = await open(t, MAZE);
  await page.route("**/run", (route) => route.fulfill({ status: 503, headers: { "Retry-After": "1" }, json: {} }), {
    times: 1,
  });
  await runText(page, MAZE_SOLUTION);
  assert.match(await verdict(page), /Well done/);

  await page.route("**/run", () => {});
  await page.clock.install();
  await button(page, "Run").click();
  assert.equal(await text(page, "#verdict"), "");
  await page.clock.runFor(4000);
  assert.match(await text(page, "#attempt-error"), /longer than usual/);
  await page.clock.runFor(20_000);
  await page.getByText("There was no answer").waitFor();
});

test("a damaged link says so, and a statement stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const page = await open(t, { ...MAZE, statement: markup });
  assert.equal(await text(page, "#task-title"), markup);
  const link = await linkTo(KAREL);
  await page.goto(`${service.url}/student#task=eyJkb21`);
  await page.getByText("This link is cut short").waitFor();
  await page.goto(link.replace(/grant=./, "grant="));
  await page.getByText("This link does not work").waitFor();
  assert.equal(await page.locator("#run").isVisible(), false);
  await review(page, "student-damaged");
});

test("a program outlives its tab, until the task is started again or the computer is cleared", async (t) => {
  const link = await linkTo({ ...MAZE, starter: "turnLeft" });
  let page = await visit(await newPage(t), link);
  await add(page, "move", "turnLeft");
  page = await visit(await nextTab(page), link);
  assert.equal(await program(page), "turnLeft move");
  await confirm(page, "Start again");
  await page.getByText("Blocks: 1 of 4").waitFor();
  await add(page, "turnRight", "turnLeft");
  assert.equal(await program(page), "turnLeft turnRight");
  await confirm(page, "Clear this computer");
  await page.getByText("Blocks: 1 of 4").waitFor();
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /turnLeft\\nturnRight/);
});

test("blocks that are not joined are named as such", async (t) => {
  const page = await open(t, MAZE);
  await drop(page, offered(page, "move"));
  for (const name of ["Run", "Hint"]) {
    await button(page, name).click();
    await page.getByText("Your blocks are not joined to “when run”").waitFor();
  }
  await add(page, "turnLeft", "start");
  await program(page);
  assert.match(await verdict(page), /Grey blocks are not joined/);
});

test("a hint leaves the run and its verdict to be looked at", async (t) => {
  const page = await open(t, MAZE);
  await runText(page, MAZE_SOLUTION.replace("turnLeft", "turnRight"));
  const [said, position] = [await verdict(page), await text(page, "#position")];
  await hint(page);
  await hint(page);
  assert.deepEqual([await text(page, "#verdict"), await text(page, "#position")], [said, position]);
  await button(page, "Step back").click();
  assert.equal(await page.locator("#boards .ring").count(), 1);
});

test("a lost connection offers another try, and takes nothing away", async (t) => {
  const page = await newPage(t);
  const loseOnce = (path) => page.route(path, (route) => route.abort("internetdisconnected"), { times: 1 });
  for (const path of ["**/words", "**/link/open", "**/blockly_compressed.js"]) await loseOnce(path);
  await page.goto(await linkTo(MAZE));
  for (let tries = 0; tries < 3; tries++) {
    await button(page, "Try again").click();
    await settled(page);
  }
  await add(page, "move", "start");
  await replyTo(page, "/simplify", () => button(page, "Simpler task").click());
  await loseOnce("**/export");
  await page.getByRole("link", { name: "Main task" }).click();
  await page.getByText("There is no connection").waitFor();
  assert.ok(await button(page, "Run").isVisible());
  await review(page, "student-offline");
  await replyTo(page, "/export", () => button(page, "Try again").click());
  assert.equal(await program(page), "move");
});

test("on a small phone, the toolbox leaves most of the editor to the program", async (t) => {
  const blocks = ["move", "turnLeft", "turnRight", "pickMarker", "putMarker", "Repeat", "While", "If", "IfElse"];
  const page = await open(t, { ...KAREL, allowed_blocks: blocks }, SMALL_PHONE);
  const height = async (selector) => (await page.locator(selector).first().boundingBox()).height;
  assert.ok((await height(".blocklyFlyout")) < 0.36 * (await height("#blocks")));
  await add(page, "IfElse", "start");
  await add(page, "move", "IfElse", "else");
  await review(page, "student-small-phone");
  assert.equal(await program(page), "If(pathAhead) { } Else { move }");
});

test("on a low screen, the editor grows to show the whole toolbox", async (t) => {
  const blocks = ["move", "turnLeft", "turnRight", "pickMarker", "putMarker", "Repeat", "While", "If", "IfElse"];
  const page = await open(t, { ...KAREL, allowed_blocks: blocks });
  const bottom = (selector) => page.locator(selector).evaluate((part) => part.getBoundingClientRect().bottom);
  assert.ok((await bottom(".blocklyFlyout .IfElse")) < (await bottom("#blocks")));
});

test("the Python box indents, numbers its lines, and lets Tab out", async (t) => {
  const page = await open(t, { domain: "lists", examples: [{ inputs: { x: [1, 2] }, output: 3 }] });
  const box = page.getByLabel("Your program");
  await box.fill("");
  await page.keyboard.type("def solve(x):\ntotal = 0\nfor n in x:\ntotal += n\n");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("return total");
  const typed = "def solve(x):\n    total = 0\n    for n in x:\n        total += n\n    return total";
  assert.equal(await box.inputValue(), typed);
  await page.keyboard.press("Tab");
  assert.match(await box.inputValue(), /\n {8}return total$/);
  await page.keyboard.press("Shift+Tab");
  assert.equal(await box.inputValue(), typed);
  const numbers = (lines) => lines.map((line) => getComputedStyle(line, "::before").content);
  assert.deepEqual(await page.locator("#editor-marks div").evaluateAll(numbers), Array(5).fill("counter(line)"));
  await review(page, "student-python");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("#attempt:focus").count(), 0);
  assert.equal((await replyTo(page, "/run", () => button(page, "Run").click())).passed, true);
});

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: SMALL_PHONE })) {
  test(`on a ${name}, a given function can be read and called, and counts for nothing`, async (t) => {
    const given = "Define jump { turnLeft move turnRight move move turnRight move turnLeft }";
    const grids = [{ start: [". . . . . . .", "> # . # . # *"] }];
    const page = await open(t, { ...MAZE, grids, given, allowed_blocks: ["move", "Repeat"], max_repeat: 5 }, device);
    assert.equal(await page.locator("#given .block:visible").count(), 9);
    await add(page, "Repeat", "start");
    await pick(page, "Repeat", "3");
    await add(page, "Call", "Repeat", "body");
    assert.equal(await text(page, "#count"), "Blocks: 2 of 4");
    assert.equal(await program(page), "Repeat(3) { jump }");
    assert.match(await verdict(page), /Well done/);
    await review(page, `student-${name}-given`);
    await runText(page, "move");
    await button(page, "jump").click();
    await choice(page, "Blocks").check();
    assert.equal(await program(page), "move jump");
  });
}

test("a loose block that the toolbox lacks is still there after a reload", async (t) => {
  const page = await open(t, { ...MAZE, starter: "move turnAround" });
  await drop(page, placed(page, "turnAround"));
  await page.reload();
  await placed(page, "turnAround").waitFor();
  assert.equal(await program(page), "move");
});

test("where the browser denies storage, a task can still be done", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(globalThis, "localStorage", { get });
  });
  await visit(page, await linkTo(MAZE));
  await runText(page, MAZE_SOLUTION);
  await replyTo(page, "/simplify", () => button(page, "Simpler task").click());
  await replyTo(page, "/export", () => page.getByRole("link", { name: "Main task" }).click());
  await program(page);
  assert.match(await verdict(page), /Well done/);
});
