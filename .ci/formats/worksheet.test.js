// The worksheet, printed to PDF by Chromium and read back by Poppler.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import { button, choice, newPage, nextTab, replyTo, review, settled, startBrowser, text } from "./browser.js";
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
      await page.getByLabel("Kind of quiz").selectOption(kind);
      await settled(page);
    }
    await page.locator("#keep").click();
  }
  await page.getByRole("link", { name: "Print" }).click();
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
  const printed = execFileSync("pdftotext", ["-raw", "-", "-"], {
    input: await page.pdf({ format }),
    encoding: "utf8",
  });
  await page.locator("article > i").evaluateAll((tags) => tags.forEach((tag) => tag.remove()));
  const pages = printed.split("\f").slice(0, -1);
  for (let index = 0; index < (await page.locator("article").count()); index++) {
    const [first, last] = ["top", "bottom"].map((edge) =>
      pages.findIndex((text) => text.includes(`@${edge}${index}@`)),
    );
    assert.ok(first >= 0 && first === last, `part ${index} is on pages ${first} to ${last}`);
  }
  assert.equal(pages.length, await page.locator(".sheet").count());
  return pages;
}

/** Changes an option, and waits for the new pages. */
async function change(page, act) {
  await act();
  await page.locator("#print:enabled").waitFor({ timeout: 120_000 });
}

async function setVariants(page, count) {
  await page.getByLabel("Variants").fill(String(count));
  await change(page, () => page.getByLabel("Variants").blur());
}

test("tasks and quizzes print whole, and the answers apart", async (t) => {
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
    assert.doesNotMatch(pages.join(), /Answer|def solve|✕/);
  }
  await change(page, () => button(page, "Remove 8").click());
  assert.equal(await page.locator("article").count(), 7);
  await change(page, () => choice(page, "Answers").check());
  await review(page, "worksheet-answers");
  assert.match((await print(page, "answers", "A4")).join(), /Answer: [A-D][^]*def solve/);
});

test("six tasks for 25 students take two or three pages each, and every page says whose it is", async (t) => {
  const page = await gather(t, [
    ["domain=maze&concept=loop"],
    ["domain=maze&sketch=RepeatUntil{If}"],
    ["domain=karel&sketch=While", "fill"],
    ["domain=karel&sketch=While{If}"],
    ["domain=bee&sketch=Repeat{If}"],
    ["domain=farmer&sketch=While"],
  ]);
  await page.getByLabel("Title").fill("<b>Loops</b>");
  await setVariants(page, 25);
  const pages = await print(page, "variants", "Letter");
  t.diagnostic(`${pages.length} pages`);
  assert.ok(pages.length <= 75, `${pages.length} pages`);
  for (const printed of pages) assert.match(printed, /<b>Loops<\/b>\s*·\s*Variant \d+\s+Name:\s+\d \/ \d/);
});

test("the variants stay the same after a reload, a removal and more students", async (t) => {
  let page = await gather(t, [
    ["domain=bee&concept=loop"],
    ["domain=maze&sketch=RepeatUntil{If}"],
    ["domain=karel&sketch=While", "fill"],
  ]);
  const parts = () => page.locator("article .beside").evaluateAll((all) => all.map((part) => part.innerHTML));
  await setVariants(page, 4);
  const handedOut = await parts();
  assert.equal(new Set(handedOut).size, 12);
  const address = page.url();
  page = await nextTab(page);
  await change(page, () => page.goto(address));
  assert.deepEqual(await parts(), handedOut);
  await change(page, () => button(page, "Remove 1").click());
  await setVariants(page, 6);
  assert.deepEqual(
    (await parts()).slice(0, 8),
    handedOut.filter((_, index) => index % 3),
  );

  await change(page, () => page.getByLabel("both sides").check());
  const pages = await print(page, "both-sides", "A4");
  assert.deepEqual(
    pages.map((printed) => /1 \/ \d/.test(printed)),
    Array(6).fill([true, false]).flat(),
  );
});

test("a level of 128 grids prints a few that can be read, and says so", async (t) => {
  const rows = (index) => [
    ...Array(7).fill("# # # # # # # #"),
    [">", ...Array(index % 6).fill("."), "*", ...Array(6 - (index % 6)).fill("#")].join(" "),
  ];
  const task = { domain: "maze", grids: Array.from({ length: 128 }, (_, index) => ({ start: rows(index) })) };
  const page = await newPage(t, browser, [service.url]);
  await page.goto(`${service.url}/#task=${Buffer.from(JSON.stringify(task)).toString("base64url")}`);
  await page.locator("#keep").click();
  await change(page, () => page.getByRole("link", { name: "Print" }).click());
  assert.match(await text(page, "article"), /124 more grids/);
  const widths = await page.locator(".board").evaluateAll((all) => all.map((board) => board.clientWidth));
  assert.ok(widths.length === 4 && widths.every((pixels) => pixels / 8 > 15), String(widths));
});
