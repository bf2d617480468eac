/** One browser and one server for all the tests, and what they share. */
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = path.join(ROOT, "build-web");
export const COMMAND = process.env.TARN_COMMAND ?? path.join(ROOT, "build/bin/tarn");
export const SCRATCH = fs.mkdtempSync(path.join(os.tmpdir(), "tarn-web-"));

/** Only a test that has failed waits this long. */
const PATIENCE_MS = Number(process.env.TARN_PATIENCE ?? 180) * 1000;
const POLL_MS = 40;

/** Coarse and still, so that only the test stirs it. */
export const STILL = "[fluid]\ngrid = 48 32\ndye_grid = 96 64\ndye_fade = 0\n[ink]\nbloom = 0\n";
export const COARSE = "fluid.grid=48+27&fluid.dye_grid=96+54";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
const HOST_PAGE = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
<canvas width="120" height="80" style="display: block"></canvas>
<script type="module">import { Tarn } from "./package/index.js"; window.Tarn = Tarn;</script>`;

/** The site is below /site/, as it may be on any host, and SCRATCH below /scratch/. */
function serve() {
  return http.createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const name = decodeURIComponent(pathname).replace(/\/$/, "/index.html");
    const file = name.startsWith("/scratch/")
      ? path.join(SCRATCH, name.slice("/scratch/".length))
      : path.join(name === "/spy.js" ? path.join(ROOT, "tests/web") : BUILD, name);
    const isThere = name === "/site/host.html" || fs.existsSync(file);
    const type = TYPES[path.extname(name)] ?? "application/octet-stream";
    response.writeHead(isThere ? 200 : 404, {
      "content-type": type,
      "access-control-allow-origin": "*",
    });
    if (name === "/site/package/worker.js")
      response.write(`import "/spy.js?${request.headers.cookie ?? ""}";`);
    response.end(name === "/site/host.html" ? HOST_PAGE : isThere ? fs.readFileSync(file) : "");
  });
}

/** Starts a server on a free port, and returns its origin. */
export async function listen() {
  const server = serve().listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
}

export const ORIGIN = await listen();

/* On Mesa's llvmpipe, with its cache of shaders, the tests are several times faster than on the
 * browser's own SwiftShader, which TARN_ANGLE=swiftshader chooses. */
const MESA = {
  EGL_PLATFORM: "surfaceless",
  LIBGL_ALWAYS_SOFTWARE: "1",
  GALLIVM_PERF: "nopt",
  LP_NUM_THREADS: "0",
};
const FLAGS =
  "--use-gl=angle --enable-gpu --ignore-gpu-blocklist --enable-unsafe-swiftshader --disable-gpu-watchdog";

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
  env: { ...process.env, ...MESA },
  args: [
    ...FLAGS.split(" "),
    `--use-angle=${process.env.TARN_ANGLE ?? "gl-egl"}`,
    "--js-flags=--expose-gc",
  ],
});

after(async () => {
  await browser.close();
  fs.rmSync(SCRATCH, { recursive: true });
});

/**
 * Waits until `look` gives something true, and returns that.
 * @template T
 * @param {string} what
 * @param {() => T} look
 */
export async function until(what, look) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS;) {
    const seen = await look();
    if (seen) return /** @type {NonNullable<Awaited<T>>} */ (seen);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return assert.fail(`it never came about that ${what}`);
}

/**
 * A test in a tab of its own. It fails on any error or warning in the console, on an error of GL's,
 * and on a request to another host.
 * @param {string} name
 * @param {BrowserContextOptions & {allowed?: RegExp}} options `allowed` matches lines to expect
 * @param {(page: Page, context: import("node:test").TestContext) => Promise<void>} body
 */
export function tabTest(name, { allowed, ...options }, body) {
  test(name, async (running) => {
    const viewport = { width: 360, height: 400 };
    const context = await browser.newContext({ viewport, baseURL: ORIGIN, ...options });
    /** @type {string[]} */
    const complaints = [];
    context.setDefaultTimeout(PATIENCE_MS);
    context.on(
      "console",
      (line) => /error|warning/.test(line.type()) && complaints.push(line.text()),
    );
    context.on("weberror", (error) => complaints.push(String(error.error())));
    context.on("request", (request) => {
      if (!/^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()))
        complaints.push(request.url());
    });
    try {
      const page = await context.newPage();
      /* What the browser itself says of a worker, such as WebGL's warnings, comes only this way. */
      const session = await context.newCDPSession(page);
      session.on(
        "Log.entryAdded",
        ({ entry }) => /error|warning/.test(entry.level) && complaints.push(entry.text),
      );
      await session.send("Log.enable");
      await body(page, running);
      for (const worker of page.workers()) await worker.evaluate(() => self.spy?.checkErrors());
    } finally {
      await context.close();
    }
    assert.deepEqual(
      [...new Set(complaints)].filter((line) => !allowed?.test(line)),
      [],
    );
  });
}

/**
 * Opens an empty page with a canvas and the package, and starts `window.tarn` on it.
 * @param {Page} page
 * @param {import("../../web/package/types.js").Options} [options] without them it starts nothing
 */
export async function openHost(page, options) {
  await page.goto("/site/host.html");
  if (!options) return;
  await page.evaluate((given) => {
    window.tarn = new Tarn(document.getElementsByTagName("canvas")[0], given);
    return tarn.ready;
  }, options);
}

/**
 * Opens the site, and waits for its first scene.
 * @param {Page} page
 * @param {string} link
 */
export async function openSite(page, link) {
  await page.goto(`/site/${link}`);
  await page.locator("#dock").waitFor();
}

/**
 * A picture's RGBA bytes.
 * @param {Buffer} file
 */
export function decode(file) {
  const convert = (/** @type {string[]} */ ...output) =>
    execFileSync("convert", ["-", ...output], { input: file, maxBuffer: 1 << 28 });
  const [width, height] = convert("-format", "%w %h", "info:").toString().split(" ").map(Number);
  return { width, height, bytes: convert("-depth", "8", "rgba:-") };
}

/** @typedef {ReturnType<typeof decode>} Picture */

/**
 * @param {string} scene
 * @param {{width: number, height: number}} size
 * @param {number} seconds
 * @param {Record<string, string>} settings
 */
export async function renderOnDesktop(scene, { width, height }, seconds, settings = {}) {
  const file = path.join(SCRATCH, `${path.basename(scene)}.desktop.png`);
  const sets = Object.entries(settings).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
  const options = `-q --device software --backend fragment --size ${width}x${height} --time ${seconds}`;
  const env = { ...process.env, ...MESA };
  await promisify(execFile)(
    COMMAND,
    ["render", scene, ...options.split(" "), ...sets, "-o", file],
    { env },
  );
  return decode(fs.readFileSync(file));
}

/**
 * The PNG that `window.tarn` gives.
 * @param {Page} page
 */
export async function pictureFile(page) {
  const bytes = await page.evaluate(async () => [
    ...new Uint8Array(await (await tarn.screenshot()).arrayBuffer()),
  ]);
  return Buffer.from(bytes);
}

/**
 * What the browser shows on a canvas.
 * @param {Page} page
 */
export async function shown(page, index = 0) {
  const clip = (await page.locator("canvas").nth(index).boundingBox()) ?? undefined;
  return decode(await page.screenshot({ clip }));
}

/**
 * RGBA at a share of the width and the height, from the top left.
 * @type {(picture: Picture, x: number, y: number) => number[]}
 */
export function pixel({ width, height, bytes }, x, y) {
  const at = 4 * (Math.floor(y * height) * width + Math.floor(x * width));
  return [...bytes.subarray(at, at + 4)];
}

/** @type {(picture: Picture, x: number, y: number) => number} */
export function brightness(picture, x, y) {
  return Math.max(...pixel(picture, x, y).slice(0, 3));
}

/**
 * The mean difference of colour, in 8-bit levels.
 * @type {(a: Picture, b: Picture) => number}
 */
export function difference(a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  const sum = a.bytes.reduce(
    (all, byte, i) => all + (i % 4 < 3 ? Math.abs(byte - b.bytes[i]) : 0),
    0,
  );
  return sum / (3 * a.width * a.height);
}
