// The worksheet, printed to PDF by Chromium and read back by Poppler.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import { button, choice, newPage, replyTo, review, settled, startBrowser } from "./browser.js";
import { startService } from "./service.js";

let service;
let browser;
before(async () => ([service, browser] = await Promise.all([startService(), startBrowser()])));
after(() => Promise.all([service.stop(), browser.close()]));

/** Each item is a task's address, and the kind of quiz on it, if any. */
async function gather(t, items) {
  const page = await newPage(t, browser, [service.url], { colorScheme: "dark" });
  for (const [address, kind] of items) {
    await page.goto("about:blank");
    await replyTo(page, "/synthesize", () => page.goto(`${service.url}/#${address}&seed=1`));
    if (kind) {
      await replyTo(page, "/quiz", () => choice(page, "Quiz").check());
      await replyTo(page, "/quiz", () => page.getByLabel("Kind of quiz").selectOption(kind));
    }
    await page.locator("#keep").click();
  }
  await page.getByRole("link", { name: `Print (${items.length})` }).click();
  await page.locator("#print:enabled").waitFor();
  return page;
}

/** The text of each printed page. Tags at the head and foot of each task show which page they fell on. */
async function print(page, name, format) {
  const path = `target/playground/${name}.pdf`;
  await page.pdf({ path, format });
  await page.locator("article").evaluateAll((articles) =>
    articles.forEach((article, index) => {
      for (const edge of ["top", "bottom"]) {
        const tag = Object.assign(document.createElement("i"), { textContent: `@${edge}${index}@` });
        tag.style.cssText = `position: absolute; right: 0; ${edge}: 2mm; font-size: 6pt`;
        article.append(tag);
      }
    }),
  );
  const text = execFileSync("pdftotext", ["-raw", "-", "-"], { input: await page.pdf({ format }), encoding: "utf8" });
  await page.locator("article > i").evaluateAll((tags) => tags.forEach((tag) => tag.remove()));
  const pages = text.split("\f").slice(0, -1);
  for (let index = 0; index < (await page.locator("article").count()); index++) {
    const [first, last] = ["top", "bottom"].map((edge) =>
      pages.findIndex((text) => text.includes(`@${edge}${index}@`)),
    );
    assert.ok(first >= 0 && first === last, `part ${index} is on pages ${first} to ${last}`);
  }
  return pages;
}

test("tasks and quizzes print whole, with the answers on pages of their own", async (t) => {
  const page = await gather(t, [
    ["domain=maze&sketch=RepeatUntil{IfElse}"],
    ["domain=karel&sketch=While{If}"],
    ["domain=bee&sketch=Repeat{If}", "fill"],
    ["domain=maze&sketch=Repeat", "predict"],
    ["domain=farmer&sketch=While", "debug"],
    ["domain=karel&sketch=While{While}", "order"],
    ["domain=lists&sketch=Sum(Filter(?, x))"],
    ["domain=karel&sketch=Repeat{If}&side=24&grid_count=4"],
  ]);
  await review(page, "worksheet");
  for (const format of ["Letter", "A4"]) {
    const pages = await print(page, "worksheet", format);
    const answers = pages.findIndex((text) => text.includes("Answers"));
    assert.ok(answers > 1 && pages[answers].startsWith("Answers"));
    assert.doesNotMatch(pages.slice(0, answers).join(), /Answer:|def solve|Remove/);
  }
  await button(page, "Remove 8").click();
  await settled(page);
  assert.equal(await page.locator("article").count(), 2 * 7);
});

test("each student gets a variant that starts a page", async (t) => {
  const page = await gather(t, [["domain=maze&sketch=RepeatUntil{If}"], ["domain=karel&sketch=While", "fill"]]);
  await page.getByLabel("Title").fill("<b>Loops</b>");
  await page.getByLabel("Variants").fill("6");
  await replyTo(page, "/batch", () => page.getByLabel("Variants").blur());
  assert.equal(await page.locator("#sheet-error").innerText(), "");
  const mazes = await page.locator(".top + article .stills").evaluateAll((all) => all.map((maze) => maze.innerHTML));
  assert.equal(new Set(mazes).size, 6);
  const pages = await print(page, "variants", "A4");
  assert.equal(pages.filter((text) => /^<b>Loops<\/b> · Variant \d/.test(text)).length, 6);
});
