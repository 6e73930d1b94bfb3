// Takes docs/playground.png.

import { choice, replyTo, runText, startBrowser, verdict } from "./browser.js";
import { startService } from "./service.js";

const [service, browser] = await Promise.all([startService(), startBrowser()]);
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 1085 }, reducedMotion: "reduce" });
  const address = `${service.url}/#domain=karel&sketch=While{If}&seed=8`;
  const { solution } = await replyTo(page, "/synthesize", () => page.goto(address));
  // A student's usual slip: picking up without looking first.
  await runText(page, solution.code.replace(/If\(markerPresent\) { (\w+) }/, "$1"));
  await choice(page, "Blocks").check();
  await replyTo(page, "/hint", () => page.locator("#hint").click());
  await replyTo(page, "/run", () => page.locator("#run").click());
  await verdict(page);
  await page.getByRole("slider").blur();
  await page.screenshot({ path: "docs/playground.png", caret: "initial" });
} finally {
  service.stop();
  await browser.close();
}
