/** Resting, lost contexts, and leaks. */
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

const RESTLESS = { scene: STILL, settings: { "fluid.stir": 1 }, exact: true };
const QUIET_FRAMES = 20;

/** @param {boolean} value */
function hide(value) {
  return `Object.defineProperty(document, "hidden", {value: ${value}, configurable: true});
          document.dispatchEvent(new Event("visibilitychange"))`;
}

/** @param {Page} page */
function countFrames(page) {
  return page.workers()[0].evaluate(() => spy.frames);
}

/**
 * Waits until the worker has drawn nothing while the page showed many frames.
 * @param {Page} page
 */
function comesToRest(page) {
  return until("it rests", async () => {
    const before = await countFrames(page);
    await page.evaluate(async (count) => {
      for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
    }, QUIET_FRAMES);
    return (
      (await page.workers()[0].evaluate(() => spy.isIdle())) && (await countFrames(page)) === before
    );
  });
}

/** @param {Page} page */
async function runsOn(page) {
  const time = async () => (await page.evaluate(() => tarn.describe())).time;
  const before = await time();
  await until("it runs", async () => (await time()) > before + 0.1);
}

tabTest("it rests while it is paused, out of view or in a hidden tab", {}, async (page) => {
  await openHost(page, RESTLESS);
  const ways = [
    ["tarn.pause()", "tarn.resume()"],
    [`tarn.canvas.style.marginTop = "200vh"`, `tarn.canvas.style.marginTop = ""`],
    [hide(true), hide(false)],
  ];
  for (const [stop, start] of ways) {
    await page.evaluate(stop);
    await comesToRest(page);
    await page.evaluate(start);
    await runsOn(page);
  }
});

tabTest(
  "it stays still for a visitor who prefers reduced motion",
  { reducedMotion: "reduce" },
  async (page) => {
    await openHost(page, RESTLESS);
    await comesToRest(page);
    assert.equal((await page.evaluate(() => tarn.describe())).time, 0);
    assert.ok(brightness(await shown(page), 0.5, 0.5) < 4, "it must still show its first frame");
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await runsOn(page);
  },
);

tabTest("slow frames make the picture smaller", {}, async (page) => {
  await openHost(page, { ...RESTLESS, exact: false });
  await page.workers()[0].evaluate(() => (spy.frameDelay = 60));
  await until(
    "the scale falls",
    async () => (await page.evaluate(() => tarn.describe())).scale < 0.6,
  );
});

tabTest(
  "the page recovers from a lost context, with its settings",
  { allowed: /CONTEXT_LOST_WEBGL/ },
  async (page) => {
    await openSite(page, `#scene=marble&${COARSE}`);
    await page.evaluate(() => tarn.set({ "fluid.vorticity": 11 }));
    const [worker] = page.workers();
    await runsOn(page);
    await page.evaluate(hide(true));
    const { time } = await page.evaluate(() => tarn.describe());
    await worker.evaluate(() => spy.loser?.loseContext());
    await page.getByText("Waiting for the GPU").waitFor();
    const duringLoss = page.evaluate(() => tarn.set({ "fluid.dye_fade": 0.125 }));
    await worker.evaluate(() => spy.loser?.restoreContext());
    await duringLoss;
    await page.locator("#progress").waitFor({ state: "hidden" });
    const { title, settings } = await page.evaluate(() => tarn.describe());
    assert.deepEqual(
      [title, settings["fluid.vorticity"], settings["fluid.dye_fade"]],
      ["marble", "11", "0.125"],
    );
    await until(
      "the liquid is as it was",
      async () => (await page.evaluate(() => tarn.describe())).time === time,
    );
    await page.evaluate(hide(false));
    await runsOn(page);
    const picture = await shown(page);
    const colours = new Set([0.1, 0.3, 0.5, 0.7, 0.9].map((x) => String(pixel(picture, x, 0.4))));
    assert.ok(colours.size >= 4, "the marbling is not there");
  },
);

tabTest(
  "a context that is lost while a scene opens delays it",
  { allowed: /CONTEXT_LOST_WEBGL/ },
  async (page) => {
    await openHost(page, RESTLESS);
    await page.workers()[0].evaluate(() => (spy.losesAtLink = true));
    await page.evaluate(
      (scene) => tarn.open({ scene, settings: { "fluid.solver": "jacobi" } }),
      STILL,
    );
    assert.equal(await page.workers()[0].evaluate(() => spy.losesAtLink), false);
    await page.evaluate(() => tarn.splat({ radius: 0.2 }));
    await until("the splat shows", async () => {
      const [red, green, blue] = pixel(await shown(page), 0.5, 0.5);
      return red + green + blue > 100 && red + green + blue < 750;
    });
  },
);

tabTest("fifty creates and destroys leak nothing", {}, async (page) => {
  await openHost(page);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const countListeners = async () => {
    await page.evaluate(() => gc?.());
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "JSEventListeners")?.value;
  };
  /* Some are destroyed at once, some while they compile, and the rest when they have drawn. */
  const cycle = (/** @type {number} */ round) =>
    page.evaluate(
      async ({ scene, stage }) => {
        const settings = { "fluid.solver": "jacobi", "fluid.advection": "linear" };
        const pointer = stage % 2 ? "hover" : "drag";
        const liquid = new Tarn(document.getElementsByTagName("canvas")[0], {
          scene,
          settings,
          exact: true,
          pointer,
        });
        if (stage === 1)
          await new Promise((go) =>
            liquid.addEventListener(
              "progress",
              ({ detail }) => detail.stage !== "loading" && go(0),
            ),
          );
        if (stage > 1) await liquid.splat().then(() => liquid.advance(1 / 60));
        liquid.destroy();
      },
      { scene: STILL, stage: (round + 2) % 5 },
    );
  await cycle(0);
  const [worker] = page.workers();
  const listeners = await countListeners();
  for (let round = 1; round <= 50; round++) await cycle(round);
  await until("GL has no objects", () => worker.evaluate(() => spy.objects.size === 0));
  const heap = await worker.evaluate(() => spy.heap);
  assert.ok(heap.atStop - heap.atStart < 2048, `the heap kept ${heap.atStop - heap.atStart} bytes`);
  await until("every module is freed", () =>
    worker.evaluate(
      () => (gc?.(), spy.memories.length > 30 && !spy.memories.some((memory) => memory.deref())),
    ),
  );
  assert.equal(await countListeners(), listeners);
  assert.equal(page.workers().length, 1);

  await page.evaluate(() => document.getElementsByTagName("canvas")[0].remove());
  await until("the worker ends with its canvas", async () => {
    await page.evaluate(() => gc?.());
    return page.workers().length === 0;
  });
});
