/** Watching a canvas's size and visibility, and the display's rate. Each ends with its signal. */

const FRAMES_TO_MEASURE = 12;
const RATES = { least: 30, most: 60 };

/**
 * Sets inline styles until the signal.
 * @param {HTMLElement} element
 * @param {Record<string, string>} styles
 * @param {AbortSignal} signal
 */
export function lendStyles(element, styles, signal) {
  for (const [name, value] of Object.entries(styles)) {
    const before = element.style.getPropertyValue(name);
    element.style.setProperty(name, value);
    signal.addEventListener("abort", () => element.style.setProperty(name, before));
  }
}

/**
 * Where CSS gives no size, a canvas's box follows its pixels, which here follow its box. This
 * breaks that circle: for layout it keeps the size that it had when it was first used.
 * @param {HTMLCanvasElement} canvas
 */
function pinNaturalSize(canvas) {
  const { style, width, height } = canvas;
  if (style.contain.includes("size")) return;
  style.contain = "size";
  style.containIntrinsicSize = `${width}px ${height}px`;
  if (/^(auto|$)/.test(getComputedStyle(canvas).aspectRatio))
    style.aspectRatio = `${width} / ${height}`;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number | undefined} pixelRatio
 * @param {AbortSignal} signal
 * @param {(size: number[]) => void} report
 */
export function followSize(canvas, pixelRatio, signal, report) {
  pinNaturalSize(canvas);
  let box = [canvas.clientWidth, canvas.clientHeight];
  /** @type {number[]} */
  let snapped = [];
  /* The browser's own count is exact to the pixel, but ignores an emulated screen's density. */
  const update = () =>
    report(
      box.map((side, axis) => {
        const pixels = side * (pixelRatio ?? devicePixelRatio);
        return Math.abs(snapped[axis] - pixels) < 1 ? snapped[axis] : Math.round(pixels);
      }),
    );
  const observer = new ResizeObserver(([{ contentRect, devicePixelContentBoxSize }]) => {
    const exact = devicePixelContentBoxSize?.[0];
    box = [contentRect.width, contentRect.height];
    snapped = exact ? [exact.inlineSize, exact.blockSize] : [];
    update();
  });
  const followDensity = () => {
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", followDensity, { once: true, signal });
    update();
  };
  followDensity();
  observer.observe(canvas);
  signal.addEventListener("abort", () => observer.disconnect());
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {AbortSignal} signal
 * @param {(isVisible: boolean) => void} report
 */
export function followVisibility(canvas, signal, report) {
  let isInView = true;
  const update = () => report(isInView && !document.hidden);
  const observer = new IntersectionObserver((entries) => {
    isInView = entries[entries.length - 1].isIntersecting;
    update();
  });
  observer.observe(canvas);
  document.addEventListener("visibilitychange", update, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
  update();
}

/**
 * A phone that saves power shows 30 frames a second, which must not be taken for a slow GPU.
 * @param {AbortSignal} signal
 * @param {(rate: number) => void} report
 */
export function measureRefreshRate(signal, report) {
  let shortest = Infinity;
  let last = -Infinity;
  let left = FRAMES_TO_MEASURE;
  const measure = (/** @type {number} */ now) => {
    if (signal.aborted) return;
    shortest = Math.min(shortest, now - last);
    last = now;
    if (--left > 0) requestAnimationFrame(measure);
    else report(Math.min(Math.max(Math.round(1000 / shortest), RATES.least), RATES.most));
  };
  requestAnimationFrame(measure);
}
