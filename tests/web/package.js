/** The package's calls. */
import assert from "node:assert/strict";
import {
  STILL,
  brightness,
  decode,
  difference,
  openHost,
  pictureFile,
  pixel,
  shown,
  tabTest,
  until,
} from "./support.js";

/** @import { Page } from "playwright-core" */

const PAUSED = { scene: STILL, paused: true, exact: true };

/** @param {Page} page */
async function picture(page) {
  return decode(await pictureFile(page));
}

/**
 * What a call is refused with, as "code: message".
 * @param {Page} page
 * @param {string} call
 */
async function refusal(page, call) {
  const outcome = `(async () => ${call})().then(() => "accepted", (e) => e.code + ": " + e.message)`;
  return String(await page.evaluate(outcome));
}

tabTest("a splat lands where it is told, and moves the way that it is pushed", {}, async (page) => {
  await openHost(page, PAUSED);
  await page.evaluate(async () => {
    await tarn.splat({ x: 0.25, y: 0.25, color: "#f00", radius: 0.08 });
    await tarn.advance(1 / 60);
  });
  const [red, green] = pixel(await picture(page), 0.25, 0.25);
  assert.ok(red > 150 && green < red / 2, `the splat is ${red} ${green}`);
  assert.ok(brightness(await picture(page), 0.25, 0.75) < 4);

  await page.evaluate(async () => {
    await tarn.reset();
    await tarn.splat({ dy: 3, radius: 0.1 });
    await tarn.advance(0.3);
  });
  const pushed = await picture(page);
  assert.ok(brightness(pushed, 0.5, 0.7) > 100 && brightness(pushed, 0.5, 0.3) < 20);
});

tabTest(
  "settings change while it runs, or restart it, and all or none of them",
  {},
  async (page) => {
    await openHost(page, PAUSED);
    await page.evaluate(async () => {
      await tarn.advance(0.1);
      await tarn.set({
        "ink.background_color": "#204080",
        "fluid.vorticity": 7,
        "fluid.left": "periodic",
      });
    });
    assert.ok(
      pixel(await picture(page), 0.5, 0.5).every(
        (level, i) => Math.abs(level - [32, 64, 128, 255][i]) < 3,
      ),
    );
    const live = await page.evaluate(() => tarn.describe());
    assert.equal(live.time, 0.1);
    assert.equal(live.settings["fluid.right"], "periodic");

    for (const second of [
      `"ink.strength": -1`,
      `"fluid.grid": [1e5, 1e5]`,
      `"fluid.vortcity": 1`,
    ]) {
      assert.match(
        await refusal(page, `tarn.set({"fluid.vorticity": 9, ${second}})`),
        /^invalid: /,
      );
      assert.equal(await page.evaluate(() => tarn.get("fluid.vorticity")), 7);
    }
    assert.equal((await page.evaluate(() => tarn.describe())).time, 0.1);

    await page.evaluate(() => tarn.set({ "fluid.grid": [24, 16] }));
    assert.deepEqual(await page.evaluate(() => tarn.get("fluid.grid")), [24, 16]);
    assert.equal(await page.evaluate(() => tarn.get("fluid.vorticity")), 7);
    assert.equal((await page.evaluate(() => tarn.describe())).time, 0);
  },
);

tabTest("a wrong call names its cause, and the scene runs on", { allowed: /404/ }, async (page) => {
  await openHost(page, PAUSED);
  const canvas = `document.createElement("canvas")`;
  /** @type {[string, RegExp][]} */
  const calls = [
    [`new Tarn(null)`, /^invalid: .*canvas/],
    [`new Tarn(tarn.canvas)`, /^invalid: .*already has a Tarn/],
    [`new Tarn(${canvas}.getContext("2d").canvas)`, /^invalid: .*another kind/],
    [
      `new Tarn(${canvas}, {sceen: "ink"})`,
      /^invalid: there is no option 'sceen'; allowed is scene/,
    ],
    [`tarn.open("inc")`, /^invalid: there is no scene 'inc'.*ink/],
    [`tarn.open("[fluid]\\nvorticity = lots")`, /^invalid: scene.ini:2: fluid.vorticity/],
    [`tarn.open("missing.ini")`, /^failed: cannot download .*missing.ini: 404/],
    [`tarn.set({"fluid.vortcity": 1})`, /^invalid: .*did you mean.*vorticity/],
    [`tarn.set({"fluid.vorticity": "1\\nink.bloom=1"})`, /^invalid: .*one line/],
    [`tarn.set({"fluid.picture": "/dev/urandom"})`, /^invalid: .*cannot read/],
    [`tarn.get("water.depth")`, /^invalid: this scene has no parameter/],
    [`tarn.splat({x: NaN})`, /^invalid: x is NaN/],
    [`tarn.splat({x: 300, y: 200})`, /^invalid: x is 300; allowed is -1 to 2/],
    [`tarn.set({vorticity: 3})`, /^invalid: the setting 'vorticity'/],
    [`tarn.splat({color: "blue"})`, /^invalid: splat.color/],
    [`tarn.setTool("spade")`, /^invalid: there is no tool 'spade'; allowed is hand/],
    [`tarn.setBrush({size: 0})`, /^invalid: brush.size/],
    [`tarn.resize(0, 10)`, /^invalid: width is 0/],
  ];
  for (const [call, expected] of calls) assert.match(await refusal(page, call), expected, call);
  await page.evaluate(() => tarn.splat().then(() => tarn.advance(1 / 60)));
  assert.ok(brightness(await picture(page), 0.5, 0.5) > 100);
});

tabTest(
  "it has a pixel for each of a dense screen's, and follows its box",
  { deviceScaleFactor: 2 },
  async (page) => {
    await openHost(page, PAUSED);
    const becomes = (/** @type {string} */ size) =>
      page.waitForFunction(
        (wanted) => `${tarn.canvas.width}x${tarn.canvas.height}` === wanted,
        size,
      );
    const box = async () =>
      Object.values((await page.locator("canvas").boundingBox()) ?? {}).slice(2);
    await becomes("240x160");
    assert.deepEqual(await box(), [120, 80], "a canvas with no size in CSS must not grow");
    await page.evaluate(() => (tarn.canvas.style.cssText = "width: 60px"));
    await becomes("120x80");
    await page.evaluate(() => tarn.resize(33, 44));
    await becomes("33x44");
    assert.deepEqual(await box(), [60, 40]);
    await page.evaluate(() => tarn.resize());
    await becomes("120x80");
  },
);

tabTest("the page shows through where there is no dye", {}, async (page) => {
  await openHost(page, { ...PAUSED, transparent: true });
  await page.evaluate(async () => {
    document.body.style.background = "#00ff00";
    await tarn.splat({ color: "#f00", radius: 0.15, amount: 4 });
    await tarn.advance(1 / 60);
  });
  await until("the splat shows", async () => pixel(await shown(page), 0.5, 0.5)[0] > 150);
  assert.deepEqual(pixel(await shown(page), 0.05, 0.05), [0, 255, 0, 255]);
  assert.equal(pixel(await picture(page), 0.05, 0.05)[3], 0);
  assert.match(await refusal(page, `tarn.open("pond")`), /^invalid: .*\[water\] fills the picture/);
});

tabTest("several run side by side, and one outlives another", {}, async (page) => {
  await openHost(page, PAUSED);
  await page.evaluate(async (options) => {
    const canvas = document.body.appendChild(document.createElement("canvas"));
    canvas.style = "width: 120px; height: 80px";
    const first = tarn;
    window.tarn = new Tarn(canvas, options);
    await Promise.all([first.splat({ color: "#f00" }), tarn.splat({ color: "#00f" })]);
    await Promise.all([first.advance(1 / 60), tarn.advance(1 / 60)]);
    Object.assign(window, { first });
  }, PAUSED);
  await until("each shows its own splat", async () => {
    const [one, two] = [
      pixel(await shown(page, 0), 0.5, 0.5),
      pixel(await shown(page, 1), 0.5, 0.5),
    ];
    return one[0] > one[2] + 80 && two[2] > two[0] + 80;
  });
  const before = await picture(page);
  await page.evaluate("first.destroy()");
  await until(
    "the first is clear",
    async () => String(pixel(await shown(page), 0.1, 0.1)) === "255,255,255,255",
  );
  assert.equal(difference(await picture(page), before), 0);
  assert.match(await refusal(page, "first.describe()"), /^destroyed: /);
});

tabTest("a saved state brings the liquid back", {}, async (page) => {
  await openHost(page, PAUSED);
  await page.evaluate(async () => {
    await tarn.splat({ dx: 1 });
    await tarn.advance(0.1);
    Object.assign(window, { state: await tarn.saveState() });
    await tarn.advance(0.1);
  });
  const straight = await picture(page);
  await page.evaluate("tarn.reset(); tarn.restoreState(state); tarn.advance(0.1)");
  assert.match(await refusal(page, "tarn.restoreState(state.slice(0, 999))"), /^invalid: /);
  assert.equal(difference(await picture(page), straight), 0);
});

tabTest("rain lies over a scene, and its settings open again with it", {}, async (page) => {
  await openHost(page, PAUSED);
  const hasRain = async () =>
    (await page.evaluate(() => tarn.describe())).sections.some(({ kind }) => kind === "rain");
  await page.evaluate(async () => {
    tarn.resize(16, 16);
    await tarn.setRain(true);
    await tarn.set({ "rain.mist": 0.75 });
    const { scene, settings, rain } = await tarn.describe();
    await tarn.open({ scene, settings, rain });
  });
  assert.equal(await page.evaluate(() => tarn.get("rain.mist")), 0.75);
  await page.evaluate(() => tarn.setRain(false));
  assert.equal(await hasRain(), false);
});
