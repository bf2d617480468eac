/** A canvas's WebGL context: making it, losing it, and waiting for it. */
import { TarnError } from "./error.js";

const POLL_MS = 4;

/** Resolves in a later task, in which WebGL can report what has finished. */
export function nextTask() {
  return new Promise((resolve) => setTimeout(resolve, POLL_MS));
}

export class Gpu {
  /** @type {WebGL2RenderingContext | null} */
  #gl = null;
  /** @type {WEBGL_lose_context | null} */
  #loser = null;
  #restored = Promise.resolve();
  #released = Promise.resolve();
  #restoresItself = true;
  /** Called when the context is lost. */
  onLost = () => {};

  /** @param {OffscreenCanvas} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.#restored = new Promise((resolve) =>
        canvas.addEventListener("webglcontextrestored", () => resolve(), { once: true }),
      );
      if (!this.#restoresItself) setTimeout(() => this.#loser?.restoreContext());
      this.#restoresItself = true;
      this.onLost();
    });
  }

  get isLost() {
    return this.#gl?.isContextLost() ?? false;
  }

  /** The context, once it can be used. */
  async acquire() {
    await this.#released;
    const gl = (this.#gl ??= this.canvas.getContext("webgl2", { antialias: false }));
    if (!gl) throw new TarnError("unsupported", "this browser has no WebGL 2, or it is turned off");
    while (gl.isContextLost()) await this.#restored.then(nextTask);
    if (!gl.getExtension("EXT_color_buffer_float"))
      throw new TarnError(
        "unsupported",
        "this device cannot draw into float textures: its WebGL 2 lacks EXT_color_buffer_float",
      );
    this.#loser = gl.getExtension("WEBGL_lose_context");
    return gl;
  }

  /** @param {Promise<void>} released when its last user has done with it */
  holdUntil(released) {
    this.#released = released.catch(() => this.renew());
  }

  /** Gives up every object that the context holds, when their owner cannot. */
  renew() {
    if (this.isLost) return;
    this.#restoresItself = false;
    this.#loser?.loseContext();
  }

  /** Leaves one clear pixel. */
  clear() {
    this.canvas.width = this.canvas.height = 1;
    this.#gl?.clear(this.#gl.COLOR_BUFFER_BIT);
  }
}
