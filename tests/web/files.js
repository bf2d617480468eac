/** Files that the page opens, and files that it saves. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import {
  COARSE,
  SCRATCH,
  STILL,
  decode,
  difference,
  openHost,
  openSite,
  pictureFile,
  pixel,
  renderOnDesktop,
  tabTest,
  until,
} from "./support.js";

/** @import { Page } from "playwright-core" */

const STILL_VISITOR = /** @type {const} */ ({ reducedMotion: "reduce" });
const CORNERS = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const FACES = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];

/** @param {string[]} words for ImageMagick */
function makePicture(...words) {
  return execFileSync("convert", words);
}

function tetrahedronAsStl() {
  const file = Buffer.alloc(84 + 50 * 4);
  file.writeUInt32LE(4, 80);
  FACES.forEach((corner, i) =>
    CORNERS[corner].forEach((value, axis) =>
      file.writeFloatLE(value, 84 + 50 * Math.floor(i / 3) + 12 * (1 + (i % 3)) + 4 * axis),
    ),
  );
  return file;
}

/** Doubled, then turned a quarter about z, and then moved 10 along x by its parent. */
function tetrahedronAsGlb() {
  const data = Buffer.concat(
    [Float32Array.from(CORNERS.flat()), Uint16Array.from(FACES)].map((array) =>
      Buffer.from(array.buffer),
    ),
  );
  const json = JSON.stringify({
    scenes: [{ nodes: [0] }],
    nodes: [
      { translation: [10, 0, 0], children: [1] },
      { mesh: 0, scale: [2, 2, 2], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 4 },
      { bufferView: 1, componentType: 5123, count: 12 },
    ],
    bufferViews: [{ buffer: 0 }, { buffer: 0, byteOffset: 48 }],
  }).padEnd(1024);
  const words = (/** @type {number[]} */ ...values) => Buffer.from(Uint32Array.from(values).buffer);
  const head = words(0x46546c67, 2, 28 + json.length + data.length, json.length, 0x4e4f534a);
  return Buffer.concat([head, Buffer.from(json), words(data.length, 0x4e4942), data]);
}

/**
 * @param {Page} page
 * @param {Record<string, Buffer | string>} files
 */
function drop(page, files) {
  const contents = Object.entries(files).map(([name, file]) => ({
    name,
    bytes: [...Buffer.from(file)],
  }));
  return page.evaluate((given) => {
    const dataTransfer = new DataTransfer();
    for (const { name, bytes } of given)
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
    );
  }, contents);
}

/**
 * Presses a button of the sheet, and returns the path of what that saves.
 * @param {Page} page
 * @param {string} name
 */
async function saved(page, name) {
  await page.getByRole("button", { name: "Open and save" }).click();
  const coming = page.waitForEvent("download");
  await page.locator("#share").getByRole("button", { name }).click();
  const download = await coming;
  const file = path.join(SCRATCH, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

/**
 * @param {Page} page
 * @param {string} name
 */
function comesToUse(page, name) {
  return until(`${name} is in use`, async () => {
    const error = await page.locator("#error").textContent();
    assert.equal(error, "");
    return (await page.evaluate(() => tarn.describe())).files.includes(name);
  });
}

tabTest(
  "a saved picture is what is shown, and a saved scene opens on the desktop",
  STILL_VISITOR,
  async (page) => {
    await openSite(page, `#scene=marble&${COARSE}&fluid.stir=0&ink.strength=0.5`);
    const picture = decode(fs.readFileSync(await saved(page, "Save a picture")));
    assert.equal(difference(picture, decode(await pictureFile(page))), 0);
    const scene = await saved(page, "Save the scene");
    assert.match(scene, /tarn-marble\.ini$/);
    assert.ok(difference(await renderOnDesktop(scene, picture, 0), picture) < 1);

    /* With a picture of one's own, the two come as a zip. */
    await drop(page, {
      "photo.ini": `${STILL.replace("[ink]", "picture = mïne 水.png\n[ink]")}`,
      "mïne 水.png": makePicture("-size", "30x20", "gradient:red-blue", "png:-"),
    });
    await comesToUse(page, "mïne 水.png");
    const bundle = await saved(page, "Save the scene");
    execFileSync("unzip", ["-q", bundle, "-d", SCRATCH], {
      env: { ...process.env, LC_ALL: "C.UTF-8" },
    });
    const own = await renderOnDesktop(path.join(SCRATCH, "photo.ini"), picture, 0);
    assert.ok(difference(own, decode(await pictureFile(page))) < 1);
    await page.evaluate((text) => tarn.open(text), STILL);
    await page.locator("#chooser").setInputFiles(bundle);
    await comesToUse(page, "mïne 水.png");
  },
);

tabTest("a saved clip plays", {}, async (page) => {
  await openSite(page, `#scene=marble&${COARSE}`);
  await page.keyboard.press("c");
  await page.locator("#recording").waitFor();
  const frames = async () => (await page.evaluate(() => tarn.describe())).frames;
  const before = await frames();
  await until("it has drawn for a while", async () => (await frames()) > before + 15);
  const clip = await saved(page, "Stop and save");
  const probe = [
    "-v",
    "error",
    "-count_frames",
    "-show_entries",
    "stream=width,height,nb_read_frames",
    "-of",
    "csv=p=0",
    clip,
  ];
  const [width, height, count] = execFileSync("ffprobe", probe).toString().split(",").map(Number);
  assert.deepEqual([width, height], [360, 400]);
  assert.ok(count >= 3, `it has ${count} frames`);
});

tabTest(
  "a dropped picture is marbled, in any format that the browser reads",
  STILL_VISITOR,
  async (page) => {
    await openSite(page, `#scene=marble&${COARSE}`);
    await drop(page, {
      "two halves.webp": makePicture("-size", "64x18", "xc:red", "xc:blue", "-append", "webp:-"),
    });
    await comesToUse(page, "two halves.webp");
    const picture = decode(await pictureFile(page));
    assert.ok(pixel(picture, 0.5, 0.05)[0] > 200 && pixel(picture, 0.5, 0.95)[2] > 200);
    assert.ok(!page.url().includes("halves"));
    assert.deepEqual(await page.evaluate(() => tarn.get("fluid.grid")), [48, 27]);
  },
);

tabTest("a bad file gives a message, and the scene runs on", STILL_VISITOR, async (page) => {
  await openSite(page, `#scene=marble&${COARSE}`);
  await drop(page, { "mine.ini": STILL });
  await page.locator("#scene-name").getByText("Mine").waitFor();
  await page.evaluate(() => tarn.advance(0.1));
  /** @type {[string, Buffer | string, string][]} */
  const files = [
    ["mine.ini", "[fluid]\n<b>bold</b>", "mine.ini:2: '<b>bold</b>' is neither"],
    ["lonely.ini", "[fluid]\npicture = absent.png", "absent.png"],
    ["<i>notes.txt", "words", "<i>notes.txt is not a picture"],
    ["empty.png", "", "empty.png is not a picture"],
    ["cut.glb", tetrahedronAsGlb().subarray(0, 1060), "cut.glb is damaged or cut short"],
    ["flat.obj", "v 0 0 0\nf 1 2 9", "flat.obj"],
    ["model.fbx", "", "export it as GLB or OBJ"],
    ["dark.hdr", "#?RADIANCE\n", "dark.hdr"],
  ];
  for (const [name, contents, expected] of files) {
    await drop(page, { [name]: contents });
    await page.locator("#error").getByText(expected).waitFor();
    await page.locator("#progress").waitFor({ state: "hidden" });
    assert.equal(await page.locator("#error b, #error i").count(), 0);
    const { scene, time } = await page.evaluate(() => tarn.describe());
    assert.deepEqual([scene, time], [STILL, 0.1]);
  }
});

tabTest("STL and GLB become the same OBJ that they describe", {}, async (page) => {
  await openHost(page);
  const convert = async (/** @type {string} */ name, /** @type {Buffer} */ file) => {
    const call = `convertMesh("${name}", new Uint8Array([${[...file]}]).buffer)`;
    const text = await page.evaluate(
      `import("./package/meshes.js").then(({convertMesh}) => new TextDecoder().decode(${call}))`,
    );
    const rows = (/** @type {string} */ kind) =>
      String(text)
        .split("\n")
        .filter((line) => line.startsWith(kind))
        .map((line) =>
          line
            .split(" ")
            .slice(1)
            .map((word) => Math.round(1e6 * Number(word)) / 1e6 + 0),
        );
    return rows("f ")
      .flat()
      .map((index) => rows("v ")[index - 1]);
  };
  const corners = FACES.map((corner) => CORNERS[corner]);
  const ascii = `solid a\n${corners.map((corner) => `vertex ${corner.join(" ")}\n`).join("")}`;
  assert.deepEqual(await convert("a.stl", tetrahedronAsStl()), corners);
  assert.deepEqual(await convert("a.STL", Buffer.from(ascii)), corners);
  assert.deepEqual(
    await convert("a.glb", tetrahedronAsGlb()),
    corners.map(([x, y, z]) => [10 - 2 * y, 2 * x, 2 * z]),
  );
});

tabTest(
  "a dropped mesh is filled, and a dropped panorama lights it",
  { ...STILL_VISITOR, viewport: { width: 96, height: 64 } },
  async (page) => {
    await openSite(page, `#scene=marble&${COARSE}`);
    await drop(page, { "shape.glb": tetrahedronAsGlb() });
    await comesToUse(page, "shape.glb.obj");
    assert.equal((await page.evaluate(() => tarn.describe())).title, "potion");
    await drop(page, { "green.hdr": makePicture("-size", "32x16", "xc:lime", "hdr:-") });
    await comesToUse(page, "green.hdr");
    const [red, green] = pixel(decode(await pictureFile(page)), 0.1, 0.9);
    assert.ok(green > 2 * red, `the table is ${red} ${green}`);
    assert.deepEqual((await page.evaluate(() => tarn.describe())).files.sort(), [
      "green.hdr",
      "shape.glb.obj",
    ]);
  },
);
