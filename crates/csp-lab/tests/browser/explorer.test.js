// Run by tests/explorer.rs, which writes the pages into the folder PAGES.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launch, settle } from "./chromium.js";

const browser = await launch();
after(() => browser.close());

/** Runs `body` on a page, offline, and fails on any error that the page raises. */
function onPage(title, name, body, options = {}) {
  test(title, async () => {
    const page = await browser.newPage({ offline: true, ...options });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("requestfailed", (request) => errors.push(request.url()));
    await page.goto(pathToFileURL(`${process.env.PAGES}/${name}.html`).href);
    const texts = async (selector) => {
      await settle(page);
      return page.locator(selector).allTextContents();
    };
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      await settle(page);
    };
    await settle(page);
    await body({ page, texts, press });
    assert.deepEqual(errors, []);
    await page.close();
  });
}

onPage("the counters end at the known effort", "queens", async ({ texts, press }) => {
  await press("End");
  assert.deepEqual(await texts(".nodes .count"), ["894", "130"]);
  assert.deepEqual(await texts(".solutions .count"), ["4", "4"]);
  assert.deepEqual(await texts("#comparison"), ["fc never visits 764 of the 894 nodes of bt."]);
});

onPage("steps are explained, forwards and backwards", "queens", async ({ texts, press }) => {
  await press("ArrowRight", "ArrowRight");
  const [bt, fc] = await texts(".story");
  assert.match(bt, /^Try row 1 = 0\.Dead end: the constraint “.*0 and 1.*” cannot be met/);
  assert.match(fc, /^fc never visits this node\. row 1 = 0 was removed .* decision row 0 = 0/);
  await press("ArrowLeft");
  assert.match((await texts(".story"))[1], /^Try row 0 = 0\. That removes 10 values/);
});

onPage("a removed value names its cause", "queens", async ({ page, texts, press }) => {
  await press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight");
  await page.getByLabel("row 3 = 3, removed").click();
  assert.match((await texts(".why"))[1], /0 and 3.*, after the decision row 0 = 0/);
  await page.getByText("Go there").click();
  assert.deepEqual(await texts("#position"), ["Step 1 of 894"]);

  await page.locator(".picture").last().focus();
  await press("ArrowDown", "ArrowDown", "ArrowRight", "Enter");
  assert.match((await texts(".why"))[1], /^row 1 = 1 was removed/);
});

onPage("it plays, scrubs, zooms and follows a click", "queens", async ({ page, texts, press }) => {
  await page.selectOption("#speed", "10000");
  await page.click("#play");
  await page.getByText("Step 894 of 894").waitFor();
  await page.fill("#slider", "100");
  assert.deepEqual(await texts("#position"), ["Step 100 of 894"]);

  const canvas = page.locator("canvas").first();
  const drawing = () => canvas.evaluate((it) => it.toDataURL());
  const whole = await drawing();
  await press("+");
  assert.notEqual(await drawing(), whole);
  await press("0");
  assert.equal(await drawing(), whole);
  await canvas.click({ position: { x: (await canvas.boundingBox()).width / 2, y: 20 } });
  assert.deepEqual(await texts("#position"), ["Step 0 of 894"]);
});

onPage("a backjump shows its conflict set", "jumps", async ({ texts, press }) => {
  await press("j");
  const [sentence] = await texts(".story .jump");
  assert.match(sentence, /row 5 has run out .* \{row 0 = 0, row 1 = 2, row 2 = 4, row 3 = 1\}/);
  assert.deepEqual(await texts(".culprit .name"), ["row 0", "row 1", "row 2", "row 3"]);
});

onPage("trees that branch differently are not matched", "unlike", async ({ texts, press }) => {
  assert.match((await texts("#comparison"))[0], /cannot be matched/);
  await press("End");
  assert.deepEqual(await texts(".solutions .count"), ["4", "4"]);
});

onPage("a cut recording says so", "cut", async ({ texts }) => {
  assert.match((await texts("#notices p"))[0], /bt is cut after 1,000 nodes/);
  assert.doesNotMatch((await texts("#comparison"))[0], /bt never visits/);
});

onPage("a Sudoku is a grid", "sudoku", async ({ texts, press }) => {
  await press("s");
  assert.equal((await texts(".sudoku .summary")).slice(0, 9).join(""), "534678912");
});

onPage("names stay text", "markup", async ({ page, texts, press }) => {
  await press("ArrowRight");
  await page.getByLabel("x1 = 0, just removed").click();
  assert.deepEqual(await texts("h1, .current .name"), ["</script><b>", "</script><b>"]);
  assert.match((await texts(".why"))[0], /the constraint “<\/script><b>”/);
  assert.equal(await page.locator("b:not(.count)").count(), 0);
});

onPage("huge domains are shown by their exact bounds", "huge", async ({ texts }) => {
  assert.deepEqual(await texts(".table .summary"), [
    "{4611686018427387902, 4611686018427387903}",
    "0 … 4611686018427387903 (4,611,686,018,427,387,904 values)",
  ]);
});

onPage("a model with no variables has its one solution", "empty", async ({ texts }) => {
  assert.deepEqual(await texts(".solutions .count"), ["1", "1"]);
});

onPage(
  "nothing sticks out on a dark phone",
  "queens",
  async ({ page }) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);
