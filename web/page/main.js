/** Starts the page. It reaches the liquid only through the package. */
import { Tarn, TarnError } from "../package/index.js";
import { byId, byIdAs } from "./dom.js";
import { startFiles } from "./files.js";
import { startKeys } from "./keys.js";
import { FIRST_SCENE, readLink } from "./link.js";
import { Player, badLink } from "./player.js";
import { startScenes, thumbnailOf } from "./scenes.js";
import { SettingsSheet } from "./settings.js";
import { startSheets } from "./sheets.js";
import * as status from "./status.js";
import { hasSection, startTools } from "./tools.js";

/** @import * as Public from "../package/types.js" */

const HINT_MS = 8000;
const SETTLE_MS = 300; /* after the wheel or a drag, before the camera goes into the address */

/** The first of these that a scene has says what to do in it. */
const HINTS = {
  fluid: "Drag to stir",
  water: "Drag through the water",
  sph: "Drag to push the water",
  bottle: "Pick a bottle up, and shake it",
  rain: "Drag to wipe the glass",
};

/** @param {Public.Tarn} liquid */
function followStatus(liquid) {
  liquid.canvas.addEventListener("pointerdown", status.clearError);
  liquid.addEventListener("progress", ({ detail }) => status.showProgress(detail));
  liquid.addEventListener("notice", ({ detail }) => status.showNotice(detail));
  liquid.addEventListener("error", ({ detail }) => {
    status.hideProgress();
    status.showError(detail);
  });
  liquid.addEventListener("contextlost", () => status.showWaiting("Waiting for the GPU"));
  liquid.addEventListener("open", () => {
    status.hideProgress();
    byId("poster").hidden = true;
    byId("dock").hidden = false;
  });
}

/**
 * Each hint shows once, until a press or a key. All but the first also go by themselves.
 * @param {Public.Tarn} liquid
 */
function showHints(liquid) {
  const hint = byId("hint");
  const seen = new Set();
  let timer = 0;
  const hide = () => (hint.hidden = true);
  for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, hide);
  liquid.addEventListener("open", ({ detail }) => {
    const text = Object.entries(HINTS).find(([kind]) => hasSection(detail, kind))?.[1];
    hint.hidden = !text || seen.has(text);
    hint.textContent = text ?? "";
    seen.add(text);
    clearTimeout(timer);
    if (seen.size > 1) timer = window.setTimeout(hide, HINT_MS);
  });
}

/**
 * For a visitor who prefers reduced motion it starts paused, and runs from the first press.
 * @param {Player} player
 */
function startDock(player) {
  const { liquid } = player;
  const button = byId("pause");
  const showPause = () => {
    button.title = button.ariaLabel = liquid.paused ? "Play" : "Pause";
    byIdAs("pause-icon", SVGUseElement).href.baseVal = liquid.paused ? "#i-play" : "#i-pause";
  };
  showPause();
  liquid.addEventListener("pausechange", showPause);
  button.onclick = () => player.togglePause();
  byId("reset").onclick = () => player.act(() => liquid.reset());

  const untouched = new AbortController();
  liquid.addEventListener("pausechange", () => untouched.abort());
  liquid.canvas.addEventListener("pointerdown", () => liquid.resume(), {
    signal: untouched.signal,
  });
}

/** @param {Player} player */
function followCamera(player) {
  let timer = 0;
  const settle = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => player.refresh(), SETTLE_MS);
  };
  player.liquid.canvas.addEventListener("pointerup", settle);
  player.liquid.canvas.addEventListener("wheel", settle, { passive: true });
}

/**
 * A phone often takes the context of a tab that is hidden. The liquid is kept for that, and is put
 * back if it still fits.
 * @param {Player} player
 */
function keepWhileHidden({ liquid }) {
  /** @type {Promise<Blob | undefined> | undefined} */
  let kept;
  let isLost = false;
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && !isLost) kept = liquid.saveState().catch(() => undefined);
  });
  liquid.addEventListener("contextlost", () => (isLost = true));
  liquid.addEventListener("open", () => isLost || (kept = undefined));
  liquid.addEventListener("contextrestored", async () => {
    isLost = false;
    const state = await kept;
    if (state) await liquid.restoreState(state).catch(() => {});
  });
}

/** @param {Public.SceneOptions["scene"]} scene */
function showPoster(scene) {
  const poster = byIdAs("poster", HTMLImageElement);
  if (typeof scene !== "string" || scene.includes("\n")) return;
  poster.onload = () => (poster.hidden = !byId("dock").hidden);
  poster.src = thumbnailOf(scene);
}

async function start() {
  /** @type {Public.SceneOptions} */
  const recipe = await readLink(location.hash).catch((error) => {
    status.showError(badLink(error));
    return { scene: FIRST_SCENE };
  });
  showPoster(recipe.scene);
  const autoplay = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const canvas = byIdAs("liquid", HTMLCanvasElement);
  const liquid = /** @type {Public.Tarn} */ (
    new Tarn(canvas, { ...recipe, autoplay, wheel: true })
  );
  const player = new Player(liquid);
  Object.assign(window, { tarn: liquid });
  followStatus(liquid);
  showHints(liquid);
  startSheets();
  new SettingsSheet(player);
  for (const part of [startDock, startScenes, startTools, startFiles, startKeys]) part(player);
  followCamera(player);
  keepWhileHidden(player);
  window.onhashchange = () => player.followAddress();

  await liquid.ready.catch((error) => {
    if (!location.hash || (error instanceof TarnError && error.code === "unsupported")) throw error;
    status.showError(badLink(error));
    return liquid.open(FIRST_SCENE);
  });
}

start().catch(status.showRefusal);
