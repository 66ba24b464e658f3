// Tests an HTML diff report with keyboard input only, offline, in the light and dark color schemes.
// usage: browse.mjs PAGE SCREENSHOT_DIRECTORY changes|uses
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Checks the search, the filters and the file patches of a report without uses.
 * @param {Page} page
 */
async function checkChanges(page) {
  await page.keyboard.press("/");
  await page.keyboard.type("compositeconstructcontinued");
  const binaryChanges = page.locator("#binary li:visible");
  assert.equal(await binaryChanges.count(), 2);
  assert.equal(await page.locator("#source").isVisible(), false);
  assert.match(await page.innerText("#status"), /^[2-9] of \d+ changes$/);

  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  assert.equal(await binaryChanges.count(), 0);

  const header = page.locator("#files details", { has: page.locator("summary code", { hasText: /^spirv\.h$/ }) });
  while (!(await header.evaluate((details) => details.contains(document.activeElement)))) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.match(await header.innerText(), /\+ {4}case SpvOpCompositeConstructContinuedINTEL: \*hasResult = false/);
}

/**
 * Checks the source lines of a report with uses.
 * @param {Page} page
 */
async function checkUses(page) {
  assert.equal(await page.innerText("#compile mark"), "CapabilityLongConstantCompositeINTEL");
  assert.equal(await page.innerText("#compile .use ins"), "CapabilityLongCompositesINTEL");
  assert.equal(await page.innerText("#compile .location"), "src/reader.cpp:2:10");
  assert.equal(await page.locator("del, ins").filter({ hasText: "at position" }).count(), 0);

  await page.keyboard.press("/");
  await page.keyboard.type("reader.cpp:5");
  assert.deepEqual(await page.locator("mark:visible").allInnerTexts(), ["QuantizeToF16"]);
}

const [pagePath, screenshotDirectory, scenario] = process.argv.slice(2);
const checkPage = scenario === "uses" ? checkUses : checkChanges;
const executablePath = process.env.PATH?.split(delimiter).map((directory) => join(directory, "chromium")).find(existsSync);
assert(executablePath, "chromium is not on the PATH");
await using browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

/** @type {string[]} */
const backgrounds = [];
for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  await using page = await browser.newPage({ colorScheme, offline: true, viewport: { width: 1280, height: 900 } });
  /** @type {string[]} */
  const consoleMessages = [];
  page.on("pageerror", (error) => consoleMessages.push(error.message));
  page.on("console", (message) => consoleMessages.push(message.text()));
  await page.goto(pathToFileURL(pagePath).href);
  await page.screenshot({ path: join(screenshotDirectory, `${scenario}-${colorScheme}.png`) });
  backgrounds.push(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
  assert.match(await page.innerText("h1"), /^Breaking/);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.getByText("<img src=x").first().isVisible(), true);

  await checkPage(page);
  await page.screenshot({ path: join(screenshotDirectory, `${scenario}-${colorScheme}-filtered.png`) });
  assert.deepEqual(consoleMessages, []);
}
assert.notEqual(backgrounds[0], backgrounds[1]);
