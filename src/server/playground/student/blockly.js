// Loads Blockly, and sets up a workspace that suits a child's hand and the width of the screen.

import { element } from "../common/dom.js";
import { Refusal } from "../common/service.js";
import { language } from "../common/words.js";

/** Pixels. Below this width the toolbox lies along the top, as it would leave no room beside it. */
const ROOMY = 440;
/** Pixels, on both sides together. */
const CARD_PADDING = 36;

let spoken;

/**
 * Resolves to whether the service has this file.
 * @type {(name: string) => Promise<boolean>}
 */
async function load(name) {
  const src = `playground/blockly/${name}`;
  const { type } = await new Promise((resolve) =>
    document.head.append(element("script", { src, onload: resolve, onerror: resolve })),
  );
  if (type === "load") return true;
  // A script does not say why it failed, and a lost connection must not cost a child their blocks.
  if ((await fetch(src, { method: "HEAD" }).catch(() => ({}))).status === 404) return false;
  throw new Refusal({ code: "unreachable" });
}

/**
 * Resolves to whether the service was built with Blockly.
 * @type {() => Promise<boolean>}
 */
export async function loadBlockly() {
  if (!globalThis.Blockly && !(await load("blockly_compressed.js"))) return false;
  if (spoken !== language && !(await load(`msg/${language}.js`))) await load("msg/en.js");
  spoken = language;
  // On a touch screen they would be wide enough to cover blocks.
  Blockly.Scrollbar.scrollbarThickness = 12;
  // A block that is dropped near its place joins on.
  Object.assign(Blockly.config, { snapRadius: 48, connectingSnapRadius: 60 });
  return true;
}

/**
 * A toolbox of small blocks in rows. Blockly's has one row that scrolls, where a child may never find the loops.
 * @type {(width: number) => Function}
 */
const toolboxInRows = (width) =>
  class extends Blockly.HorizontalFlyout {
    getFlyoutScale() {
      return 0.58;
    }

    layout_(contents) {
      const [margin, scale] = [this.MARGIN, this.getFlyoutScale()];
      let [x, top, bottom] = [margin, margin, margin];
      for (const item of contents.map((item) => item.getElement())) {
        const size = item.getBoundingRectangle();
        if (x > margin && (x + size.getWidth() + margin) * scale > width) [x, top] = [margin, bottom + margin];
        item.moveBy(x, top);
        x += size.getWidth();
        bottom = Math.max(bottom, top + size.getHeight());
      }
    }

    reflowInternal_() {
      this.workspace_.scale = this.getFlyoutScale();
      const bottoms = this.getContents().map((item) => item.getElement().getBoundingRectangle().bottom);
      this.height_ = (Math.max(0, ...bottoms) + 2 * this.MARGIN) * this.workspace_.scale;
      this.position();
      this.targetWorkspace.resizeContents();
      this.targetWorkspace.recordDragTargets();
    }
  };

/** @type {(area: HTMLElement, options: object) => object} */
export function inject(area, options) {
  // The area may be hidden as yet.
  const width = area.clientWidth || area.closest(".card").clientWidth - CARD_PADDING;
  const isNarrow = width < ROOMY;
  area.replaceChildren();
  area.classList.toggle("narrow", isNarrow);
  return Blockly.inject(area, {
    ...options,
    media: "playground/blockly/media/",
    renderer: "zelos",
    rendererOverrides: { DUMMY_INPUT_MIN_HEIGHT: 36 },
    theme: { name: "tasksmith", fontStyle: { family: "system-ui, sans-serif", weight: "600", size: 13 } },
    horizontalLayout: isNarrow,
    plugins: { flyoutsHorizontalToolbox: toolboxInRows(width) },
    zoom: { startScale: isNarrow ? 0.66 : 0.78, pinch: false },
    move: { scrollbars: true, drag: true, wheel: false },
    trashcan: true,
    maxTrashcanContents: 0,
    sounds: false,
  });
}

/**
 * A child may never scroll. The toolbox's last block is often the one that the task teaches, and a program's function
 * comes last too.
 * @type {(area: HTMLElement, workspace: object) => void}
 */
export function makeRoom(area, workspace) {
  const flyout = workspace.getFlyout();
  const heightOf = (blocks) => (blocks.getBlocksBoundingBox().bottom + 2 * flyout.MARGIN) * blocks.scale;
  const ofProgram = Math.min(heightOf(workspace), innerHeight);
  area.style.minHeight = `${Math.ceil(Math.max(heightOf(flyout.getWorkspace()), ofProgram))}px`;
}
