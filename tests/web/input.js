/** Real input, through the browser: a mouse, a pen, fingers, and hovering behind a page. */
import assert from "node:assert/strict";
import {
  COARSE,
  STILL,
  brightness,
  openHost,
  openSite,
  pixel,
  shown,
  tabTest,
  until,
} from "./support.js";

/** @import { Page } from "playwright-core" */

/** The link for a black page that only the test stirs. */
const BLANK = `#scene=leapfrog&${COARSE}`;

/**
 * @param {Page} page
 * @param {number[][]} places shares of the canvas
 */
function dyeShowsAt(page, places) {
  return until(`dye shows at ${places.join("; ")}`, async () => {
    const picture = await shown(page);
    return places.every(([x, y]) => brightness(picture, x, y) > 60) ? picture : undefined;
  });
}

/** @param {Page} page */
async function openBlankSite(page) {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openSite(page, BLANK);
  await page.evaluate(
    (scene) => tarn.open(scene).then(() => tarn.setBrush({ force: 0.02, size: 2 })),
    STILL,
  );
}

tabTest("on the page, a drag stirs", {}, async (page) => {
  await openBlankSite(page);
  await page.mouse.move(60, 100);
  await page.mouse.down();
  await page.mouse.move(300, 100, { steps: 4 });
  await page.mouse.up();
  const picture = await dyeShowsAt(page, [
    [0.2, 0.25],
    [0.5, 0.25],
    [0.8, 0.25],
  ]);
  assert.ok(brightness(picture, 0.5, 0.65) < 10);

  /* The right button adds no dye, so any below the stroke was carried there. */
  await page.evaluate(() => tarn.setBrush({ force: 2 }));
  await page.mouse.move(180, 60);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(180, 260, { steps: 8 });
  await page.mouse.up({ button: "right" });
  await dyeShowsAt(page, [[0.5, 0.45]]);
});

tabTest(
  "on the page, two fingers stir at once",
  { hasTouch: true, isMobile: true },
  async (page) => {
    await openBlankSite(page);
    const session = await page.context().newCDPSession(page);
    /** @type {(type: "touchStart" | "touchMove", y: number) => Promise<unknown>} */
    const touch = (type, y) =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: [54, 306].map((x, id) => ({ x, y, id })),
      });
    await touch("touchStart", 60);
    for (const y of [120, 180, 240]) await touch("touchMove", y);
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    const picture = await dyeShowsAt(
      page,
      [0.2, 0.55].flatMap((y) => [
        [0.15, y],
        [0.85, y],
      ]),
    );
    assert.ok(brightness(picture, 0.5, 0.4) < 10, "the two were joined into one stroke");
    assert.equal(await page.evaluate(() => visualViewport?.scale), 1);
  },
);

tabTest(
  "the page's tools draw, a quick save comes back, and the ambient mode ends at a key",
  {},
  async (page) => {
    await openBlankSite(page);
    const press = (/** @type {string} */ name) => page.getByRole("button", { name }).click();
    await press("Tools");
    await press("Keep this moment");
    await page.getByText("Kept the moment").waitFor();
    await press("Wall");
    await page.locator("[aria-pressed=true]", { hasText: "Wall" }).waitFor();
    await page.mouse.move(60, 40);
    await page.mouse.down();
    await page.mouse.move(300, 40, { steps: 4 });
    await page.mouse.up();
    const [red, green, blue] = pixel(await dyeShowsAt(page, [[0.5, 0.1]]), 0.5, 0.1);
    assert.ok(Math.max(red, green, blue) - Math.min(red, green, blue) < 30, "a wall is grey");
    await page.keyboard.press("b");
    await until("the wall has gone", async () => brightness(await shown(page), 0.5, 0.1) < 10);

    await page.keyboard.press("z");
    await page.locator("#dock").waitFor({ state: "hidden" });
    await page.keyboard.press("Escape");
    await page.locator("#dock").waitFor();
  },
);

tabTest("what was drawn outlasts a restart, and goes into the link", {}, async (page) => {
  await openBlankSite(page);
  await page.evaluate(() => tarn.setTool("wall"));
  await page.mouse.move(60, 120);
  await page.mouse.down();
  await page.mouse.move(300, 120, { steps: 4 });
  await page.mouse.up();
  await dyeShowsAt(page, [[0.8, 0.3]]);
  await page.evaluate(() => tarn.set({ "fluid.grid": [36, 24] }));
  await until("the address has it all", () => /grid=36.*drawn=/.test(page.url()));
  await page.reload();
  await page.locator("#dock").waitFor();
  const picture = await dyeShowsAt(page, [
    [0.3, 0.3],
    [0.55, 0.3],
    [0.8, 0.3],
  ]);
  assert.ok(brightness(picture, 0.5, 0.6) < 10);
});

tabTest("a pen that is pressed harder draws a wider line", {}, async (page) => {
  await openHost(page, { scene: STILL, exact: true });
  await page.evaluate(() => tarn.setBrush({ force: 0, size: 2, color: "#fff" }));
  const session = await page.context().newCDPSession(page);
  for (const [x, force] of [
    [30, 0.15],
    [90, 1],
  ]) {
    const pen = /** @type {const} */ ({ pointerType: "pen", button: "left", buttons: 1, force, x });
    await session.send("Input.dispatchMouseEvent", { ...pen, type: "mousePressed", y: 15 });
    await session.send("Input.dispatchMouseEvent", { ...pen, type: "mouseMoved", y: 65 });
    await session.send("Input.dispatchMouseEvent", { ...pen, type: "mouseReleased", y: 65 });
    await dyeShowsAt(page, [[x / 120, 0.5]]);
  }
  const picture = await shown(page);
  const lit = (/** @type {number} */ from) =>
    Array.from({ length: 60 }, (_, i) => brightness(picture, (from + i) / 120, 0.5)).filter(
      (level) => level > 60,
    ).length;
  assert.ok(lit(60) > 1.5 * lit(0), `the lines are ${lit(0)} and ${lit(60)} pixels wide`);
});

tabTest(
  "as a background it is stirred through the page, which still takes clicks",
  {},
  async (page) => {
    await openHost(page, { scene: STILL, exact: true, pointer: "hover" });
    await page.evaluate(() => {
      const cover = document.body.appendChild(document.createElement("a"));
      cover.href = "#clicked";
      cover.style = "position: fixed; inset: 0";
      return tarn.setBrush({ force: 0, size: 2 });
    });
    await page.mouse.move(30, 40);
    await dyeShowsAt(page, [[0.25, 0.5]]);
    await page.mouse.click(30, 40);
    await page.waitForURL(/#clicked$/);
  },
);
