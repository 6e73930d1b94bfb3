// Loads Blockly, and sets up a workspace that suits a child's hand and the width of the screen.

import { element } from "../common/dom.js";
import { language } from "../common/words.js";

/** Pixels. Below this width the toolbox lies along the top, as it would leave no room beside it. */
const ROOMY = 480;

let spoken;

/** @type {(name: string) => Promise<boolean>} */
function load(name) {
  return new Promise((resolve) => {
    const [onload, onerror] = [() => resolve(true), () => resolve(false)];
    document.head.append(element("script", { src: `playground/blockly/${name}`, onload, onerror }));
  });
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
 * A toolbox in rows. Blockly's has one row that scrolls, where a child may never find the loops.
 * @type {(width: number) => Function}
 */
const toolboxInRows = (width) =>
  class extends Blockly.HorizontalFlyout {
    layout_(contents) {
      const [margin, scale] = [this.MARGIN, this.getFlyoutScale()];
      let [x, top, bottom] = [margin, margin, margin];
      for (const item of contents.map((item) => item.getElement())) {
        const size = item.getBoundingRectangle();
        if (x > margin && (x + size.getWidth()) * scale > width) [x, top] = [margin, bottom + margin];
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

/**
 * `area` may be hidden as yet, so `width` is the room that it will have.
 * @type {(area: HTMLElement, width: number, options: object) => object}
 */
export function inject(area, width, options) {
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
