// Drives the playground in headless Chromium: the one on the path, or the one that CHROMIUM names.

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function startBrowser() {
  const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Does `act`, and waits until the page has shown the reply of `path`, which it returns. */
export async function replyTo(page, path, act) {
  const [response] = await Promise.all([page.waitForResponse((response) => response.url().endsWith(path)), act()]);
  await page.locator("[aria-busy]").first().waitFor({ state: "detached" });
  return response.json();
}
