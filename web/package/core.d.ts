/** core.js and core.wasm, which Emscripten builds: see tools/platform/web/web.h. */
import type { Listing, Parameter } from "./types.js";

type Pointer = number;
type Flag = boolean | number;

type CoreRow = Omit<Parameter, "path" | "restarts">;

export interface CoreSection {
  kind: string;
  name: string;
  help: string;
  presets: Record<string, Record<string, string>>;
  parameters: (CoreRow & { restarts: boolean; edited: boolean })[];
}

export interface CoreDescription {
  path: string;
  files: string[];
  overlay: boolean;
  drawing: string;
  scenes: Listing[];
  brush: CoreRow[];
  tools: Listing[];
  tool: number;
  views: string[];
  view: number;
  time: number;
  frames: number;
  scale: number;
  step: number;
  sections: CoreSection[];
}

export interface FileSystem {
  mkdir(path: string): void;
  chdir(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array): void;
  rename(from: string, to: string): void;
  unlink(path: string): void;
}

export interface Module {
  FS: FileSystem;
  GL: {
    registerContext(gl: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
  };
  HEAPU8: Uint8Array;
  HEAPF32: Float32Array;
  UTF8ToString(text: Pointer): string;
  _malloc(size: number): Pointer;
  _free(block: Pointer): void;

  _web_start(renderer: Pointer, memoryLimitMb: number): Flag;
  _web_stop(): void;
  _web_problem(): Pointer;
  _web_problem_is_input(): Flag;

  _web_load(name: Pointer, settings: Pointer): Flag;
  _web_transparent_settings(): Pointer;
  _web_poll_shaders(): number;
  _web_show(isExact: Flag, autoplays: Flag, refreshRate: number, maxFps: number): Flag;
  _web_drop(path: Pointer): Pointer;
  _web_frame(now: number, isPaused: Flag): Flag;
  _web_drew(): Flag;
  _web_wake_at(): number;
  _web_take_notice(): Pointer;
  _web_reset(): Flag;
  _web_quick_save(): Flag;
  _web_quick_load(): Flag;
  _web_advance(steps: number): Flag;
  _web_draw(): Flag;

  _web_resize(width: number, height: number): void;
  _web_pointer(
    phase: number,
    finger: number,
    x: number,
    y: number,
    button: number,
    pressure: number,
  ): void;
  _web_scroll(notches: number): void;
  _web_orbit(right: number, up: number, notches: number): void;
  _web_dive(): void;
  _web_set_ambient(isAmbient: Flag): void;
  _web_choose_tool(index: number): void;
  _web_choose_view(index: number): void;
  _web_lay_rain(isWanted: Flag): Flag;
  _web_save_scene(path: Pointer): Flag;
  _web_save_state(path: Pointer): Flag;
  _web_restore_state(path: Pointer): Flag;

  _web_set(settings: Pointer): number;
  _web_set_brush(settings: Pointer): Flag;
  _web_post(kind: Pointer, settings: Pointer): Flag;
  _web_is_drawing(kind: Pointer): Flag;
  _web_pick(x: number, y: number): Pointer;
  _web_domain(): Pointer;
  _web_has(kind: Pointer): Flag;
  _web_describe(): Pointer;
}

export default function createModule(options: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance) => void,
  ): object;
  printErr(line: string): void;
}): Promise<Module>;
