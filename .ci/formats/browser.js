// Drives the playground in headless Chromium: the one on the path, or the one that CHROMIUM names. If FIREFOX names a
// Firefox, it drives that instead, by mouse alone.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

export const DESKTOP = { viewport: { width: 1366, height: 657 } };
export const PHONE = { viewport: { width: 390, height: 720 }, isMobile: true, hasTouch: true, deviceScaleFactor: 2 };

export const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };

export function startBrowser() {
  const { FIREFOX, CHROMIUM = "chromium" } = process.env;
  const executablePath = execFileSync("which", [FIREFOX ?? CHROMIUM], { encoding: "utf8" }).trim();
  if (FIREFOX) return firefox.launch({ executablePath, channel: "moz-firefox" });
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * A page on a computer of its own. It fails its test on a script error, a breach of the content security policy, or a
 * call to another host.
 */
export async function newPage(t, browser, origins, options) {
  const context = await browser.newContext({ ...DESKTOP, locale: "en", reducedMotion: "reduce", ...options });
  const faults = [];
  context.setDefaultTimeout(20_000);
  // Firefox does not tell Playwright the body of a request.
  await context.addInitScript(() => {
    const { fetch } = globalThis;
    globalThis.sent = {};
    globalThis.fetch = (path, options) => ((sent[path] = options?.body), fetch(path, options));
  });
  context.on("page", (page) => watch(Object.assign(page, { faults }), origins));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context.newPage();
}

/** Closes the tab, and opens an empty one on the same computer. */
export async function nextTab(page) {
  const next = await page.context().newPage();
  await page.close();
  return next;
}

function watch(page, origins) {
  page.on("pageerror", (error) => page.faults.push(error.stack));
  page.on("request", (request) => {
    const { origin, protocol } = new URL(request.url());
    if (protocol !== "data:" && !origins.includes(origin)) page.faults.push(request.url());
  });
  const isExpected = (text) => /status of (40[13]|422|503)|ERR_INTERNET_DISCONNECTED/.test(text);
  page.on("console", (message) => isExpected(message.text()) || page.faults.push(message.text()));
}

/** The page's last request to this path. */
export const sentTo = (page, path) => page.evaluate((path) => JSON.parse(sent[path]), path);

export const settled = (page) => page.locator("[aria-busy]").first().waitFor({ state: "detached" });

/** Does `act`, and waits until the page has shown the reply of `path`, which it returns. */
export async function replyTo(page, path, act) {
  const [response] = await Promise.all([page.waitForResponse((response) => response.url().endsWith(path)), act()]);
  await settled(page);
  return response.json();
}

/** Saves a screenshot, and checks that the page fits the screen and keeps axe's accessibility rules. */
export async function review(page, name) {
  const faults = page.faults.length;
  await page.screenshot({
    path: `target/playground/${name}${process.env.FIREFOX ? "-firefox" : ""}.png`,
    fullPage: true,
    caret: "initial",
  });
  // In Firefox, Playwright's screenshot itself adds a style, which the policy refuses.
  page.faults.length = faults;
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ preload: false }));
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)}`)),
    [],
  );
}

export async function assertInSight(page, selector) {
  const { y, height } = await page.locator(selector).first().boundingBox();
  assert.ok(y >= -1 && y + height <= page.viewportSize().height + 1, `${selector} is at ${y} to ${y + height}`);
}

/** Presses a button that asks first, and agrees. */
export async function confirm(page, name) {
  await button(page, name).click();
  await page.locator("dialog[open] .primary").click();
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const choice = (page, name) => page.getByRole("radio", { name, exact: true });
export const text = (page, selector) => page.locator(selector).innerText();

/** Types a program and runs it. */
export async function runText(page, code, notation = "Text") {
  await choice(page, notation).check();
  await page.locator("#attempt").fill(code);
  return replyTo(page, "/run", () => page.locator("#run").click());
}

/** Skips to the end of the run that is playing, and gives the verdict. */
export async function verdict(page) {
  await page.getByRole("slider").press("End");
  return text(page, "#verdict:not(:empty)");
}

/** Runs the program that the editor holds to its end, and gives it on one line. */
export async function program(page) {
  await replyTo(page, "/run", () => page.locator("#run").click());
  await verdict(page);
  return (await sentTo(page, "run")).code.replace(/\s+/g, " ").trim();
}
