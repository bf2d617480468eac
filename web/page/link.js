/**
 * A scene and its settings, as the part of an address after #: `scene=ink&fluid.vorticity=12`.
 * A scene that is not shipped is there whole, as `ini`: deflated, in base64url. So are the
 * walls and emitters that were `drawn`.
 */

/** @import { Description, SceneOptions } from "../package/types.js" */

export const FIRST_SCENE = "pond";

const LONGEST_TEXT = 1 << 20;
const LONGEST_LINK = 64000;

/** @param {string} text */
async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const encoded = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return encoded.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed */
async function unpack(packed) {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const reader = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let text = "";
  for (let part; !(part = await reader.read()).done;) {
    text += part.value;
    if (text.length > LONGEST_TEXT) throw new RangeError("too long");
  }
  return text;
}

/**
 * It never names a URL, so a link cannot make the page fetch anything.
 * @param {string} hash
 * @returns {Promise<SceneOptions>}
 */
export async function readLink(hash) {
  const pairs = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const { scene = FIRST_SCENE, ini, rain, drawn } = pairs;
  /* Other sites add keys of their own to a link. */
  const settings = Object.fromEntries(Object.entries(pairs).filter(([key]) => key.includes(".")));
  if (!/^[\w-]+$/.test(scene)) throw new Error(`there is no scene '${scene.slice(0, 60)}'`);
  if (
    Object.entries(settings).some(([path, value]) => /[\n\0=]/.test(path) || /[\n\0]/.test(value))
  )
    throw new Error("a setting must be one key, on one line");
  const damaged = () => Promise.reject(new Error("it is damaged or cut short"));
  return {
    scene: ini === undefined ? scene : `${await unpack(ini).catch(damaged)}\n`,
    settings,
    rain: rain === "yes",
    drawing: drawn === undefined ? "" : await unpack(drawn).catch(damaged),
  };
}

/**
 * The visitor's own files cannot go into a link. Settings that name them are left out, and a scene
 * that names them, or is very long, has no link.
 * @param {Description} description
 * @returns {Promise<string | undefined>}
 */
export async function writeLink({ scene, scenes, settings, rain, drawing, files }) {
  const isShipped = scenes.some(({ name }) => name === scene);
  const withFiles = Object.keys(settings).filter((path) => files.includes(settings[path]));
  if (!isShipped && (files.length > withFiles.length || scene.length > LONGEST_TEXT))
    return undefined;
  /* A mesh comes with keys that size it, which would not suit the bottle that it replaced. */
  const meshes = withFiles
    .filter((path) => path.endsWith(".mesh"))
    .map((path) => path.slice(0, -4));
  const kept = Object.entries(settings).filter(
    ([path]) => !withFiles.includes(path) && !meshes.some((section) => path.startsWith(section)),
  );
  const pairs = new URLSearchParams([
    isShipped ? ["scene", scene] : ["ini", await pack(scene)],
    ...(rain ? [["rain", "yes"]] : []),
    ...kept,
    ...(drawing ? [["drawn", await pack(drawing)]] : []),
  ]);
  return String(pairs).length > LONGEST_LINK ? undefined : `#${pairs}`;
}
