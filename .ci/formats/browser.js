// Drives the playground in headless Chromium: the one on the path, or the one that CHROMIUM names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1366, height: 657 } };
export const PHONE = { viewport: { width: 390, height: 720 }, isMobile: true, hasTouch: true, deviceScaleFactor: 2 };

export function startBrowser() {
  const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page that fails its test on a script error, a breach of the content security policy, or a call to another host. */
export async function newPage(t, browser, origins, options) {
  const page = await browser.newPage({ ...DESKTOP, locale: "en", reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(20_000);
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.stack));
  page.on("request", (request) => {
    const { origin, protocol } = new URL(request.url());
    if (protocol !== "data:" && !origins.includes(origin)) page.faults.push(request.url());
  });
  page.on(
    "console",
    (message) => /status of (40[13]|422|503)/.test(message.text()) || page.faults.push(message.text()),
  );
  t.after(async () => {
    await page.close();
    assert.deepEqual(page.faults, []);
  });
  return page;
}

export const settled = (page) => page.locator("[aria-busy]").first().waitFor({ state: "detached" });

/** Does `act`, and waits until the page has shown the reply of `path`, which it returns. */
export async function replyTo(page, path, act) {
  const [response] = await Promise.all([page.waitForResponse((response) => response.url().endsWith(path)), act()]);
  await settled(page);
  return response.json();
}

/** Saves a screenshot, and checks that the page fits the screen and keeps axe's accessibility rules. */
export async function review(page, name) {
  await page.screenshot({ path: `target/playground/${name}.png`, fullPage: true, caret: "initial" });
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
  const [request] = await Promise.all([page.waitForRequest(/\/run$/), page.locator("#run").click()]);
  await settled(page);
  await verdict(page);
  return request.postDataJSON().code.replace(/\s+/g, " ").trim();
}
