// Takes docs/playground.png.

import { replyTo, startBrowser } from "./browser.js";
import { startService } from "./service.js";

const [service, browser] = await Promise.all([startService(), startBrowser()]);
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 820 }, reducedMotion: "reduce" });
  await replyTo(page, "/synthesize", () => page.goto(`${service.url}/#domain=maze&sketch=RepeatUntil{IfElse}&seed=7`));
  await replyTo(page, "/export", () => page.getByLabel("Format").selectOption("code-org"));
  const timeline = page.getByRole("slider");
  await timeline.fill(String(Math.round((await timeline.getAttribute("max")) * 0.6)));
  await timeline.blur();
  await page.screenshot({ path: "docs/playground.png", fullPage: true, caret: "initial" });
} finally {
  service.stop();
  await browser.close();
}
