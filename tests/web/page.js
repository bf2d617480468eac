/** The page's controls, links and messages. */
import assert from "node:assert/strict";
import { COARSE, ORIGIN, STILL, openSite, tabTest, until } from "./support.js";

/** @import { Page } from "playwright-core" */

const STILL_VISITOR = /** @type {const} */ ({ reducedMotion: "reduce" });
const TUNNEL = `#scene=tunnel&${COARSE}`;

/** So that progress shows for long enough to be seen. @param {Page} page */
function compileSlowly(page) {
  return page.context().addCookies([{ name: "without", value: "haste", url: ORIGIN }]);
}

/** @param {Page} page */
function describe(page) {
  return page.evaluate(() => tarn.describe());
}

/**
 * @param {Page} page
 * @param {string} name
 */
function press(page, name) {
  return page.getByRole("button", { name }).first().click();
}

tabTest(
  "a link restores its scene and its settings",
  { ...STILL_VISITOR, permissions: ["clipboard-read", "clipboard-write"] },
  async (page) => {
    await openSite(page, TUNNEL);
    await press(page, "Settings");
    await press(page, "Paper");
    await page.getByRole("slider", { name: "Vorticity" }).fill("12");
    await until("the address has it", () => page.url().includes("fluid.vorticity=12"));
    await press(page, "Open and save");
    await press(page, "Copy a link");
    await page.getByText("The link is copied").waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    const sent = await describe(page);

    await page.goto("about:blank");
    await openSite(page, `${new URL(link).hash}&fbclid=1`);
    const received = await describe(page);
    assert.deepEqual([received.title, received.sections], ["tunnel", sent.sections]);
    assert.equal(received.settings["ink.style"], "paper");

    /* A scene of one's own travels whole, and Back returns to the one before. */
    const own = `; Ünïcödé\n${STILL}`;
    await page
      .locator("#chooser")
      .setInputFiles({ name: "own.ini", mimeType: "", buffer: Buffer.from(own) });
    await until("the address has the scene", () => page.url().includes("#ini="));
    await page.reload();
    await page.locator("#dock").waitFor();
    assert.equal((await describe(page)).scene, own);
    await page.goBack();
    await until(
      "it is back",
      async () =>
        (await describe(page).catch(() => undefined))?.settings["fluid.vorticity"] === "12",
    );
  },
);

tabTest("a bad link gives a message, which is never markup", STILL_VISITOR, async (page) => {
  await openSite(page, TUNNEL);
  const markup = "<img src=x onerror=alert(1)>";
  /** @type {[string, string][]} */
  const links = [
    [`scene=${markup}`, `there is no scene '${markup}'`],
    [`scene=tunnel&fluid.vorticity=${markup}`, markup],
    ["scene=//127.0.0.1:1/x.ini", "there is no scene"],
    ["scene=tunnel&fluid.grid=99999+2", "fluid.grid"],
    ["scene=tunnel&fluid.stir=1%0Afluid.stir=2", "one line"],
    ["ini=eJzzSM3JyV", "damaged or cut short"],
    ["%E0.%A4%A", "there is no section"],
    ["scene=tunnel&drawn=eJzLTq0EAAKHAUo", "a drawing cannot hold 'key'"],
  ];
  for (const [link, expected] of links) {
    await page.evaluate((hash) => (location.hash = hash), link);
    await page.locator("#error").getByText(expected).waitFor();
    assert.equal(await page.locator("#error img").count(), 0);
    assert.equal((await describe(page)).title, "tunnel");
    await press(page, "OK");
  }
});

tabTest(
  "after a bad link at the start, it says so and opens the first scene",
  { allowed: /404/ },
  async (page) => {
    await compileSlowly(page);
    await page.goto("/site/#scene=nowhere");
    await page.getByText("This link did not open: there is no scene 'nowhere'").waitFor();
    await page.getByText("Compiling shaders").waitFor();
  },
);

tabTest("it shows progress, and never holds the page", STILL_VISITOR, async (page) => {
  await compileSlowly(page);
  await page.addInitScript(() => {
    const seen = { shares: new Set() };
    Object.assign(window, { seen });
    new MutationObserver(() => seen.shares.add(document.querySelector("progress")?.value)).observe(
      document,
      { subtree: true, attributeFilter: ["value"] },
    );
  });
  await openSite(page, TUNNEL);
  assert.ok(Number(await page.evaluate("seen.shares.size")) >= 3, "the bar did not move");
  await page.locator("#progress").waitFor({ state: "hidden" });

  /* The sheet opens while the worker is in the middle of one long call. */
  await page.evaluate(() => {
    tarn.advance(3600).catch(() => {});
  });
  await press(page, "Settings");
  await page.getByRole("slider", { name: "Vorticity" }).waitFor();
  await page.evaluate(() => tarn.destroy());
});

tabTest("it can be used by keyboard alone", STILL_VISITOR, async (page) => {
  await openSite(page, TUNNEL);
  const focused = () => page.evaluate(() => document.activeElement?.ariaLabel ?? "");
  const tabTo = async (/** @type {string} */ selector) => {
    for (let i = 0; i < 30 && !(await page.locator(`${selector}:focus`).count()); i++)
      await page.keyboard.press("Tab");
  };
  await tabTo("[aria-controls=settings]");
  await page.keyboard.press("Enter");
  await tabTo("[data-path='fluid.vorticity'] [type=range]");
  await page.keyboard.press("ArrowRight");
  await until(
    "it changes",
    async () => Number((await describe(page)).settings["fluid.vorticity"]) > 0,
  );
  await page.keyboard.press("Escape");
  assert.equal(await focused(), "Settings");
  await page.keyboard.press("t");
  await page.keyboard.press("v");
  await until("the view changes", async () => (await describe(page)).view === "dye");
  await page.keyboard.press("h");
  await page.getByText("The next tool").waitFor();
  await page.locator("#liquid").focus();
  await page.keyboard.press("Space");
  await page.getByRole("button", { name: "Pause" }).waitFor();
});

tabTest(
  "every parameter has a labelled control, which fits a small phone",
  { ...STILL_VISITOR, viewport: { width: 320, height: 480 }, hasTouch: true, isMobile: true },
  async (page) => {
    await compileSlowly(page);
    await openSite(page, TUNNEL);
    await press(page, "Settings");
    const { sections, scenes } = await describe(page);
    assert.ok((await page.locator("#settings .row").count()) <= 8, "only a few come first");
    for (const title of ["All settings", "Fluid", "Ink"])
      await page.locator("summary", { hasText: title }).click();
    for (const { path } of sections.flatMap((section) => section.parameters))
      await page.locator(`details [data-path="${path}"]`).waitFor({ state: "attached" });
    const faults = await page.evaluate(() =>
      [...document.querySelectorAll("#settings input, #settings select, #dock button")]
        .filter((control) => {
          const { left, right, height } = control.getBoundingClientRect();
          const isLabelled =
            control.ariaLabel || control.textContent || Reflect.get(control, "labels").length;
          return !isLabelled || left < 0 || right > innerWidth || height < 22;
        })
        .map((control) => control.id || control.ariaLabel),
    );
    assert.deepEqual(faults, []);

    const field = page.getByRole("spinbutton", { name: "Vorticity" }).first();
    await field.fill("-5");
    await field.press("Enter");
    await page.locator("#error").getByText("fluid.vorticity").waitFor();
    await until("the field goes back", async () => (await field.inputValue()) === "0");

    await page.locator("#scene-button").click();
    assert.equal(await page.locator("#scene-list button").count(), scenes.length);
    const tops = await page
      .locator("#scene-list button")
      .evaluateAll((cards) => cards.map((card) => card.getBoundingClientRect().top));
    assert.equal(tops[0], tops[1], "two scenes fit side by side");
    await press(page, "Lake");
    await page.getByText("Compiling shaders").waitFor();
  },
);

for (const [without, says] of [
  ["webgl2", "no WebGL 2"],
  ["EXT_color_buffer_float", "cannot draw into float textures"],
]) {
  tabTest(`it says plainly that there is no ${without}`, {}, async (page) => {
    await page.context().addCookies([{ name: "without", value: without, url: ORIGIN }]);
    await page.goto("/site/");
    await page.getByRole("alert").getByText(says).waitFor();
    assert.equal(await page.locator("#progress:visible, #dock:visible").count(), 0);
  });
}
