/** A canvas's worker. It holds one session at a time, and passes messages to it and from it. */
import { flatten } from "./error.js";
import { Gpu } from "./gpu.js";
import { Session } from "./session.js";

/** @import { SessionOptions } from "./session.js" */

/**
 * @typedef {{type: "canvas", canvas: OffscreenCanvas}
 *   | {type: "start", session: number, options: SessionOptions}
 *   | {type: "tell", method: string, values: unknown[]}
 *   | {type: "ask", call: number, method: string, values: unknown[]}
 *   | {type: "stop"}} Request
 */

/**
 * The answer to a call, or an event.
 * @typedef {object} Reply
 * @property {number} session
 * @property {number} [call]
 * @property {string} [event]
 * @property {unknown} [value]
 * @property {ReturnType<typeof flatten>} [error]
 */

/** @type {Gpu} */
let gpu;
/** @type {{id: number, session: Session} | undefined} */
let current;

/** @param {Reply} reply */
function send(reply) {
  self.postMessage(reply);
}

/**
 * @param {object} target
 * @param {{method: string, values: unknown[]}} request
 */
function invoke(target, { method, values }) {
  return Reflect.apply(Reflect.get(target, method), target, values);
}

self.onmessage = (/** @type {MessageEvent<Request>} */ { data: request }) => {
  if (request.type === "canvas") {
    gpu = new Gpu(request.canvas);
  } else if (request.type === "start") {
    const id = request.session;
    const session = new Session(gpu, request.options, (event, value) =>
      send({ session: id, event, ...(event === "error" ? { error: flatten(value) } : { value }) }),
    );
    current = { id, session };
  } else if (current && request.type === "tell") {
    invoke(current.session.engine.display, request);
  } else if (current && request.type === "ask") {
    const { id, session } = current;
    session.engine
      .perform(() => invoke(session, request))
      .then(
        (value) => send({ session: id, call: request.call, value }),
        (error) => send({ session: id, call: request.call, error: flatten(error) }),
      );
  } else {
    current?.session.engine.stop();
    current = undefined;
  }
};
