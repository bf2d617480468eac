/** Watching a canvas's size and visibility, and the display's rate. Each ends with its signal. */

const FRAMES_TO_MEASURE = 12;
const RATES = { least: 30, most: 60 };

/** @type {WeakMap<HTMLCanvasElement, number[]>} */
const naturalSizes = new WeakMap();

/**
 * Calls `restyle` now, and whenever the page has changed the inline style, which it may replace.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 * @param {() => void} restyle
 */
function keepStyled(element, signal, restyle) {
  const observer = new MutationObserver(() => {
    restyle();
    observer.takeRecords();
  });
  restyle();
  observer.observe(element, { attributeFilter: ["style"] });
  signal.addEventListener("abort", () => observer.disconnect());
}

/**
 * Sets an inline style until the signal, unless the page gives one.
 * @param {HTMLElement} element
 * @param {string} name
 * @param {string} value
 * @param {AbortSignal} signal
 */
export function lendStyle(element, name, value, signal) {
  const { style } = element;
  const before = style.getPropertyValue(name);
  keepStyled(element, signal, () => style.getPropertyValue(name) || style.setProperty(name, value));
  signal.addEventListener("abort", () => style.setProperty(name, before));
}

/**
 * Where CSS gives no size, a canvas's box follows its pixels, which here follow its box. This
 * breaks that circle: for layout it keeps the size that it had when it was first used.
 * @param {HTMLCanvasElement} canvas
 */
function pinNaturalSize(canvas) {
  const { style } = canvas;
  const [width, height] = naturalSizes.get(canvas) ?? [canvas.width, canvas.height];
  naturalSizes.set(canvas, [width, height]);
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
  keepStyled(canvas, signal, () => pinNaturalSize(canvas));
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
