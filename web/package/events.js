/** Splats, and walls and emitters that were drawn before, as events for the scene. */
import { TarnError } from "./error.js";
import { asLines } from "./runtime.js";

/** @import { Runtime } from "./runtime.js" */

/** @typedef {Record<"x" | "y" | "dx" | "dy" | "radius" | "amount", number>} SplatNumbers */

const NUDGE = 1e-3; /* seconds along the push, to find its direction in the domain */
const DROP_DEPTH = 0.25; /* of its radius */
const HUE_STEP = 0.382; /* of a turn: the golden angle */

let hue = 0;

function nextColor() {
  hue += HUE_STEP;
  return [0, 1, 2].map((i) => 0.55 + 0.45 * Math.cos(2 * Math.PI * (hue - i / 3))).join(" ");
}

/**
 * One that misses the liquid does nothing, as a press there would.
 * @param {Runtime} runtime
 * @param {SplatNumbers} splat
 */
export function postSplat(runtime, { x, y, dx, dy, radius, amount }, color = nextColor()) {
  const { module } = runtime;
  const effect = ["fluid", "water", "rain"].find((kind) => runtime.has(kind));
  if (!effect) throw new TarnError("invalid", "this scene has no fluid, water or rain to splat");
  const pick = (/** @type {number} */ seconds) => {
    const found = module._web_pick(x + seconds * dx, 1 - y - seconds * dy);
    return found ? runtime.pair(found) : undefined;
  };
  const position = pick(0);
  if (!position) return;
  const metres = radius * Math.min(...runtime.pair(module._web_domain()));
  const velocity = (pick(NUDGE) ?? position).map((to, axis) => (to - position[axis]) / NUDGE);
  /** @type {(kind: string, keys: Record<string, string | number>) => void} */
  const post = (kind, keys) => {
    const lines = asLines({ position: position.join(" "), radius: metres, ...keys });
    runtime.check(runtime.withTexts([kind, lines], module._web_post));
  };
  if (effect === "fluid") post("splat", { velocity: velocity.join(" "), color, amount });
  else if (effect === "water") post("drop", { depth: DROP_DEPTH * metres * amount });
  else post("wipe", {});
}

/**
 * Each line of a drawing is a kind of event, and then ";key=value" for each of its keys.
 * @param {Runtime} runtime
 */
export function readDrawing(runtime, drawing = "") {
  const strokes = drawing
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split(";"));
  for (const [kind] of strokes) {
    if (!runtime.withTexts([kind], runtime.module._web_is_drawing))
      throw new TarnError("invalid", `a drawing cannot hold '${kind.slice(0, 60)}'`);
  }
  return strokes;
}

/**
 * Takes a step, in which they act. Returns whether all did.
 * @param {Runtime} runtime
 * @param {string[][]} strokes
 */
export function postDrawing(runtime, strokes) {
  const { module } = runtime;
  const results = strokes.map(([kind, ...keys]) =>
    runtime.withTexts([kind, keys.join("\n")], module._web_post),
  );
  return strokes.length === 0 || (module._web_advance(1) && results.every(Boolean));
}
