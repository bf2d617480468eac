/** The keyboard. Its keys are those of the desktop's toy. */
import { byId, element } from "./dom.js";
import { savePicture, toggleClip, toggleFullScreen } from "./files.js";
import { closeSheet, toggleSheet } from "./sheets.js";
import { clearError, showNotice } from "./status.js";

/** @import { Tarn } from "../package/types.js" */
/** @import { Player } from "./player.js" */

const DEGREES_PER_KEY = 5;
const HOURS_PER_KEY = 0.5;
const SHAKE_FRAMES = 48;
const SPLASH_SPEED = 1.2;

/** @type {(names: string[], name: string, step: number) => string} */
function neighbor(names, name, step) {
  return names.at((names.indexOf(name) + step) % names.length) ?? name;
}

/**
 * Drags to and fro in the middle of the canvas, as a mouse would.
 * @param {HTMLCanvasElement} canvas
 */
async function shake(canvas) {
  const { width, height } = canvas.getBoundingClientRect();
  const send = (/** @type {string} */ type, sway = 0) => {
    const [clientX, clientY] = [width * (0.5 + 0.08 * sway), height * (0.6 - 0.1 * Math.abs(sway))];
    canvas.dispatchEvent(new PointerEvent(type, { pointerId: -2, clientX, clientY }));
  };
  send("pointerdown");
  for (let frame = 1; frame <= SHAKE_FRAMES; frame++) {
    await new Promise(requestAnimationFrame);
    send("pointermove", Math.sin((4 * Math.PI * frame) / SHAKE_FRAMES));
  }
  send("pointerup");
}

/** @param {Tarn} liquid */
async function splash(liquid) {
  const { sections } = await liquid.describe();
  liquid.resume();
  if (!sections.some(({ kind }) => /^(fluid|water|rain)$/.test(kind))) return shake(liquid.canvas);
  const angle = 2 * Math.PI * Math.random();
  const [dx, dy] = [SPLASH_SPEED * Math.cos(angle), SPLASH_SPEED * Math.sin(angle)];
  return liquid.splat({ x: 0.5 - 0.1 * dx, y: 0.55 - 0.1 * dy, dx, dy });
}

/** @type {(player: Player, step: number) => void} */
function nextScene(player, step) {
  const { scenes = [], scene: shown = "" } = player.description ?? {};
  const scene = String(player.wanted?.scene ?? shown);
  player.open({
    scene: neighbor(
      scenes.map(({ name }) => name),
      scene,
      step,
    ),
  });
}

/** @param {Tarn} liquid */
async function nextTool(liquid) {
  const { tools, tool } = await liquid.describe();
  const next = tools[(tools.findIndex(({ name }) => name === tool) + 1) % tools.length];
  await liquid.setTool(next.name);
  showNotice(`${next.name}: ${next.summary}`);
}

/** @param {Tarn} liquid */
async function nextView(liquid) {
  const { views, view } = await liquid.describe();
  if (views.length === 0) return showNotice("this scene has no fields to show");
  await liquid.setView(neighbor(views, view, 1));
  showNotice(`showing ${neighbor(views, view, 1)}`);
}

/** @type {(liquid: Tarn, hours: number) => Promise<void>} */
async function passTime(liquid, hours) {
  const before = await liquid.get("environment.time_of_day").catch(() => undefined);
  if (before === undefined) return showNotice("this scene has no sky");
  const hour = (Number(before) + hours + 24) % 24;
  await liquid.set({ "environment.sky": "physical", "environment.time_of_day": hour });
  showNotice(`it is ${Math.floor(hour)}:${String(Math.floor(60 * hour) % 60).padStart(2, "0")}`);
}

function toggleHelp() {
  toggleSheet("share");
  const list = byId("keys");
  list.closest("details")?.setAttribute("open", "");
  list.scrollIntoView({ block: "nearest" });
}

/**
 * Each has its keys, how the list of keys shows them, what it does, and the action, which is given
 * the key's place among them.
 * @param {Player} player
 * @returns {[string[], string, string, (index: number) => unknown][]}
 */
function bindings(player) {
  const turn = (/** @type {number} */ i) => DEGREES_PER_KEY * (i % 2 ? 1 : -1);
  const numbered = (/** @type {number} */ i) => player.description?.scenes[i].name;
  const act = player.act.bind(player);
  return [
    [["enter"], "Enter", "Splash, or shake", () => act(splash)],
    [[" "], "Space", "Pause", () => player.togglePause()],
    [[..."1234567890"], "1 to 0", "A scene", (i) => player.open({ scene: numbered(i) })],
    [["[", "]"], "[ ]", "The scene before, and the next", (i) => nextScene(player, 2 * i - 1)],
    [["arrowleft", "arrowright"], "← →", "Orbit", (i) => act((liquid) => liquid.orbit(turn(i), 0))],
    [["arrowdown", "arrowup"], "↓ ↑", "Tilt", (i) => act((liquid) => liquid.orbit(0, turn(i)))],
    [["-", "+", "="], "− +", "Zoom", (i) => act((liquid) => liquid.orbit(0, 0, i ? 1 : -1))],
    [
      [",", "."],
      ", .",
      "Earlier, later",
      (i) => act((liquid) => passTime(liquid, (2 * i - 1) * HOURS_PER_KEY)),
    ],
    [["t"], "T", "The next tool", () => act(nextTool)],
    [["v"], "V", "The fluid's next field", () => act(nextView)],
    [["u"], "U", "Dive, and come up", () => act((liquid) => liquid.dive())],
    [["w"], "W", "Rain", () => player.toggleRain()],
    [["r"], "R", "Start again", () => act((liquid) => liquid.reset())],
    [["k"], "K", "Keep this moment", () => act((liquid) => liquid.quickSave())],
    [["b"], "B", "Go back to it", () => act((liquid) => liquid.quickLoad())],
    [["z"], "Z", "Ambient mode", () => player.startAmbient()],
    [["o"], "O", "Scenes", () => toggleSheet("scenes")],
    [["p"], "P", "Settings", () => toggleSheet("settings")],
    [["s"], "S", "Save a picture", () => savePicture(player)],
    [["c"], "C", "Record a clip, and save it", () => toggleClip(player)],
    [["f"], "F", "Full screen", toggleFullScreen],
    [["h", "?"], "H", "These keys", toggleHelp],
  ];
}

/**
 * Whether the element that has the focus uses the key itself.
 * @param {KeyboardEvent} event
 */
function belongsToTarget({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("input, select")) return true;
  if (key.startsWith("Arrow")) return target.closest(".sheet") !== null;
  return (key === " " || key === "Enter") && target.matches("button, summary, .sheet");
}

/** @param {Player} player */
export function startKeys(player) {
  const all = bindings(player);
  byId("keys").append(
    ...all.flatMap(([, shown, does]) => [element("dt", {}, shown), element("dd", {}, does)]),
  );
  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (key === "escape" && !closeSheet()) clearError();
    const isShortcut = event.metaKey || event.ctrlKey !== event.altKey; /* both are AltGr */
    if (isShortcut || belongsToTarget(event) || !player.description) return;
    const binding = all.find(([keys]) => keys.includes(key));
    if (!binding) return;
    event.preventDefault();
    if (!event.repeat || /^(arrow|[-+=,.]$)/.test(key)) binding[3](binding[0].indexOf(key));
  });
}
