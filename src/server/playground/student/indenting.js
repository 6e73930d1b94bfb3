// Makes a text box indent as a code editor does.

const STEPS = { python: "    ", text: "  " };

/**
 * Types over the selection. No newer call puts an edit in the browser's undo history.
 * @type {(text: string) => void}
 */
export const insert = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

/** @type {(box: HTMLTextAreaElement) => string} */
const lineBeforeCaret = (box) => box.value.slice(0, box.selectionStart).split("\n").at(-1);

/** @type {(box: HTMLTextAreaElement, isOutward: boolean) => void} */
function shiftLines(box, isOutward) {
  const { value, selectionStart: start, selectionEnd: end } = box;
  const from = start - lineBeforeCaret(box).length;
  const to = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
  const lines = value.slice(from, to);
  const shifted = isOutward ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^/gm, STEPS.python);
  if (shifted === lines) return;
  box.setSelectionRange(from, to);
  insert(shifted);
  const last = Math.max(from, end + shifted.length - lines.length);
  box.setSelectionRange(start === end ? last : from, last);
}

/** @type {(box: HTMLTextAreaElement) => void} */
export function indentAsTyped(box) {
  // A phone's keyboard sends this event, and often no key.
  box.addEventListener("beforeinput", (event) => {
    const [line, step, caret] = [lineBeforeCaret(box), STEPS[box.dataset.notation], box.selectionStart];
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      insert(`\n${line.match(/^ */)[0]}${/[:{]\s*$/.test(line) ? step : ""}`);
    } else if (event.inputType === "deleteContentBackward" && /^ +$/.test(line) && caret === box.selectionEnd) {
      box.setSelectionRange(caret - (line.length % step.length || step.length), caret);
    }
  });

  // Tab must still be able to leave the box: it does on the way through, and after Escape.
  let doesTabLeave;
  box.addEventListener("focus", () => (doesTabLeave = true));
  box.addEventListener("click", () => (doesTabLeave = false));
  box.addEventListener("keydown", (event) => {
    if (event.key === "Shift") return;
    if (event.key !== "Tab") doesTabLeave = event.key === "Escape";
    else if (!doesTabLeave && box.dataset.notation === "python") {
      event.preventDefault();
      shiftLines(box, event.shiftKey);
    }
  });
}
