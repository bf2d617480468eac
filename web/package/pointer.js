/** Mice, pens and fingers, as the toy's presses, moves and releases. */
import { lendStyle } from "./screen.js";

/** @import { Connection } from "./connection.js" */
/** @import { Tarn } from "./types.js" */

/* As web_pointer takes them. */
const PRESS = 0;
const MOVE = 1;
const RELEASE = 2;
const BUTTONS = { primary: 0, secondary: 1, camera: 2 };

const MAX_FINGERS = 10;
const ZOOM_PER_NOTCH = 1.12;
const NOTCH = [100, 3, 1]; /* in pixels, lines and pages */
const HOVER_REST_MS = 200; /* after which a hovering pointer lifts, so that the liquid may sleep */

/** @typedef {{clientX: number, clientY: number, pointerType?: string, pressure?: number}} Point */

/** The pointers that are down, each with the lowest number that was free. */
class Fingers {
  /** @type {Map<number | string, {finger: number, button: number, point: Point}>} */
  down = new Map();
  #canvas;
  #connection;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Connection} connection
   */
  constructor(canvas, connection) {
    this.#canvas = canvas;
    this.#connection = connection;
  }

  /**
   * @param {number | string} id
   * @param {number} phase
   * @param {Point[]} points
   */
  #send(id, phase, points) {
    const held = this.down.get(id);
    if (!held) return;
    const box = this.#canvas.getBoundingClientRect();
    for (const point of points) {
      const x = (point.clientX - box.left) / Math.max(box.width, 1);
      const y = (box.bottom - point.clientY) / Math.max(box.height, 1);
      const pressure = (point.pointerType === "pen" && point.pressure) || 0;
      this.#connection.tell("point", phase, held.finger, x, y, held.button, pressure);
      held.point = point;
    }
  }

  /**
   * @param {number | string} id
   * @param {Point} point
   * @param {number} button
   */
  press(id, point, button) {
    this.release(id);
    const taken = [...this.down.values()].map((held) => held.finger);
    let finger = 0;
    while (taken.includes(finger)) finger++;
    if (finger < MAX_FINGERS) this.down.set(id, { finger, button, point });
    this.#send(id, PRESS, [point]);
  }

  /**
   * @param {number | string} id
   * @param {Point[]} points
   */
  move(id, points) {
    this.#send(id, MOVE, points);
  }

  /** @param {number | string} id */
  release(id) {
    const held = this.down.get(id);
    if (held) this.#send(id, RELEASE, [held.point]);
    this.down.delete(id);
  }

  /** The distance between two fingers that both hold the camera, or else NaN. */
  get pinch() {
    const [a, b] = [...this.down.values()].filter((held) => held.button === BUTTONS.camera);
    return b
      ? Math.hypot(a.point.clientX - b.point.clientX, a.point.clientY - b.point.clientY)
      : NaN;
  }
}

/**
 * A pen's barrel button comes as the right one, and its eraser as the sixth.
 * @param {PointerEvent} event
 * @param {Tarn["action"]} action
 */
function chooseButton(event, action) {
  if (event.button === 1 || event.shiftKey) return BUTTONS.camera;
  if (event.button === 2 || event.button === 5) return BUTTONS.secondary;
  return BUTTONS[action] ?? BUTTONS.primary;
}

/** @param {PointerEvent} event */
function pointsOf(event) {
  const points = event.getCoalescedEvents?.() ?? [];
  return points.length > 0 ? points : [event];
}

/**
 * @param {Pick<Tarn, "canvas" | "action">} tarn
 * @param {Connection} connection
 * @param {boolean} takesWheel
 * @param {AbortSignal} signal
 */
export function followDrags(tarn, connection, takesWheel, signal) {
  const { canvas } = tarn;
  const fingers = new Fingers(canvas, connection);
  /** @type {<K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) => void} */
  const on = (type, listener) =>
    canvas.addEventListener(type, listener, { signal, passive: false });

  lendStyle(canvas, "touch-action", "none", signal);
  lendStyle(canvas, "-webkit-user-select", "none", signal);
  on("pointerdown", (event) => {
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    fingers.press(event.pointerId, event, chooseButton(event, tarn.action));
  });
  on("pointermove", (event) => {
    const before = fingers.pinch;
    fingers.move(event.pointerId, pointsOf(event));
    const notches = Math.log(fingers.pinch / before) / Math.log(ZOOM_PER_NOTCH);
    if (Number.isFinite(notches)) connection.tell("scroll", notches);
  });
  on("pointerup", (event) => fingers.release(event.pointerId));
  on("pointercancel", (event) => fingers.release(event.pointerId));
  on("lostpointercapture", (event) => fingers.release(event.pointerId));
  on("contextmenu", (event) => event.preventDefault());
  if (!takesWheel) return;
  on("wheel", (event) => {
    event.preventDefault();
    connection.tell("scroll", -event.deltaY / NOTCH[event.deltaMode]);
  });
}

/**
 * A finger's pointer events end when the page starts to scroll, but its touch events go on.
 * @param {HTMLCanvasElement} canvas
 * @param {Connection} connection
 * @param {AbortSignal} signal
 */
export function followHover(canvas, connection, signal) {
  const fingers = new Fingers(canvas, connection);
  /** @type {Map<string, number>} */
  const timers = new Map();
  /** @type {(id: string, points: Point[]) => void} */
  const glide = (id, points) => {
    const { left, right, top, bottom } = canvas.getBoundingClientRect();
    const { clientX: x, clientY: y } = points[points.length - 1];
    const lift = () => {
      fingers.release(id);
      timers.delete(id);
    };
    clearTimeout(timers.get(id));
    if (x < left || x > right || y < top || y > bottom) return lift();
    if (!fingers.down.has(id)) fingers.press(id, points[0], BUTTONS.primary);
    fingers.move(id, points);
    timers.set(id, window.setTimeout(lift, HOVER_REST_MS));
  };
  const options = { signal, passive: true, capture: true };
  const onPointer = (/** @type {PointerEvent} */ event) => {
    if (event.pointerType !== "touch") glide(`pointer ${event.pointerId}`, pointsOf(event));
  };
  const onTouch = (/** @type {TouchEvent} */ event) => {
    for (const touch of event.changedTouches) glide(`touch ${touch.identifier}`, [touch]);
  };
  window.addEventListener("pointermove", onPointer, options);
  window.addEventListener("touchstart", onTouch, options);
  window.addEventListener("touchmove", onTouch, options);
}
