/** Between the controls and the liquid: it runs what they ask, and tells them what is so. */
import { FIRST_SCENE, readLink, writeLink } from "./link.js";
import { closeSheet } from "./sheets.js";
import { clearError, hideProgress, showError, showNotice } from "./status.js";
import { unzip } from "./zip.js";

/** @import { Description, SceneOptions, Tarn } from "../package/types.js" */

const LINK_DELAY_MS = 400; /* Safari allows a hundred changes of the address in ten seconds */

export class Player {
  /** @type {Description | undefined} */
  description;
  /** The scene that was chosen last, until it has opened. @type {SceneOptions | undefined} */
  wanted;
  /** @type {((description: Description) => void)[]} */
  #listeners = [];
  #linkTimer = 0;
  #unfinished = 0;

  /** @param {Tarn} liquid */
  constructor(liquid) {
    this.liquid = liquid;
    liquid.addEventListener("open", ({ detail }) => this.#publish(detail));
  }

  /** @param {(description: Description) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Description} description */
  #publish(description) {
    this.description = description;
    for (const listener of this.#listeners) listener(description);
    clearTimeout(this.#linkTimer);
    this.#linkTimer = window.setTimeout(() => this.#updateAddress(), LINK_DELAY_MS);
  }

  async #updateAddress() {
    const before = location.hash;
    const hash = (this.description && (await writeLink(this.description))) ?? "";
    const isAsArrived = !before && hash === `#scene=${FIRST_SCENE}`;
    if (!isAsArrived && this.#unfinished === 0 && location.hash === before)
      history.replaceState(null, "", location.pathname + location.search + hash);
  }

  /** Reads the liquid again, after something that may have changed it. */
  async refresh() {
    const description = await this.liquid.describe().catch(() => undefined);
    if (description) this.#publish(description);
  }

  /**
   * A failure becomes a message, and the controls go back to what is so.
   * @param {(liquid: Tarn) => unknown} action
   */
  async act(action) {
    clearError();
    this.#unfinished++;
    try {
      await action(this.liquid);
    } catch (error) {
      showError(error);
    }
    if (--this.#unfinished > 0) return;
    hideProgress();
    await this.refresh();
  }

  /**
   * The browser's Back button returns to the scene before, with its settings.
   * @param {(liquid: Tarn) => Promise<void>} opening
   */
  #navigate(opening) {
    return this.act(async (liquid) => {
      const before = await writeLink(await liquid.describe());
      await opening(liquid);
      if (before) history.replaceState(null, "", before);
      history.pushState(null, "", (await writeLink(await liquid.describe())) ?? location.pathname);
    });
  }

  /**
   * While one scene opens, only the latest choice waits.
   * @param {SceneOptions} recipe
   */
  async open(recipe) {
    const isOpening = this.wanted !== undefined;
    this.wanted = recipe;
    if (isOpening) return;
    for (let opened; opened !== this.wanted;) {
      const next = (opened = this.wanted);
      await this.#navigate((liquid) => liquid.open(next));
    }
    this.wanted = undefined;
  }

  /** @param {File[]} files */
  drop(files) {
    return this.#navigate(async (liquid) => {
      await liquid.openFiles(/\.zip$/i.test(files[0].name) ? await unzip(files[0]) : files);
      const used = (await liquid.describe()).files;
      if (used.length > 0) showNotice(`save the scene to keep ${used[0]}: a link cannot hold it`);
    });
  }

  followAddress() {
    const { hash } = location;
    return this.act((liquid) =>
      readLink(hash)
        .then((recipe) => liquid.open(recipe))
        .catch((error) => Promise.reject(badLink(error))),
    );
  }

  toggleRain() {
    return this.act(async (liquid) => liquid.setRain(!(await liquid.describe()).rain));
  }

  /** The controls go, until the next press or key. */
  startAmbient() {
    const ambient = new AbortController();
    const end = (/** @type {Event} */ event) => {
      event.stopPropagation();
      ambient.abort();
      document.body.classList.remove("ambient");
      this.act((liquid) => liquid.setAmbient(false));
    };
    for (const type of ["pointerdown", "keydown"])
      window.addEventListener(type, end, { signal: ambient.signal, capture: true });
    closeSheet();
    document.body.classList.add("ambient");
    showNotice("ambient mode: a press or a key ends it");
    this.liquid.resume();
    return this.act((liquid) => liquid.setAmbient(true));
  }

  togglePause() {
    if (this.liquid.paused) this.liquid.resume();
    else this.liquid.pause();
  }
}

/** @param {unknown} error */
export function badLink(error) {
  return new Error(`This link did not open: ${error instanceof Error ? error.message : error}`);
}
