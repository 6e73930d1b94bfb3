// Photographs lessons as students see them, for a rater who acts as a teacher and has not seen the code.
// `node lesson-sheets.js FOLDER CONCEPT...` makes one lesson for each concept, with a seed drawn at random.

import { mkdir, writeFile } from "node:fs/promises";
import { replyTo, settled, startBrowser } from "./browser.js";
import { startService } from "./service.js";

const TASK = `You teach programming to children of 8 to 12. Each lesson-N-PAGE.png shows four screens of one lesson on
one concept. The class has had lessons on the earlier concepts of this list: sequence, loop, nested_loop, while, if,
if_else, function, counter. Children can run their programs and ask for hints. The green answers are for you alone.
Look at every page. For each lesson, say whether you would teach it unchanged. If not, say what you would change.
Write answers.json: {"1": {"unchanged": true, "why": "..."}, ...}
`;
const SCREENS_PER_PAGE = 4;

/** @type {(screens: { picture: string, answer: string }[]) => void} */
function layOut(screens) {
  document.body.style.cssText = "display: grid; grid-template-columns: 1fr 1fr; gap: 12px; margin: 0";
  const figures = screens.map(({ picture, answer }) => {
    const figure = Object.assign(document.createElement("div"), { textContent: answer });
    figure.style.cssText = "font: 20px monospace; color: green";
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${picture}` });
    image.style.cssText = "display: block; width: 100%";
    figure.prepend(image);
    return figure;
  });
  document.body.replaceChildren(...figures);
}

const [folder, ...concepts] = process.argv.slice(2);
await mkdir(folder, { recursive: true });
await writeFile(`${folder}/TASK.md`, TASK);
const [service, browser] = await Promise.all([startService(), startBrowser()]);
try {
  const page = await browser.newPage({ viewport: { width: 1150, height: 660 }, reducedMotion: "reduce" });
  const sheet = await browser.newPage({ viewport: { width: 1900, height: 500 } });
  for (const [index, concept] of concepts.entries()) {
    const { items, domain, seed } = await service.post("/lesson", { concept, deadline_ms: 30_000 });
    console.log(`lesson ${index + 1}: ${concept} in ${domain}, seed ${seed}`);
    const { link } = await service.post("/link", { items, deadline_ms: 30_000 });
    await page.goto("about:blank");
    const screens = [];
    for (const [at, { made, quiz }] of items.entries()) {
      const step = page.getByRole("link", { name: `Task ${at + 1}`, exact: true });
      await replyTo(page, "/export", () => (at === 0 ? page.goto(service.url + link) : step.click()));
      await page.locator("#task-title").waitFor();
      await settled(page);
      const key = quiz?.question.choices ? `choice ${quiz.key.answer + 1}` : made.solution.code;
      const picture = (await page.screenshot({ fullPage: true, caret: "initial" })).toString("base64");
      screens.push({ picture, answer: `${concept}, item ${at + 1}. Answer: ${key}` });
    }
    for (let number = 1; screens.length > 0; number++) {
      await sheet.evaluate(layOut, screens.splice(0, SCREENS_PER_PAGE));
      await sheet.screenshot({ path: `${folder}/lesson-${index + 1}-${number}.png`, fullPage: true });
    }
  }
} finally {
  service.stop();
  await browser.close();
}
