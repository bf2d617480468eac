/** The page's end of the messages to a canvas's worker. */
import { TarnError } from "./error.js";

/** @import { Session, SessionOptions } from "./session.js" */
/** @import { Display } from "./display.js" */
/** @import { Reply, Request } from "./worker.js" */

/**
 * @typedef {object} Thread
 * @property {Worker} worker
 * @property {Connection} [user]
 * @property {TarnError} [failure] why the worker could not start
 */

/**
 * A canvas can be handed to a worker only once, so the worker lasts as long as the canvas does.
 * @type {WeakMap<HTMLCanvasElement, Thread>}
 */
const threads = new WeakMap();
const collected = new FinalizationRegistry((/** @type {Worker} */ worker) => worker.terminate());
let serial = 0;

const NO_WORKER =
  "Tarn's worker.js did not load; if a bundler left it out, give packageUrl, or see the README";

/** @param {URL | undefined} folder */
function startWorker(folder) {
  const here = folder ?? new URL(import.meta.url);
  /* Bundlers look for this very expression. */
  if (!folder && here.origin === location.origin)
    return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  const script = new URL("worker.js", here);
  if (script.origin === location.origin) return new Worker(script, { type: "module" });

  /* A worker's script must be the page's own, but may import one from a CDN. */
  const own = new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" });
  const address = URL.createObjectURL(own);
  const worker = new Worker(address, { type: "module" });
  URL.revokeObjectURL(address);
  return worker;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {URL | undefined} folder
 */
function startThread(canvas, folder) {
  if (!canvas.transferControlToOffscreen || typeof WebAssembly === "undefined")
    throw new TarnError("unsupported", "this browser lacks OffscreenCanvas or WebAssembly");
  let offscreen;
  try {
    offscreen = canvas.transferControlToOffscreen();
  } catch {
    throw new TarnError("invalid", "the canvas already has a context of another kind");
  }
  /** @type {Thread} */
  const thread = { worker: startWorker(folder) };
  thread.worker.postMessage({ type: "canvas", canvas: offscreen }, [offscreen]);
  thread.worker.onmessage = (event) => thread.user?.receive(event.data);
  thread.worker.onerror = (event) => {
    thread.failure = new TarnError("failed", event.message ?? NO_WORKER);
    thread.user?.fail(thread.failure);
  };
  threads.set(canvas, thread);
  collected.register(canvas, thread.worker);
  return thread;
}

export class Connection {
  #id = ++serial;
  #events;
  /** @type {Thread | undefined} */
  #thread;
  /** @type {TarnError | undefined} */
  #failure;
  /** @type {Map<number, {resolve(value: unknown): void, reject(error: TarnError): void}>} */
  #unanswered = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {SessionOptions} options
   * @param {EventTarget} events
   * @param {URL} [folder] of the package, if it is not this file's
   */
  constructor(canvas, options, events, folder) {
    this.#events = events;
    if (threads.get(canvas)?.user)
      throw new TarnError("invalid", "the canvas already has a Tarn; destroy that one first");
    try {
      this.#thread = threads.get(canvas) ?? startThread(canvas, folder);
    } catch (error) {
      if (!(error instanceof TarnError && error.code === "unsupported")) throw error;
      this.#failure = error;
      return;
    }
    this.#thread.user = this;
    this.#failure = this.#thread.failure;
    this.#post({ type: "start", session: this.#id, options });
  }

  /** @param {Request} request */
  #post(request) {
    if (!this.#failure) this.#thread?.worker.postMessage(request);
  }

  /**
   * Input, which takes effect at once and has no answer.
   * @template {"setSize" | "setVisible" | "setPaused" | "setRefreshRate" | "point" | "scroll"} M
   * @param {M} method
   * @param {Parameters<Display[M]>} values
   */
  tell(method, ...values) {
    this.#post({ type: "tell", method, values });
  }

  /**
   * A call, which waits its turn.
   * @template {Exclude<keyof Session, "engine">} M
   * @param {M} method
   * @param {Parameters<Session[M]>} values
   * @returns {Promise<Awaited<ReturnType<Session[M]>>>}
   */
  ask(method, ...values) {
    const call = ++serial;
    const answer = new Promise((resolve, reject) => {
      const refuse = (/** @type {TarnError} */ error) => {
        /* Whoever destroys it need not have caught every call that was on its way. */
        if (error.code === "destroyed") answer.catch(() => {});
        reject(error);
      };
      this.#unanswered.set(call, { resolve, reject: refuse });
    });
    this.#post({ type: "ask", call, method, values });
    if (this.#failure) this.fail(this.#failure);
    return answer;
  }

  /**
   * Likewise, for arguments that may be refused as they are made.
   * @template {Exclude<keyof Session, "engine">} M
   * @param {M} method
   * @param {() => Parameters<Session[M]>} check
   * @returns {Promise<Awaited<ReturnType<Session[M]>>>}
   */
  askChecked(method, check) {
    try {
      return this.ask(method, ...check());
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** @param {Reply} reply */
  receive({ session, call, event, value, error }) {
    if (session !== this.#id) return;
    const failure = error && new TarnError(error.code, error.message);
    if (event) this.#events.dispatchEvent(new CustomEvent(event, { detail: failure ?? value }));
    if (call === undefined) return;
    const waiting = this.#unanswered.get(call);
    this.#unanswered.delete(call);
    if (failure) waiting?.reject(failure);
    else waiting?.resolve(value);
  }

  /** @param {TarnError} failure */
  fail(failure) {
    this.#failure = failure;
    for (const waiting of this.#unanswered.values()) waiting.reject(failure);
    this.#unanswered.clear();
  }

  close() {
    this.#post({ type: "stop" });
    if (this.#thread) this.#thread.user = undefined;
    this.#thread = undefined;
    this.fail(new TarnError("destroyed", "this Tarn has been destroyed"));
  }
}
