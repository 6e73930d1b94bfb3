// Moves Blockly's blocks as a hand does: with the mouse, or with a finger where the page has a touch screen.

/** The first words of a block, which are where a hand takes hold of it. */
const grip = (block) => block.locator(".blocklyLabelField").first();

export const offered = (page, type) => page.locator(`.blocklyFlyout .blocklyBlock.${type}`);
export const placed = (page, type) => page.locator(`.blocklySvg .blocklyBlock.${type}`).last();

/** Blockly draws, and tells of changes, in the next frame. */
const nextFrame = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20))));

/** Lifts, and goes straight there: on a slower way, previews would move the place that is aimed at. */
async function slide(page, from, to) {
  const path = [{ x: from.x + 12, y: from.y + 12 }, to];
  if (!(await page.evaluate(() => navigator.maxTouchPoints))) {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    for (const { x, y } of path) await page.mouse.move(x, y);
    return page.mouse.up();
  }
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  for (const point of path) await touch("touchMove", point);
  await touch("touchEnd");
}

/** Drags `block` by its first words, until its corner is at `corner`. */
async function dragTo(page, block, corner) {
  const [outline, words] = [
    await block.locator("> .blocklyPath").first().boundingBox(),
    await grip(block).boundingBox(),
  ];
  const from = { x: words.x + 4, y: words.y + words.height / 2 };
  await slide(page, from, { x: corner.x + from.x - outline.x, y: corner.y + from.y - outline.y });
  await nextFrame(page);
}

/** Drags a new block to the `next`, `body` or `else` connection of the last placed block of type `target`. */
export async function add(page, type, target, connection = "next") {
  await page.locator("#blocks").scrollIntoViewIfNeeded();
  const corner = await placed(page, target).evaluate((node, name) => {
    const block = Blockly.getMainWorkspace().getBlockById(node.dataset.id);
    const { x, y } = (name === "next" ? block.nextConnection : block.getInput(name).connection).getOffsetInBlock();
    const notch = block.workspace.getRenderer().getConstants().NOTCH_OFFSET_LEFT;
    return new DOMPoint(x - notch, y).matrixTransform(node.getScreenCTM()).toJSON();
  }, connection);
  await dragTo(page, offered(page, type), corner);
}

/** Drags a block to an empty part of the workspace. */
export async function drop(page, block) {
  const { x, y, width, height } = await page.locator("#blocks").boundingBox();
  await dragTo(page, block, { x: x + 0.5 * width, y: y + 0.6 * height });
}

/** Drags a block back to the toolbox. */
export async function remove(page, type) {
  await page.locator("#blocks").scrollIntoViewIfNeeded();
  const { x, y } = await page.locator(".blocklyFlyout").first().boundingBox();
  await dragTo(page, placed(page, type), { x: x + 10, y: y + 20 });
}

export async function pick(page, type, option) {
  const press = (await page.evaluate(() => navigator.maxTouchPoints)) ? "tap" : "click";
  await placed(page, type).locator("> .blocklyDropdownField")[press]();
  await page.locator(".blocklyMenuItem").getByText(option, { exact: true })[press]();
  await nextFrame(page);
}
