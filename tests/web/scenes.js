/** Each shipped scene, in the browser and by the desktop's command, with the same settings. */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import {
  ROOT,
  decode,
  difference,
  openHost,
  pictureFile,
  renderOnDesktop,
  tabTest,
} from "./support.js";

const SIZE = { width: 160, height: 90 };
const SECONDS = 0.5;

/** The mean differences that are allowed, in 8-bit levels. The desktop's picture is llvmpipe's. */
const LIMITS =
  process.env.TARN_ANGLE === "swiftshader" ? { lake: 2, other: 6 } : { lake: 0.1, other: 0.1 };

/** For a scene that has the section. @type {Record<string, Record<string, string>>} */
const COARSE = {
  fluid: { "fluid.grid": "64 36", "fluid.dye_grid": "128 72" },
  water: {
    "water.grid": "64 36",
    "water.caustics_grid": "64 36",
    "water.surface_resolution": "32",
  },
  sph: { "sph.spacing": "0.045" },
  rain: { "rain.glass_grid": "256 144" },
};

/** The rest keep their own, so that each set is drawn at two levels. @type {Record<string, string>} */
const QUALITY = { dambreak: "high", fountain: "low", lake: "low", pour: "low", stream: "high" };

const folder = path.join(ROOT, "assets/scenes");
for (const scene of fs.readdirSync(folder).map((file) => path.basename(file, ".ini"))) {
  tabTest(`${scene} is near the desktop's picture`, {}, async (page, running) => {
    const text = fs.readFileSync(path.join(folder, `${scene}.ini`), "utf8");
    const settings = Object.fromEntries(
      Object.entries(COARSE).flatMap(([kind, keys]) =>
        text.includes(`[${kind}]`) ? Object.entries(keys) : [],
      ),
    );
    if (QUALITY[scene]) settings["stage.quality"] = QUALITY[scene];
    const desktop = renderOnDesktop(scene, SIZE, SECONDS, settings);
    await openHost(page);
    await page.evaluate(
      async ({ options, size, seconds }) => {
        const [canvas] = document.getElementsByTagName("canvas");
        canvas.style.display = "none";
        window.tarn = new Tarn(canvas, options);
        await tarn.advance(seconds);
        tarn.resize(size.width, size.height);
      },
      { options: { scene, settings, exact: true, paused: true }, size: SIZE, seconds: SECONDS },
    );
    const file = await pictureFile(page);
    if (process.env.TARN_PICTURES)
      fs.writeFileSync(path.join(process.env.TARN_PICTURES, `${scene}.png`), file);
    const levels = difference(decode(file), await desktop);
    running.diagnostic(`${levels.toFixed(3)} levels apart`);
    const limit = scene === "lake" ? LIMITS.lake : LIMITS.other;
    assert.ok(levels < limit, `it is ${levels} levels from the desktop's`);
  });
}
