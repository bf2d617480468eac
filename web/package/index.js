/** The public class, which types.d.ts documents. It checks arguments, and passes them on. */
import { Connection } from "./connection.js";
import { TarnError, requireChoice, requireKeys, requireNumber } from "./error.js";
import { followDrags, followHover } from "./pointer.js";
import { RECIPE_KEYS, absolute, readRecipe, readSettings, settingsAsText } from "./recipe.js";
import { followSize, followVisibility, measureRefreshRate } from "./screen.js";

/** @import * as Public from "./types.js" */

export { TarnError };

const LARGEST_SIDE = 8192;
const SWITCHES = ["wheel", "transparent", "paused", "autoplay", "exact"];
const OPTION_KEYS = [...RECIPE_KEYS, ...SWITCHES, "pointer", "pixelRatio", "maxFps", "packageUrl"];
const BRUSH_KEYS = ["size", "force", "palette", "color"];
/** @type {Record<string, [number, number]>} */
const SPLAT_RANGES = {
  x: [-1, 2],
  y: [-1, 2],
  dx: [-100, 100],
  dy: [-100, 100],
  radius: [0.001, 2],
  amount: [0, 1000],
};

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Public.Options} options
 */
function checkArguments(canvas, options) {
  if (canvas?.localName !== "canvas")
    throw new TarnError("invalid", `Tarn needs a canvas element, and was given ${canvas}`);
  requireKeys("option", options, OPTION_KEYS);
  requireChoice("pointer", options.pointer ?? "drag", ["drag", "hover", "none"]);
  requireNumber("pixelRatio", options.pixelRatio ?? 1, 0.05, 8);
  requireNumber("maxFps", options.maxFps ?? 1, 1, 1000);
}

/** @implements {Omit<Public.Tarn, keyof EventTarget>} */
export class Tarn extends EventTarget {
  /** @type {Public.Tarn["action"]} */
  #action = "primary";
  #connection;
  #lifetime = new AbortController();
  #paused;
  #boxSize = [0, 0];
  /** @type {number[] | undefined} */
  #fixedSize;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Public.Options} options
   */
  constructor(canvas, options = {}) {
    super();
    checkArguments(canvas, options);
    const recipe = readRecipe(options);
    const { transparent = false, autoplay = true, exact = false, maxFps = 0 } = options;
    const { packageUrl } = options;
    const folder = packageUrl ? absolute(String(packageUrl).replace(/\/?$/, "/")) : undefined;
    this.canvas = canvas;
    this.#paused = options.paused ?? matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#connection = new Connection(
      canvas,
      { transparent, autoplay, exact, maxFps },
      this,
      folder,
    );
    this.#connection.tell("setPaused", this.#paused);
    this.#follow(options);
    this.ready = this.#connection.ask("open", recipe);
  }

  /** @param {Public.Options} options */
  #follow({ pointer = "drag", wheel = false, pixelRatio, paused }) {
    const connection = this.#connection;
    const { signal } = this.#lifetime;
    followSize(this.canvas, pixelRatio, signal, (size) => {
      this.#boxSize = size;
      this.#sendSize();
    });
    followVisibility(this.canvas, signal, (isVisible) => connection.tell("setVisible", isVisible));
    measureRefreshRate(signal, (rate) => connection.tell("setRefreshRate", rate));
    if (pointer === "drag") followDrags(this, connection, wheel, signal);
    if (pointer === "hover") followHover(this.canvas, connection, signal);
    if (paused === undefined) {
      const preference = matchMedia("(prefers-reduced-motion: reduce)");
      preference.addEventListener("change", () => this.#setPaused(preference.matches), { signal });
    }
  }

  #sendSize() {
    const size = this.#fixedSize ?? this.#boxSize;
    const fit = Math.min(1, LARGEST_SIDE / Math.max(...size));
    this.#connection.tell("setSize", Math.ceil(fit * size[0]), Math.ceil(fit * size[1]));
  }

  /** @param {boolean} isPaused */
  #setPaused(isPaused) {
    if (isPaused === this.#paused) return;
    this.#paused = isPaused;
    this.#connection.tell("setPaused", isPaused);
    this.dispatchEvent(new CustomEvent("pausechange", { detail: isPaused }));
  }

  get action() {
    return this.#action;
  }

  set action(action) {
    requireChoice("action", action, ["primary", "secondary", "camera"]);
    this.#action = action;
  }

  get paused() {
    return this.#paused;
  }

  pause() {
    this.#setPaused(true);
  }

  resume() {
    this.#setPaused(false);
  }

  /** @param {Public.SceneOptions | string | URL} recipe */
  open(recipe) {
    return this.#connection.askChecked("open", () => {
      const whole =
        typeof recipe === "string" || recipe instanceof URL ? { scene: recipe } : recipe;
      requireKeys("option", whole, RECIPE_KEYS);
      return [readRecipe(whole)];
    });
  }

  /** @param {Iterable<File>} files */
  openFiles(files) {
    return this.#connection.askChecked("openFiles", () => {
      const list = Array.from(files ?? []);
      if (list.length === 0 || !list.every((file) => file instanceof File))
        throw new TarnError("invalid", "drop needs a list of one or more files");
      return [list];
    });
  }

  /** @param {Public.Settings} settings */
  set(settings) {
    return this.#connection.askChecked("set", () => [readSettings(settings)]);
  }

  /** @param {string} path */
  get(path) {
    return this.#connection.ask("get", String(path));
  }

  describe() {
    return this.#connection.ask("describe");
  }

  /** @param {Public.Splat} splat */
  splat(splat = {}) {
    return this.#connection.askChecked("splat", () => {
      requireKeys("option", splat, [...Object.keys(SPLAT_RANGES), "color"]);
      const { x = 0.5, y = 0.5, dx = 0, dy = 0, radius = 0.05, amount = 1, color } = splat;
      const numbers = { x, y, dx, dy, radius, amount };
      for (const [name, value] of Object.entries(numbers))
        requireNumber(name, value, ...SPLAT_RANGES[name]);
      return [numbers, color === undefined ? undefined : settingsAsText({ color }).color];
    });
  }

  /** @param {Public.Brush} brush */
  setBrush(brush) {
    return this.#connection.askChecked("setBrush", () => {
      requireKeys("option", brush, BRUSH_KEYS);
      return [settingsAsText({ ...(brush.color && { palette: "single" }), ...brush })];
    });
  }

  /** @param {string} name */
  setTool(name) {
    return this.#connection.ask("setTool", String(name));
  }

  /** @param {string} name */
  setView(name) {
    return this.#connection.ask("setView", String(name));
  }

  /** @param {boolean} isWanted */
  setRain(isWanted) {
    return this.#connection.ask("setRain", Boolean(isWanted));
  }

  /**
   * @param {number} right
   * @param {number} up
   */
  orbit(right, up, zoom = 0) {
    return this.#connection.askChecked("orbit", () => {
      for (const [name, value] of Object.entries({ right, up, zoom }))
        requireNumber(name, value, -360, 360);
      return [right, up, zoom];
    });
  }

  dive() {
    return this.#connection.ask("dive");
  }

  /** @param {boolean} isAmbient */
  setAmbient(isAmbient) {
    return this.#connection.ask("setAmbient", Boolean(isAmbient));
  }

  reset() {
    return this.#connection.ask("reset");
  }

  quickSave() {
    return this.#connection.ask("quickSave");
  }

  quickLoad() {
    return this.#connection.ask("quickLoad");
  }

  /** @param {number} seconds */
  advance(seconds) {
    return this.#connection.askChecked("advance", () => {
      requireNumber("seconds", seconds, 0, 3600);
      return [seconds];
    });
  }

  /**
   * @param {number} [width]
   * @param {number} [height]
   */
  resize(width, height) {
    const isFixed = width !== undefined || height !== undefined;
    if (isFixed) {
      requireNumber("width", width, 1, LARGEST_SIDE);
      requireNumber("height", height, 1, LARGEST_SIDE);
    }
    this.#fixedSize = isFixed ? [Number(width), Number(height)] : undefined;
    this.#sendSize();
  }

  screenshot() {
    return this.#connection.ask("screenshot");
  }

  saveScene() {
    return this.#connection.ask("saveScene");
  }

  saveState() {
    return this.#connection.ask("saveState");
  }

  /** @param {Blob} state */
  restoreState(state) {
    return this.#connection.askChecked("restoreState", () => {
      if (!(state instanceof Blob)) throw new TarnError("invalid", "a state must be a Blob");
      return [state];
    });
  }

  destroy() {
    this.#lifetime.abort();
    this.#connection.close();
  }
}
