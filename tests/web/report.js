/** The page that `tarn test --report` writes. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { COMMAND, SCRATCH, decode, tabTest } from "./support.js";

/** @import { Locator } from "playwright-core" */

/** `changed` was stored red and is now blue. */
function writeReport() {
  const folder = path.join(SCRATCH, "suite");
  const write = (/** @type {string} */ name, /** @type {string} */ color) =>
    fs.writeFileSync(
      path.join(folder, `${name}.ini`),
      `[scene]\nduration = 0\nsize = 64x32\n[fluid]\ngrid = 16 8\n[ink]\nbackground_color = ${color}\n`,
    );
  const run = (/** @type {string[]} */ ...options) =>
    spawnSync(COMMAND, ["test", ".", ...options], { cwd: folder }).status;
  fs.mkdirSync(folder);
  write("changed", "#f00");
  write("<img src=x> same", "#0f0");
  assert.equal(run("--update"), 0);
  write("changed", "#00f");
  assert.equal(run("--report", "report.html"), 1);
}

/**
 * The colours that are shown at a tenth, a half and nine tenths of the width, or a little past them.
 * @param {Locator} pictures
 */
async function colorsOf(pictures) {
  const { width, height, bytes } = decode(await pictures.screenshot());
  return [0.1, 0.55, 0.9].map((share) => {
    const start = 4 * (Math.floor(0.7 * height) * width + Math.floor(share * width));
    return bytes.subarray(start, start + 3).toString("hex");
  });
}

const [RED, BLUE, DIFF] = ["ff0000", "0000ff", "ff0028"];

tabTest(
  "a report slides, flips and filters",
  { viewport: { width: 800, height: 700 } },
  async (page) => {
    writeReport();
    await page.goto("/scratch/suite/report.html");
    const pictures = page.locator(".failed .pictures");
    const press = (/** @type {string} */ name) =>
      page.getByRole("button", { name, exact: true }).first().click();
    assert.deepEqual(await colorsOf(pictures), [RED, BLUE, DIFF]);

    await press("Slider");
    assert.deepEqual(await colorsOf(pictures), [RED, BLUE, BLUE]);
    const box = await pictures.boundingBox();
    assert.ok(box);
    await page.mouse.move(box.x + 0.2 * box.width, box.y + 0.5 * box.height);
    await page.mouse.down();
    await page.mouse.move(box.x + 0.7 * box.width, box.y + 0.5 * box.height);
    await page.mouse.up();
    assert.deepEqual(await colorsOf(pictures), [RED, RED, BLUE]);
    await page.getByRole("slider").press("Home");
    assert.deepEqual(await colorsOf(pictures), [BLUE, BLUE, BLUE]);

    await press("Flip");
    assert.deepEqual(await colorsOf(pictures), [BLUE, BLUE, BLUE]);
    await page.keyboard.press("Space");
    assert.deepEqual(await colorsOf(pictures), [RED, RED, RED]);
    await pictures.click();
    assert.deepEqual(await colorsOf(pictures), [BLUE, BLUE, BLUE]);
    await press("Diff");
    await press("4×");
    assert.deepEqual(await colorsOf(pictures), [DIFF, DIFF, DIFF]);
    assert.equal((await pictures.boundingBox())?.width, 4 * 64);

    const shown = page.locator("summary b:visible");
    await press("Passed");
    assert.deepEqual(await shown.allTextContents(), ["<img src=x> same"]);
    await press("All");
    await page.getByRole("searchbox").fill("CHAN");
    assert.deepEqual(await shown.allTextContents(), ["changed"]);
  },
);
