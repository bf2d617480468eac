/** The toy's loop: input, and frames when they are due and the GPU has room for them. */
import { nextTask } from "./gpu.js";

/** @import { Runtime } from "./runtime.js" */

const FRAMES_IN_FLIGHT = 2;

export class Display {
  refreshRate = 60;
  /** The next frame takes a step even if it is paused, so that a splat shows. */
  owesStep = false;

  #canvas;
  #onNotice;
  #onError;
  /** @type {Runtime | undefined} */
  #runtime;
  #size = [0, 0];
  #sentSize = "";
  #isVisible = true;
  #isPaused = false;
  /** @type {WebGLSync[]} */
  #fences = [];
  #isAwake = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #lastTick = 0;
  #dueAt = 0;
  #hasFailed = false;

  /**
   * @param {OffscreenCanvas} canvas
   * @param {(text: string) => void} onNotice
   * @param {(error: unknown) => void} onError
   */
  constructor(canvas, onNotice, onError) {
    this.#canvas = canvas;
    this.#onNotice = onNotice;
    this.#onError = onError;
  }

  /**
   * Starts drawing the runtime's scene.
   * @param {Runtime} runtime
   */
  attach(runtime) {
    this.#runtime = runtime;
    this.#sentSize = "";
    this.sendSize();
    this.wake();
  }

  /** Stops, and leaves the last frame on the canvas. */
  detach() {
    for (const fence of this.#fences.splice(0)) this.#runtime?.gl.deleteSync(fence);
    this.#runtime = undefined;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  setSize(width, height) {
    this.#size = [width, height];
    this.wake();
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    this.#isVisible = isVisible;
    this.wake();
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    this.#isPaused = isPaused;
    this.wake();
  }

  /** @param {number} rate */
  setRefreshRate(rate) {
    this.refreshRate = rate;
  }

  /** @param {Parameters<Runtime["module"]["_web_pointer"]>} event */
  point(...event) {
    this.#runtime?.module._web_pointer(...event);
    this.wake();
  }

  /** @param {number} notches */
  scroll(notches) {
    this.#runtime?.module._web_scroll(notches);
    this.wake();
  }

  /** Asks for a frame. While it is hidden, nothing runs at all. */
  wake() {
    clearTimeout(this.#timer);
    if (this.#isAwake || !this.#runtime || !this.#isVisible) return;
    this.#isAwake = true;
    requestAnimationFrame((now) => this.#tick(now / 1000));
  }

  sendSize() {
    const [width, height] = this.#size;
    if (this.#sentSize !== String(this.#size)) this.#runtime?.module._web_resize(width, height);
    this.#sentSize = String(this.#size);
  }

  /** This clears the canvas, so it waits for a draw. It returns the canvas, if that has a size. */
  resizeCanvas() {
    const [width, height] = this.#size;
    this.sendSize();
    if (width === 0 || height === 0) return undefined;
    if (this.#canvas.width !== width || this.#canvas.height !== height)
      Object.assign(this.#canvas, { width, height });
    return this.#canvas;
  }

  /** Draws a first frame, which also compiles what the driver had put off. */
  async drawFirst() {
    if (this.#runtime && this.#isVisible)
      this.#frame(this.#runtime, performance.now() / 1000, true);
    const last = this.#fences.at(-1);
    while (last && this.#countUnfinished() > 0 && this.#fences.includes(last)) await nextTask();
  }

  #countUnfinished() {
    const gl = this.#runtime?.gl;
    while (gl && this.#fences.length > 0) {
      if (gl.getSyncParameter(this.#fences[0], gl.SYNC_STATUS) === gl.UNSIGNALED) break;
      gl.deleteSync(this.#fences.shift() ?? null);
    }
    return this.#fences.length;
  }

  /**
   * @param {Runtime} runtime
   * @param {number} now
   * @param {boolean} isPaused
   * @returns {boolean} whether it drew
   */
  #frame(runtime, now, isPaused) {
    const { gl, module } = runtime;
    this.resizeCanvas();
    if (this.owesStep && isPaused) runtime.check(module._web_advance(1));
    this.owesStep = false;
    runtime.check(module._web_frame(now, isPaused));
    this.#hasFailed = false;
    const notice = module.UTF8ToString(module._web_take_notice());
    if (notice) this.#onNotice(notice);
    if (!module._web_drew()) return false;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (fence) this.#fences.push(fence);
    gl.flush();
    this.#dueAt = module._web_wake_at();
    return true;
  }

  /** @param {number} now */
  #tick(now) {
    const runtime = this.#runtime;
    const isEarly = now + (now - this.#lastTick) / 2 < this.#dueAt;
    this.#isAwake = false;
    this.#lastTick = now;
    if (!runtime || !this.#isVisible) return;
    try {
      if (isEarly || this.#countUnfinished() >= FRAMES_IN_FLIGHT) this.wake();
      else if (this.#frame(runtime, now, this.#isPaused)) this.wake();
      else if (!this.#isPaused)
        this.#timer = setTimeout(() => this.wake(), 1000 * (runtime.module._web_wake_at() - now));
    } catch (error) {
      /* One bad step is passed over. After two in a row it waits for input. */
      if (this.#hasFailed) return;
      this.#hasFailed = true;
      this.#onError(error);
      this.wake();
    }
  }
}
