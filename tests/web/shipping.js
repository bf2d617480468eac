/** What is published: the site's size, its server, and the packed package. */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  BUILD,
  ROOT,
  SCRATCH,
  STILL,
  listen,
  openHost,
  pixel,
  shown,
  tabTest,
  until,
} from "./support.js";

/** @import { Page } from "playwright-core" */

const LARGEST_DOWNLOAD = 1.5e6;

test("the whole site is at most 1.5 MB gzipped", (running) => {
  const files = execFileSync("find", [path.join(BUILD, "site"), "-type", "f"])
    .toString()
    .trim()
    .split("\n");
  const size = files.reduce((sum, file) => sum + gzipSync(fs.readFileSync(file)).length, 0);
  running.diagnostic(`${size} bytes in ${files.length} files`);
  assert.ok(size <= LARGEST_DOWNLOAD);
});

test("tools/run web serves the site on the loopback address", async () => {
  const server = spawn(path.join(ROOT, "tools/run"), ["web", "0"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  let said = "";
  server.stdout.on("data", (text) => (said += text));
  try {
    const [address] = await until("it serves", () => /http:\/\/127\.0\.0\.1:\d+\//.exec(said));
    assert.match(await (await fetch(address)).text(), /<title>Tarn<\/title>/);
    assert.ok(
      WebAssembly.validate(await (await fetch(`${address}package/core.wasm`)).arrayBuffer()),
    );
  } finally {
    server.kill();
  }
});

/** Installs the tarball into an empty folder, beside the manual's first example. */
function installPackage() {
  const folder = fs.mkdtempSync(path.join(SCRATCH, "app-"));
  const tarball = fs.readdirSync(BUILD).find((name) => name.endsWith(".tgz")) ?? "";
  const options = ["--offline", "--no-audit", "--no-fund", "--loglevel=error", "--prefix", folder];
  execFileSync("npm", ["install", ...options, path.join(BUILD, tarball)]);
  const example = (/** @type {string} */ file) =>
    /```js\n(.*?)```/s.exec(fs.readFileSync(file, "utf8"))?.[1] ?? "";
  const lines = example(path.join(ROOT, "docs/javascript.md"));
  assert.equal(lines.trim().split("\n").length, 3);
  assert.equal(example(path.join(folder, "node_modules/tarn-liquids/README.md")), lines);
  return { folder, lines };
}

/**
 * Opens a page with a canvas, and runs an example there with the tarball from another origin.
 * @param {Page} page
 * @param {string} folder where the tarball is installed
 * @param {string} lines the example, which names its Tarn `liquid`
 */
async function runExample(page, folder, lines) {
  const here = `/scratch/${path.basename(folder)}/`;
  const imports = {
    "tarn-liquids": `${await listen()}${here}node_modules/tarn-liquids/index.js`,
  };
  fs.writeFileSync(
    path.join(folder, "index.html"),
    `<!doctype html><link rel="icon" href="data:,"><canvas style="width: 128px; height: 72px"></canvas>
     <script type="importmap">${JSON.stringify({ imports })}</script>
     <script type="module">${lines}; await liquid.ready; window.tarn = liquid;</script>`,
  );
  await page.goto(here);
  await page.waitForFunction(() => window.tarn);
}

tabTest(
  "the tarball runs the manual's three lines, even from another origin",
  { reducedMotion: "reduce" },
  async (page) => {
    const { folder, lines } = installPackage();
    await runExample(page, folder, lines);
    await until("the splat shows", async () => {
      const [red, , blue] = pixel(await shown(page), 0.3, 0.5);
      return red > blue + 40;
    });
  },
);

tabTest("the manual's other examples start", { reducedMotion: "reduce" }, async (page) => {
  const { folder, lines } = installPackage();
  const examples = path.join(folder, "examples");
  execFileSync(path.join(ROOT, "tests/docs/manual.py"), [examples]);
  const others = execFileSync("find", [examples, "-name", "*.js"], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((file) => fs.readFileSync(file, "utf8"))
    .filter((example) => example !== lines);
  assert.ok(others.length > 0);
  for (const example of others) await runExample(page, folder, example);
});

tabTest(
  "a bundler that leaves the worker behind is told so, and can name the package's URL",
  { allowed: /404/ },
  async (page) => {
    fs.cpSync(path.join(BUILD, "site/package"), path.join(SCRATCH, "bundled"), { recursive: true });
    fs.rmSync(path.join(SCRATCH, "bundled/worker.js"));
    await openHost(page);
    const start = (/** @type {object} */ options) =>
      page.evaluate(`import("/scratch/bundled/index.js")
      .then(({Tarn}) => new Tarn(document.createElement("canvas"), ${JSON.stringify(options)}).ready)
      .then(() => "ready", String)`);
    assert.match(String(await start({})), /give packageUrl/);
    assert.equal(await start({ scene: STILL, exact: true, packageUrl: "package" }), "ready");
  },
);

test("the tarball's types take a right program, and refuse a wrong one", () => {
  const { folder, lines } = installPackage();
  const wrong = [
    'liquid.splat({ x: "left" });',
    "liquid.paused = true;",
    'liquid.addEventListener("open", (event) => event.detail.stage);',
  ];
  const program = [
    lines.replace('("canvas")', '("canvas")!'),
    ...wrong.map((line) => `// @ts-expect-error\n${line}`),
  ];
  fs.writeFileSync(path.join(folder, "main.mts"), program.join("\n"));
  const options = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext"];
  execFileSync(path.join(ROOT, "tests/web/node_modules/.bin/tsc"), [...options, "main.mts"], {
    cwd: folder,
    stdio: "inherit",
  });
});
