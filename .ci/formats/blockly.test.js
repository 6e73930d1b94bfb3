// The blockly package loads our workspaces with no warning, and the code that it generates solves our maps.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { runInNewContext } from "node:vm";
import * as Blockly from "blockly";
import { javascriptGenerator as generator } from "blockly/javascript";
import { startService } from "./service.js";

const SKETCHES = ["A", "RepeatUntil", "RepeatUntil{If}", "RepeatUntil{IfElse}", "RepeatUntil{If;If}"];
const EAST = 1;

// The platforms do not publish their blocks as a package, so these restate their names, fields and inputs.
const dropdown = (...names) => ({ type: "field_dropdown", name: "DIR", options: names.map((name) => [name, name]) });
const input = (name) => ({ type: "input_statement", name });
const tests = dropdown("isPathForward", "isPathLeft", "isPathRight");
const counts = { ...dropdown(..."2 3 4 5 6 7 8 9 10".split(" ")), name: "TIMES" };
const call = (block) => `${block.getFieldValue("DIR")}()`;
const body = (block, name) => `{${generator.statementToCode(block, name)}}`;
for (const [type, args0, connections, generate] of [
  ["when_run", [], { previousStatement: undefined }, () => ""],
  ["maze_moveForward", [], {}, () => "moveForward();"],
  ["maze_turn", [dropdown("turnLeft", "turnRight")], {}, (block) => `${call(block)};`],
  ["maze_if", [tests, input("DO")], {}, (block) => `if (${call(block)}) ${body(block, "DO")}`],
  [
    "maze_ifElse",
    [tests, input("DO"), input("ELSE")],
    {},
    (block) => `if (${call(block)}) ${body(block, "DO")} else ${body(block, "ELSE")}`,
  ],
  [
    "controls_repeat_dropdown",
    [counts, input("DO")],
    {},
    (block) => `for (let round = 0; round < ${block.getFieldValue("TIMES")}; round++) ${body(block, "DO")}`,
  ],
  ["maze_forever", [input("DO")], { nextStatement: undefined }, (block) => `while (notDone()) ${body(block, "DO")}`],
]) {
  const message0 = [type, ...args0.map((_, index) => `%${index + 1}`)].join(" ");
  Blockly.defineBlocksWithJsonArray([
    { type, message0, args0, previousStatement: null, nextStatement: null, ...connections },
  ]);
  generator.forBlock[type] = generate;
}

/** Fills a new workspace, and fails on any warning. */
function load(t, fill, limits = {}) {
  const spies = ["warn", "error"].map((level) => t.mock.method(console, level, () => {}));
  const workspace = new Blockly.Workspace(new Blockly.Options(limits));
  fill(workspace);
  const warnings = spies.flatMap((spy) => spy.mock.calls.map((warning) => warning.arguments.join(" ")));
  for (const spy of spies) spy.mock.restore();
  assert.deepEqual(warnings, []);
  assert.ok(workspace.remainingCapacity() >= 0, "the blocks pass the limit");
  for (const type of Object.keys(limits.maxInstances ?? {}))
    assert.ok(workspace.remainingCapacityOfType(type) >= 0, `${type} passes its limit`);
  return workspace;
}

const fromXml = (text) => (workspace) => Blockly.Xml.domToWorkspace(Blockly.utils.xml.textToDom(text), workspace);
const fromJson = (text) => (workspace) => Blockly.serialization.workspaces.load(JSON.parse(text), workspace);
const typesIn = (workspace) => new Set(workspace.getAllBlocks().map((block) => block.type));

function solves(workspace, map, facing) {
  let row = map.findIndex((tiles) => tiles.includes(2));
  let col = map[row].indexOf(2);
  const towards = (quarters) => {
    const direction = (facing + quarters) % 4;
    return [row + [-1, 0, 1, 0][direction], col + [0, 1, 0, -1][direction]];
  };
  const isPath = ([row, col]) => map[row]?.[col] > 0;
  const game = {
    moveForward() {
      assert.ok(isPath(towards(0)), "walked into a wall");
      [row, col] = towards(0);
    },
    turnLeft: () => (facing += 3),
    turnRight: () => (facing += 1),
    isPathForward: () => isPath(towards(0)),
    isPathLeft: () => isPath(towards(3)),
    isPathRight: () => isPath(towards(1)),
    notDone: () => map[row][col] !== 3,
  };
  runInNewContext(generator.workspaceToCode(workspace), game, { timeout: 5000 });
  return !game.notDone();
}

let service;
before(async () => (service = await startService()));
after(() => service.stop());

async function exported(task, code, format) {
  const { files } = await service.post("/export", { task, code, format });
  return Object.fromEntries(files.map(({ name, content }) => [name, content]));
}

async function* tasks(sketches) {
  for (const sketch of sketches) {
    for (let seed = 0; seed < 4; seed++)
      yield service.post("/synthesize", { domain: "maze", sketch, seed, deadline_ms: 30_000 });
  }
}

test("Blockly Games: both workspaces load, keep to the toolbox, and solve the map", async (t) => {
  for await (const { task, solution } of tasks(SKETCHES)) {
    const files = await exported(task, solution, "blockly-games");
    const offered = typesIn(load(t, fromXml(files["toolbox.xml"])));
    for (const fill of [fromXml(files["workspace.xml"]), fromJson(files["workspace.json"])]) {
      const workspace = load(t, fill, JSON.parse(files["limit.json"]));
      assert.ok([...typesIn(workspace)].every((type) => offered.has(type)));
      assert.ok(solves(workspace, JSON.parse(files["map.json"]), EAST), solution.code);

      // What Blockly itself saves comes back as the same program.
      const saved = [
        { name: "map.json", content: files["map.json"] },
        { name: "saved.json", content: JSON.stringify(Blockly.serialization.workspaces.save(workspace)) },
        { name: "saved.xml", content: Blockly.Xml.domToText(Blockly.Xml.workspaceToDom(workspace)) },
      ];
      assert.equal((await service.post("/import", { format: "blockly-games", files: saved })).code, solution.code);
    }
  }
});

test("Code.org: the solution loads, has `ideal` blocks, and solves the maze", async (t) => {
  let levels = 0;
  for await (const { task, solution } of tasks([...SKETCHES, "Repeat", "Repeat{Repeat}"])) {
    // A task whose proof leans on a limit for each turn is refused.
    if (!(await service.post("/export/formats", { task, code: solution })).formats.includes("code-org")) continue;
    levels++;
    const level = (await exported(task, solution, "code-org"))["task.level"];
    const { properties } = JSON.parse(level.match(/<!\[CDATA\[(.*)]]>/s)[1]);
    const section = (name) => fromXml(level.split(new RegExp(`</?${name}>`))[1]);
    load(t, section("toolbox_blocks"));
    const workspace = load(t, section("solution_blocks"));
    assert.equal(workspace.getAllBlocks().length, Number(properties.ideal));
    assert.ok(solves(workspace, JSON.parse(properties.maze), Number(properties.start_direction)), solution.code);
  }
  assert.ok(levels >= 20, `only ${levels} levels`);
});

test("Code.org: Blockly's own function blocks load and run ours", async (t) => {
  const task = { domain: "maze", grids: [{ start: ["> . . . *"] }], allowed_blocks: ["move", "Define"] };
  const level = (await exported(task, "Define two_steps { move move } two_steps two_steps", "code-org"))["task.level"];
  const workspace = load(t, fromXml(level.split(/<\/?solution_blocks>/)[1]));
  assert.ok(solves(workspace, [[2, 1, 1, 1, 3]], EAST));
});

test("Blockly Games: Blockly enforces `maxInstances`", async (t) => {
  const blocks = { allowed_blocks: ["move"], block_limits: { move: 1 } };
  const files = await exported(
    { domain: "maze", grids: [{ start: ["> . *"] }], ...blocks },
    "move move",
    "blockly-games",
  );
  assert.throws(
    () => load(t, fromXml(files["workspace.xml"]), JSON.parse(files["limit.json"])),
    /maze_moveForward passes/,
  );
});

test("these checks notice a warning and a wrong program", async (t) => {
  const task = { domain: "maze", grids: [{ start: ["^ . *"] }], allowed_blocks: ["move", "turnLeft", "turnRight"] };
  const files = await exported(task, "turnRight move", "blockly-games");
  assert.equal(solves(load(t, fromXml(files["workspace.xml"])), JSON.parse(files["map.json"]), EAST), false);
  assert.throws(() => load(t, fromXml(files["workspace.xml"].replace("turnRight", "turnBack"))), /turnBack/);
});
