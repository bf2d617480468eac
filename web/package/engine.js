/** Keeps a runtime working: it starts one, queues calls to it, and replaces it when it is lost. */
import { Display } from "./display.js";
import { TarnError } from "./error.js";
import { Folder } from "./folder.js";
import { nextTask } from "./gpu.js";
import { Runtime, instantiate } from "./runtime.js";

/** @import { Gpu } from "./gpu.js" */
/** @import { EventDetails } from "./types.js" */

/** @typedef {(event: keyof EventDetails, detail: unknown) => void} Emit */

/**
 * @typedef {object} Recovery
 * @property {() => void} remember called while a lost runtime can still be read
 * @property {() => Promise<void>} restore called when the next has started
 */

const MOST_LOSSES = 5; /* in a minute, after which it stops trying */
const MINUTE_MS = 60000;

/** A call's runtime went away while the call waited. */
class Interrupted extends Error {}

export class Engine {
  #gpu;
  #emit;
  #recovery;
  /** @type {Runtime | undefined} */
  #runtime;
  /** @type {Folder | undefined} */
  #folder;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {number[]} */
  #lossTimes = [];
  #isRecovering = false;
  /** @type {TarnError | undefined} */
  #end;

  /**
   * @param {Gpu} gpu
   * @param {Emit} emit
   * @param {Recovery} recovery
   */
  constructor(gpu, emit, recovery) {
    this.#gpu = gpu;
    this.#emit = emit;
    this.#recovery = recovery;
    this.display = new Display(
      gpu.canvas,
      (text) => emit("notice", text),
      (error) => gpu.isLost || emit("error", this.#explain(error)),
    );
    gpu.onLost = () => this.#onLost();
  }

  /** Ask for it again after each wait. */
  get runtime() {
    if (!this.#runtime) throw new Interrupted();
    return this.#runtime;
  }

  get folder() {
    if (!this.#folder) throw new Interrupted();
    return this.#folder;
  }

  /**
   * Runs a call after those before it. One that a lost context cuts short is made again.
   * @template T
   * @param {() => T} call
   */
  perform(call) {
    const result = this.#queue.then(() => this.#attempt(call));
    this.#queue = result.catch(() => {}).then(() => this.display.wake());
    return result;
  }

  /**
   * @template T
   * @param {() => T} call
   */
  async #attempt(call) {
    while (!this.#end) {
      try {
        await this.#ensureRuntime();
        const result = this.#gpu.isLost ? undefined : { value: await call() };
        if (result && !this.#gpu.isLost) return result.value;
      } catch (error) {
        if (!(error instanceof Interrupted) && !this.#gpu.isLost) throw this.#explain(error);
      }
      await nextTask();
    }
    throw this.#end;
  }

  async #ensureRuntime() {
    if (this.#runtime) return;
    await this.#gpu.acquire();
    this.#emit("progress", { stage: "loading", done: 0, total: 0 });
    const module = await instantiate((text) => this.#emit("notice", text));
    const gl = await this.#gpu.acquire();
    if (this.#end) throw new Interrupted();
    this.#runtime = new Runtime(module, gl);
    this.#folder = new Folder(module.FS, this.#folder?.files ?? new Map());
    if (!this.#isRecovering) return;
    await this.#recovery.restore();
    this.#isRecovering = false;
    this.#emit("contextrestored", null);
  }

  /**
   * Any error but our own may have left the module half way through a call, so it is replaced.
   * @param {unknown} error
   */
  #explain(error) {
    if (error instanceof TarnError) return error;
    if (this.#runtime) this.#gpu.renew();
    return new TarnError("failed", error instanceof Error ? error.message : String(error));
  }

  #onLost() {
    try {
      this.#recovery.remember();
    } catch {
      /* What was remembered before will do. */
    }
    this.display.detach();
    this.#runtime = undefined;
    this.#isRecovering = true;
    const now = performance.now();
    this.#lossTimes = [...this.#lossTimes.filter((time) => time > now - MINUTE_MS), now];
    if (this.#lossTimes.length > MOST_LOSSES)
      this.#end ??= new TarnError("failed", "the GPU keeps failing, so Tarn has stopped");
    this.#emit("contextlost", null);
    this.perform(() => {}).catch((error) => this.#emit("error", error));
  }

  stop() {
    this.#end = new TarnError("destroyed", "this Tarn has been destroyed");
    this.#gpu.onLost = () => {};
    this.display.detach();
    const runtime = this.#runtime;
    if (runtime) this.#gpu.holdUntil(runtime.stop());
    this.#runtime = this.#folder = undefined;
    this.#gpu.clear();
  }
}
