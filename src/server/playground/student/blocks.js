// The drag-and-drop editor: Blockly, with a task's toolbox and limits.

import { ARGUMENTS, HOLE, family, functionsIn, hasEmptyBody, inOrder } from "../common/code.js";
import { byId } from "../common/dom.js";
import { mark } from "../common/listing.js";
import { blockWords, say, spell } from "../common/words.js";
import { inject, makeRoom } from "./blockly.js";
import { argumentField } from "./fields.js";

const COLOURS = { action: "#1d4ed8", loop: "#a21caf", choice: "#0f766e", function: "#9a3412", start: "#475569" };
const LONGEST_NAME = 24;
const MARGIN = 16;
const BODIES = ["body", "else"];

const area = byId("blocks");
let workspace;
let task;
/** While a stored program loads, its functions keep their names, as its calls do. */
let isLoading = false;

/** @type {(type: string, nodes: object[]) => object} */
function field(type, nodes) {
  if (type === "Call") return new Blockly.FieldLabelSerializable("");
  if (type === "Define") return new Blockly.FieldTextInput(say("function-name"), rename, { spellcheck: false });
  return argumentField(type, task, nodes);
}

const definitions = () => workspace.getBlocksByType("Define", true).filter((block) => !block.isInsertionMarker());
const nameOf = (block) => block.getFieldValue("argument");
const callable = () => [...functionsIn(task.given), ...definitions().map(nameOf)];

/**
 * Makes a function's name one that a program can hold, and that no other has.
 * @this {object} The field.
 * @param {string} typed
 */
function rename(typed) {
  if (isLoading) return typed;
  const block = this.getSourceBlock();
  const stem = typed
    .normalize("NFD")
    .replaceAll(" ", "_")
    .replace(/\W/g, "")
    .replace(/^[\d_]+/, "")
    .slice(0, LONGEST_NAME);
  if (!stem) return null;
  const others = block.workspace.getBlocksByType("Define").filter((other) => other !== block);
  const taken = [...functionsIn(task.given), ...others.map(nameOf)].map((name) => name.toLowerCase());
  // Outside the turtle's world, `jump` is a fine name.
  const isOfTurtle = (block) => family(block) === "action" && block in ARGUMENTS;
  const isTaken = (name) =>
    (spell(name) && (task.domain === "turtle" || !isOfTurtle(spell(name)))) ||
    /^([abx]|else|goal|no|def|run)$/i.test(name) ||
    taken.includes(name.toLowerCase());
  let name = stem;
  for (let number = 2; isTaken(name); number++) name = stem + number;
  return name;
}

/** @type {(nodes: object[]) => void} */
function defineBlocks(nodes) {
  for (const type of new Set(["start", "Call", ...task.allowed_blocks, ...nodes.map((node) => node.type)])) {
    const [before, after] = type === "start" ? [say("when-run")] : blockWords(type);
    const kind = type === "start" ? type : family(type);
    Blockly.Blocks[type] = {
      init() {
        const head = this.appendDummyInput().appendField(before.trim());
        if (after !== undefined) head.appendField(field(type, nodes), "argument");
        if (after) head.appendField(after.trim());
        // A narrow screen has no room for open jaws in the toolbox. The block that is taken from there has them.
        const isShut = this.isInFlyout && area.matches(".narrow");
        const hasBody = kind === "loop" || kind === "choice" || type === "Define";
        if (hasBody && !isShut) this.appendStatementInput("body");
        if (type === "IfElse") (isShut ? head : this.appendDummyInput()).appendField(say("else"));
        if (type === "IfElse" && !isShut) this.appendStatementInput("else");
        this.setPreviousStatement(type !== "Define" && type !== "start");
        this.setNextStatement(type !== "Define");
        this.setColour(COLOURS[kind]);
      },
    };
  }
}

/**
 * A stack, as Blockly stores it.
 * @type {(nodes?: object[]) => { block: object } | undefined}
 */
function stateOf([node, ...rest] = []) {
  if (!node) return undefined;
  const argument = node.name ?? (node.type in ARGUMENTS && String(node[ARGUMENTS[node.type]] ?? HOLE));
  const inputs = Object.fromEntries(
    BODIES.filter((name) => node[name]?.length).map((name) => [name, stateOf(node[name])]),
  );
  return { block: { type: node.type, fields: argument ? { argument } : {}, inputs, next: stateOf(rest) } };
}

/**
 * All the blocks in a stored stack. A loose one may be of a kind that neither the toolbox nor the program has.
 * @type {(state: object) => object[]}
 */
function storedNodes({ type, fields, inputs = {}, next }) {
  const below = [...Object.values(inputs), next].filter(Boolean);
  return [{ type, [ARGUMENTS[type] ?? "name"]: fields?.argument }, ...below.flatMap(({ block }) => storedNodes(block))];
}

/**
 * The nodes of the stack from this block down. Each keeps its `block`.
 * @type {(block: object | null) => object[]}
 */
function nodesFrom(block) {
  if (!block) return [];
  const node = { type: block.type, block };
  if (block.getField("argument")) node[ARGUMENTS[block.type] ?? "name"] = nameOf(block);
  for (const name of BODIES.filter((name) => block.getInput(name)))
    node[name] = nodesFrom(block.getInputTargetBlock(name));
  return [node, ...nodesFrom(block.getNextBlock())];
}

/** The functions, and what hangs from the start block. Loose blocks are no part of it. */
const program = () => [
  ...definitions().flatMap(nodesFrom),
  ...nodesFrom(workspace.getBlocksByType("start")[0].getNextBlock()),
];

/** @type {(functions: string[]) => object} */
function toolbox(functions) {
  const calls = functions.map((argument) => ({ type: "Call", fields: { argument } }));
  const blocks = [...task.allowed_blocks.map((type) => ({ type })), ...calls];
  return { kind: "flyoutToolbox", contents: blocks.map((block) => ({ kind: "block", gap: 8, ...block })) };
}

/**
 * Calls follow their function when it is renamed or deleted, in the same step of the undo history.
 * @type {(event: object) => void}
 */
function mendCalls(event) {
  if (!event.recordUndo) return;
  const isRenaming = event.type === Blockly.Events.BLOCK_CHANGE && event.element === "field";
  const names = callable();
  Blockly.Events.setGroup(event.group);
  for (const call of workspace.getBlocksByType("Call").filter((call) => !names.includes(nameOf(call)))) {
    if (isRenaming && nameOf(call) === event.oldValue) call.setFieldValue(event.newValue, "argument");
    else if (event.type === Blockly.Events.BLOCK_DELETE) call.dispose(true);
  }
  Blockly.Events.setGroup(false);
}

function showCount() {
  const [number, limit] = [workspace.getAllBlocks().length - 1, task.max_blocks];
  byId("count").textContent = say(limit ? "count-of" : "count", { number, limit });
}

function markEmptyBodies() {
  const empty = inOrder(program()).filter((node) => task.empty_bodies === false && hasEmptyBody(node));
  for (const block of workspace.getAllBlocks())
    block.getSvgRoot().classList.toggle(
      "empty",
      empty.some((node) => node.block === block),
    );
}

/**
 * Shows `saved`, which also has the loose blocks and the places, or else `nodes`.
 * @type {(task: object, nodes: object[], saved: object | undefined, onChange: (nodes: object[], saved: object) => void) => void}
 */
export function openBlocks(newTask, nodes, saved, onChange) {
  task = newTask;
  workspace?.dispose();
  defineBlocks([...inOrder(nodes), ...(saved?.blocks.blocks ?? []).flatMap(storedNodes)]);
  const [functions, main] = [true, false].map((wanted) => nodes.filter((node) => (node.type === "Define") === wanted));
  workspace = inject(area, {
    toolbox: toolbox([]),
    maxBlocks: (task.max_blocks ?? Infinity) + 1,
    maxInstances: task.block_limits,
  });
  const start = { type: "start", deletable: false, movable: false, next: stateOf(main) };
  const blocks = [start, ...functions.map((node) => stateOf([node]).block)];
  Blockly.Events.disable();
  isLoading = true;
  Blockly.serialization.workspaces.load(saved ?? { blocks: { blocks } }, workspace);
  if (!saved) {
    let y = MARGIN;
    for (const block of [...workspace.getBlocksByType("start"), ...definitions()]) {
      block.moveTo(new Blockly.utils.Coordinate(MARGIN, y));
      y += block.getHeightWidth().height + 2 * MARGIN;
    }
  }
  isLoading = false;
  Blockly.Events.enable();

  // The first refresh also greys out what the loaded program has used up.
  let offered;
  const refresh = () => {
    const names = callable();
    showCount();
    markEmptyBodies();
    if (offered === names.join()) return;
    offered = names.join();
    workspace.updateToolbox(toolbox(names));
    makeRoom(area, workspace);
    // A toolbox that has grown would cover the program.
    workspace.scroll(workspace.scrollX, workspace.scrollY);
  };
  refresh();
  workspace.scroll(0, 0);
  workspace.addChangeListener(Blockly.Events.disableOrphans);
  workspace.addChangeListener((event) => {
    const isUnderWay = workspace.isDragging() || event.type === Blockly.Events.BLOCK_FIELD_INTERMEDIATE_CHANGE;
    if (isUnderWay || (event.isUiEvent && event.type !== Blockly.Events.BLOCK_DRAG)) return;
    mendCalls(event);
    refresh();
    onChange(program(), Blockly.serialization.workspaces.save(workspace));
  });
}

export const hasLooseBlocks = () => workspace.getTopBlocks().some(({ type }) => type !== "start" && type !== "Define");

/** @type {(index?: number | null, hasFailed?: boolean) => void} */
export function markBlock(index, hasFailed) {
  if (workspace)
    mark(
      inOrder(program()).map((node) => node.block.getSvgRoot()),
      index,
      hasFailed,
    );
}

let wasHidden = false;
// Blockly must also be told when a hint or an error above it moves it.
new ResizeObserver(() => {
  if (workspace) Blockly.svgResize(workspace);
  // While it has no size, it scrolls the program under the toolbox.
  if (wasHidden) workspace?.scroll(0, 0);
  wasHidden = area.clientWidth === 0;
}).observe(byId("trying"));
byId("undo").addEventListener("click", () => workspace.undo(false));
