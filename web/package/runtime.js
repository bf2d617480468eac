/** An instance of the WebAssembly module, on a context. */
import createModule from "./core.js";
import { TarnError, flatten } from "./error.js";
import { nextTask } from "./gpu.js";

/** @import { CoreDescription, Module } from "./core.js" */

const MEMORY_LIMIT_MB = 2048;
const INNER_FOLDERS = /\/share\/tarn\/scenes\/|\/files\/|^\/state: /g;
const NO_FILE = "No such file or directory";
const NO_FILE_HERE = "it is not among the files that came with the scene";
const WARNING = "tarn: warning: ";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** @param {string | URL} address */
export async function download(address) {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(String(response.status));
    return await response.blob();
  } catch (error) {
    throw new TarnError("failed", `cannot download ${address}: ${flatten(error).message}`);
  }
}

async function compile() {
  const file = await download(new URL("./core.wasm", import.meta.url));
  return WebAssembly.compile(await file.arrayBuffer());
}

/**
 * @param {(text: string) => void} warn
 * @returns {Promise<Module>}
 */
export async function instantiate(warn) {
  compiled ??= compile();
  compiled.catch(() => (compiled = undefined));
  const code = await compiled;
  return new Promise((resolve, reject) => {
    createModule({
      instantiateWasm: (imports, done) => WebAssembly.instantiate(code, imports).then(done, reject),
      /* Errors are printed too, but they come as the results of calls. */
      printErr: (line) => line.startsWith(WARNING) && warn(line.slice(WARNING.length)),
    }).then(resolve, reject);
  });
}

export class Runtime {
  hasScene = false;

  /**
   * @param {Module} module
   * @param {WebGL2RenderingContext} gl
   */
  constructor(module, gl) {
    this.module = module;
    this.gl = gl;
    const attributes = { majorVersion: 2, enableExtensionsByDefault: true };
    module.GL.makeContextCurrent(module.GL.registerContext(gl, attributes));
    /* Firefox gives the true name as RENDERER, and warns of the extension. */
    const isMasked = gl.getParameter(gl.RENDERER) === "WebKit WebGL";
    const names = isMasked ? gl.getExtension("WEBGL_debug_renderer_info") : null;
    const renderer = names ? gl.getParameter(names.UNMASKED_RENDERER_WEBGL) : "";
    this.check(this.withTexts([renderer], (name) => module._web_start(name, MEMORY_LIMIT_MB)));
  }

  /**
   * Calls `use` with copies of the texts in the module's memory.
   * @template T
   * @param {string[]} texts
   * @param {(...pointers: number[]) => T} use
   */
  withTexts(texts, use) {
    const pointers = texts.map((text) => {
      const bytes = new TextEncoder().encode(`${text}\0`);
      const pointer = this.module._malloc(bytes.length);
      if (!pointer) throw new TarnError("failed", "out of memory");
      this.module.HEAPU8.set(bytes, pointer);
      return pointer;
    });
    const result = use(...pointers);
    for (const pointer of pointers) this.module._free(pointer);
    return result;
  }

  /**
   * Throws the module's latest problem, if a call's result was false.
   * @param {boolean | number} result
   */
  check(result) {
    if (result) return;
    const code = this.module._web_problem_is_input() ? "invalid" : "failed";
    const text = this.module.UTF8ToString(this.module._web_problem());
    throw new TarnError(code, text.replace(INNER_FOLDERS, "").replace(NO_FILE, NO_FILE_HERE));
  }

  /**
   * Reads and frees text that a call returned.
   * @param {number} pointer
   */
  takeText(pointer) {
    this.check(pointer);
    const text = this.module.UTF8ToString(pointer);
    this.module._free(pointer);
    return text;
  }

  /** @param {number} pointer to two floats */
  pair(pointer) {
    return [...this.module.HEAPF32.subarray(pointer / 4, pointer / 4 + 2)];
  }

  /** Frees it all. Chromium reports an error if a program is deleted while it is being linked. */
  async stop() {
    const { gl, module } = this;
    const isParallel = gl.getExtension("KHR_parallel_shader_compile") !== null;
    while (isParallel && !gl.isContextLost() && module._web_poll_shaders() > 0) await nextTask();
    if (!gl.isContextLost()) module._web_stop();
  }

  /** @param {string} kind of section */
  has(kind) {
    return Boolean(this.withTexts([kind], this.module._web_has));
  }

  /** @returns {CoreDescription} */
  describe() {
    return JSON.parse(this.takeText(this.module._web_describe()));
  }
}

/**
 * Settings as the module takes them.
 * @param {Record<string, string | number>} settings
 */
export function asLines(settings) {
  return Object.entries(settings)
    .map(([path, value]) => `${path}=${value}`)
    .join("\n");
}
