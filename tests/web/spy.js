/** The test server has each worker import this first. Tests read it as `self.spy`. */

const KINDS = "Buffer Framebuffer Program Query Renderbuffer Sampler Shader Texture VertexArray";

export const spy = {
  /** @type {WebGL2RenderingContext | undefined} */
  gl: undefined,
  /** @type {WEBGL_lose_context | null} */
  loser: null,
  /** GL objects that have been made, and not deleted. */
  objects: new Set(),
  /** @type {WeakRef<object>[]} */
  memories: [],
  /** What the module's heap held when it started, and when it had last stopped. */
  heap: { atStart: 0, atStop: 0 },
  frames: 0,
  /** Milliseconds that each frame is made to take. */
  frameDelay: 0,
  /** Has the context lost, and then restored, when the next program is linked. */
  losesAtLink: false,
  wantedFrames: 0,
  isIdle: () => spy.wantedFrames === 0,
  /** Every error of GL's goes to the console, where it fails a test. */
  checkErrors() {
    const error = spy.gl?.getError();
    if (error && error !== spy.gl?.CONTEXT_LOST_WEBGL && !spy.gl?.isContextLost())
      console.error(`GL error ${error.toString(16)}`);
  },
};
Object.assign(self, { spy });

/**
 * @param {object} owner
 * @param {string} name
 * @param {(result: any, first: any) => unknown} then what it returns is the call's result
 */
function follow(owner, name, then) {
  const original = Reflect.get(owner, name);
  /** @this {unknown} */
  function followed(/** @type {unknown[]} */ ...values) {
    return then(original.apply(this, values), values[0]);
  }
  Reflect.set(owner, name, followed);
}

const askForFrame = requestAnimationFrame.bind(self);
const { prototype } = WebGL2RenderingContext;
for (const kind of KINDS.split(" ")) {
  follow(prototype, `create${kind}`, (made) => (spy.objects.add(made), made));
  follow(prototype, `delete${kind}`, (_, deleted) => spy.objects.delete(deleted));
}
follow(prototype, "deleteSync", (_, fence) => spy.objects.delete(fence));
follow(prototype, "fenceSync", (fence) => {
  spy.frames++;
  spy.objects.add(fence);
  for (const end = performance.now() + spy.frameDelay; performance.now() < end;);
  return fence;
});
follow(prototype, "linkProgram", () => {
  if (!spy.losesAtLink) return;
  spy.losesAtLink = false;
  const restore = () => setTimeout(() => spy.loser?.restoreContext());
  spy.gl?.canvas.addEventListener("webglcontextlost", restore, { once: true });
  spy.loser?.loseContext();
});
follow(self, "requestAnimationFrame", (request) => {
  spy.wantedFrames++;
  askForFrame(() => spy.wantedFrames--);
  return request;
});

/* A cookie can take things away, as "without=webgl2". The server passes it on. */
const without = new URL(import.meta.url).searchParams.get("without");
follow(prototype, "getExtension", (extension, name) => (name === without ? null : extension));
/* Without "haste", programs are ready one by one, however quick the driver's cache is. */
if (without === "haste") {
  const COMPLETION_STATUS = 0x91b1;
  const { getProgramParameter } = prototype;
  let readyAt = 0;
  prototype.getProgramParameter = function (program, name) {
    if (name === COMPLETION_STATUS && performance.now() < readyAt) return false;
    const value = getProgramParameter.call(this, program, name);
    if (name === COMPLETION_STATUS && value) readyAt = performance.now() + 30;
    return value;
  };
}
follow(OffscreenCanvas.prototype, "getContext", (context, type) => {
  if (type !== "webgl2") return context;
  spy.gl = context;
  spy.loser = context.getExtension("WEBGL_lose_context");
  return without === type ? null : context;
});

follow(WebAssembly, "instantiate", async (coming) => {
  const { exports } = await coming;
  spy.memories.push(new WeakRef(exports.memory));
  const watched = { ...exports };
  watched.web_start = (/** @type {number[]} */ ...values) => {
    spy.heap.atStart = exports.web_heap_bytes();
    return exports.web_start(...values);
  };
  watched.web_stop = () => {
    exports.web_stop();
    spy.heap.atStop = exports.web_heap_bytes();
    spy.checkErrors();
  };
  return { exports: watched };
});
