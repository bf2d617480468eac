/** What a caller says of a scene, checked and made into what a message can carry. */
import { TarnError } from "./error.js";

/** @import { SceneOptions, Settings } from "./types.js" */

/**
 * @typedef {object} PlainRecipe
 * @property {string} scene a shipped scene, or one of the files
 * @property {Record<string, string>} settings
 * @property {Record<string, Blob | string>} files each itself, or its absolute URL
 * @property {boolean} rain
 * @property {string} [drawing]
 */

export const RECIPE_KEYS = ["scene", "settings", "files", "rain", "drawing"];

/**
 * @param {Settings} settings
 * @returns {Record<string, string>}
 */
export function settingsAsText(settings) {
  if (typeof settings !== "object" || settings === null)
    throw new TarnError("invalid", `settings must be an object, such as {"fluid.vorticity": 10}`);
  const pairs = Object.entries(settings).map(([path, value]) => {
    const text = Array.isArray(value) ? value.join(" ") : String(value);
    if (/[\n\0=]/.test(path) || /[\n\0]/.test(text))
      throw new TarnError("invalid", `the setting '${path}' must be one key, on one line`);
    return [path, text];
  });
  return Object.fromEntries(pairs);
}

/** @param {Settings} settings */
export function readSettings(settings) {
  const texts = settingsAsText(settings);
  const bare = Object.keys(texts).find((path) => !path.includes("."));
  if (bare === undefined) return texts;
  throw new TarnError("invalid", `the setting '${bare}' must have the form section.key`);
}

/** @param {string | URL} address */
export function absolute(address) {
  try {
    return new URL(address, document.baseURI);
  } catch {
    throw new TarnError("invalid", `'${address}' is not a URL`);
  }
}

/**
 * @param {SceneOptions} recipe
 * @returns {PlainRecipe}
 */
export function readRecipe({
  scene = "ink",
  settings = {},
  files = {},
  rain = false,
  drawing = "",
}) {
  const sources = Object.fromEntries(
    Object.entries(files).map(([name, file]) => [
      name,
      file instanceof Blob ? file : absolute(file).href,
    ]),
  );
  let name = String(scene);
  if (typeof scene === "string" && /^\s*\[|\n/.test(scene)) {
    name = "scene.ini";
    sources[name] = new Blob([scene]);
  } else if (/[./:]/.test(name) && !Object.hasOwn(sources, name)) {
    const address = absolute(scene);
    name = /[\w-]+\.ini$/.exec(address.pathname)?.[0] ?? "scene.ini";
    sources[name] = address.href;
  }
  return {
    scene: name,
    settings: readSettings(settings),
    files: sources,
    rain: Boolean(rain),
    drawing: String(drawing),
  };
}
