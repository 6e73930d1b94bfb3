// Takes docs/playground.png.

import { choice, replyTo, runText, startBrowser } from "./browser.js";
import { startService } from "./service.js";

const [service, browser] = await Promise.all([startService(), startBrowser()]);
try {
  const page = await browser.newPage({ viewport: { width: 1360, height: 880 }, reducedMotion: "reduce" });
  const address = `${service.url}/#domain=karel&sketch=While{If}&seed=${process.argv[2] ?? 3}`;
  const { solution } = await replyTo(page, "/synthesize", () => page.goto(address));
  await runText(page, solution.code);
  await choice(page, "Blocks").check();
  await replyTo(page, "/run", () => page.locator("#run").click());
  const timeline = page.getByRole("slider");
  await timeline.fill(String(Math.round((await timeline.getAttribute("max")) * 0.6)));
  await timeline.blur();
  await page.screenshot({ path: "docs/playground.png", fullPage: true, caret: "initial" });
} finally {
  service.stop();
  await browser.close();
}
