/** The module's account of a scene, as callers get it. */

/** @import { CoreDescription, CoreSection } from "./core.js" */
/** @import { Parameter, Section, Value } from "./types.js" */

export const SHIPPED = "/share/tarn/";

/** The toy sets these by itself, so they count as settings only if they were chosen. */
const AUTOMATIC = ["stage.quality", "rain.soak_time"];

/**
 * @param {CoreSection} section
 * @param {string} key
 */
function pathOf({ kind, name }, key) {
  return [kind, name, key].filter(Boolean).join(".");
}

/**
 * @param {CoreSection} section
 * @returns {Section}
 */
export function publicSection(section) {
  const parameters = section.parameters.map(({ edited: _, ...row }) => ({
    ...row,
    path: pathOf(section, row.key),
  }));
  const presets = Object.entries(section.presets).map(([name, values]) => [
    name,
    Object.fromEntries(Object.entries(values).map(([key, text]) => [pathOf(section, key), text])),
  ]);
  return { ...section, parameters, presets: Object.fromEntries(presets) };
}

/**
 * The settings that were chosen, brought up to date with what the pointer has done to the camera.
 * @param {CoreDescription} core
 * @param {Record<string, string>} chosen
 */
export function currentSettings(core, chosen) {
  const settings = { ...chosen };
  for (const section of core.sections) {
    for (const { key, text, edited, restarts } of section.parameters) {
      const path = pathOf(section, key);
      if ((edited && !AUTOMATIC.includes(path)) || (path in chosen && !restarts))
        settings[path] = text;
    }
  }
  return settings;
}

/**
 * @param {Parameter} parameter
 * @returns {Value}
 */
export function valueOf({ type, text, numbers }) {
  if (type === "boolean") return numbers[0] !== 0;
  if (type === "choice") return text;
  return numbers.length === 1 ? numbers[0] : numbers;
}
