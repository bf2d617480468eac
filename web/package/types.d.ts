/** Real-time liquids on a canvas. */

/** A number, a switch, several numbers, or text as a scene file has it: `"#e8442e"`, `"paper"`. */
export type Value = number | boolean | string | readonly number[];

/** Keys of a scene file, as `section.key` or `section.name.key`. */
export type Settings = Readonly<Record<string, Value>>;

export interface SceneOptions {
  /** A shipped scene's name, a scene's text, or the URL of an `.ini` file. The default is `ink`. */
  scene?: string | URL;
  /** These take the place of what the scene says. */
  settings?: Settings;
  /** Pictures, meshes and panoramas, by the names that the scene, the settings or a later `set`
   * call them. Nothing else is fetched. */
  files?: Readonly<Record<string, Blob | URL | string>>;
  /** Lays rain over the scene. */
  rain?: boolean;
  /** Walls and emitters, as a description has them. */
  drawing?: string;
}

export interface Options extends SceneOptions {
  /**
   * `drag`, the default, stirs while a button or a finger is down on the canvas. `hover` stirs
   * wherever the pointer moves over it, even behind other elements, and lets the page scroll.
   */
  pointer?: "drag" | "hover" | "none";
  /** Lets the wheel zoom, where it would scroll the page. */
  wheel?: boolean;
  /** Lets the page show through ink, rain, bottles or particles. Water cannot. */
  transparent?: boolean;
  /** The default is true for a visitor who prefers reduced motion. */
  paused?: boolean;
  /** Whether a shipped scene is stirred when it has been left alone. The default is true. */
  autoplay?: boolean;
  /** Runs the scene as written, as `tarn render` does: nothing is fitted to the device. */
  exact?: boolean;
  /** Pixels for each CSS pixel. The default is the screen's. */
  pixelRatio?: number;
  /** A cap on the frame rate. */
  maxFps?: number;
  /** Where a copy of this package's folder is served, for a bundler that leaves workers behind. */
  packageUrl?: string | URL;
}

/** How the pointer's strokes are made. It stays from one scene to the next. */
export interface Brush {
  /** Multiples of what suits the scene. */
  size?: number;
  force?: number;
  /** `scene`, a palette such as `rainbow`, or `single`, which giving a `color` implies. */
  palette?: string;
  color?: string | readonly [number, number, number];
}

/** Lengths are shares of the canvas, from 0 0 at its top left to 1 1. */
export interface Splat {
  /** The default is the middle. */
  x?: number;
  y?: number;
  /** The push, in widths and heights a second. */
  dx?: number;
  dy?: number;
  /** A share of the liquid's shorter side. The default is 0.05. */
  radius?: number;
  /** `"#e8442e"`, or sRGB from 0 to 1. The default is another hue each time. */
  color?: string | readonly [number, number, number];
  /** Of dye, or of a drop's depth. The default is 1. */
  amount?: number;
}

/** A row of a parameter table. */
export interface Parameter {
  /** What `set` and `get` call it. */
  path: string;
  key: string;
  type: "number" | "integer" | "boolean" | "choice" | "color";
  /** Its value as a scene file has it, and as numbers. A choice's number is its index. */
  text: string;
  numbers: number[];
  /** What each number may be, and the part of that which is usually useful. */
  range: [number, number];
  slider: [number, number];
  choices: string[];
  unit: string;
  help: string;
  /** Whether a change starts the scene again. */
  restarts: boolean;
}

export interface Section {
  kind: string;
  /** Empty if it has none. */
  name: string;
  help: string;
  parameters: Parameter[];
  presets: Record<string, Settings>;
}

export interface Listing {
  name: string;
  summary: string;
}

export interface Description {
  /** The shipped scenes. */
  scenes: Listing[];
  /** A shipped scene's name, or any other's text. With the next three it opens again. */
  scene: string;
  /** All that differs from the scene's file, but for what is fitted to the device. */
  settings: Record<string, string>;
  rain: boolean;
  /** The walls and emitters that the tools have made, as text. */
  drawing: string;
  /** The scene's name, or its file's. */
  title: string;
  /** The names of the files in use that are not shipped. */
  files: string[];
  sections: Section[];
  /** What the pointer can do here. The first is `hand`. */
  tools: Listing[];
  tool: string;
  /** The keys of the brush that this tool heeds. */
  brush: Parameter[];
  /** Ways to show the fluid, if there is one. */
  views: string[];
  view: string;
  /** Simulated seconds, and frames drawn. */
  time: number;
  frames: number;
  /** The picture's size as a share of the canvas's. It falls when frames are slow. */
  scale: number;
}

export class TarnError extends Error {
  /**
   * `unsupported`: the browser lacks something. `invalid`: a scene, a setting or a file is wrong,
   * and nothing has changed. `failed`: a download or the GPU. `destroyed`: see `destroy`.
   */
  readonly code: "unsupported" | "invalid" | "failed" | "destroyed";
  constructor(code: TarnError["code"], message: string);
}

export interface EventDetails {
  /** While a scene opens. `done` and `total` count shaders, and are 0 in the other stages. */
  progress: { stage: "loading" | "compiling" | "starting"; done: number; total: number };
  /** A scene has started: at first, after a change that restarts it, and after a lost context. */
  open: Description;
  /** A line for the visitor, such as a warning about a file. */
  notice: string;
  /** A failure that belongs to no call. */
  error: TarnError;
  /** The new value of `paused`, which also follows the visitor's preference. */
  pausechange: boolean;
  contextlost: null;
  contextrestored: null;
}

/**
 * A scene on a canvas. It runs in a worker, so its calls are carried out in order, a little later.
 * They may be made before `ready`.
 */
export class Tarn extends EventTarget {
  /** The canvas must have no context of another kind, and no other Tarn. CSS gives its size. */
  constructor(canvas: HTMLCanvasElement, options?: Options);

  readonly canvas: HTMLCanvasElement;
  /** Resolves when the first scene is on the canvas. After an `invalid` one, `open` still works. */
  readonly ready: Promise<void>;
  readonly paused: boolean;
  /** What the left button, a pen or a finger does. With `camera`, two fingers zoom. */
  action: "primary" | "secondary" | "camera";

  /** Replaces the scene. If that fails, the old one runs on. */
  open(recipe: SceneOptions | string | URL): Promise<void>;
  /** Opens a scene with its files, a picture, a mesh or a `.hdr` panorama, as the toy does. */
  openFiles(files: Iterable<File>): Promise<void>;

  /** Changes all the settings or none. A grid's size, a file or a new section restarts the scene. */
  set(settings: Settings): Promise<void>;
  get(path: string): Promise<Value>;
  describe(): Promise<Description>;

  /** Pushes and dyes the fluid. Without one it makes a ripple, or wipes the glass. While
   * paused it takes one step to show, unless `exact`. */
  splat(splat?: Splat): Promise<void>;
  setBrush(brush: Brush): Promise<void>;
  setTool(name: string): Promise<void>;
  setView(name: string): Promise<void>;
  setRain(isWanted: boolean): Promise<void>;
  /** Turns the camera by degrees, and zooms it in notches of the wheel. */
  orbit(right: number, up: number, zoom?: number): Promise<void>;
  /** Takes the camera under the water, or brings it up. */
  dive(): Promise<void>;
  /** For a wallpaper: slow, stirred by itself and not by the pointer, at 20 frames a second. */
  setAmbient(isAmbient: boolean): Promise<void>;

  pause(): void;
  resume(): void;
  /** Back to time zero. The settings stay. */
  reset(): Promise<void>;
  /** Keeps the liquid as it is, until another scene opens; and goes back to that. */
  quickSave(): Promise<void>;
  quickLoad(): Promise<void>;
  /** Runs that many simulated seconds at once, even while paused. */
  advance(seconds: number): Promise<void>;
  /** Fixes the picture's size in pixels. With no arguments it follows the canvas's box again. */
  resize(width?: number, height?: number): void;

  /** The canvas as a PNG, at full size. */
  screenshot(): Promise<Blob>;
  /** The scene as an `.ini` file for the desktop command, and then the files that it names. */
  saveScene(): Promise<File[]>;
  /** The liquid as it is now, as `--save-state` writes it. It needs the same scene and grids. */
  saveState(): Promise<Blob>;
  restoreState(state: Blob): Promise<void>;

  /** Frees it all, and clears the canvas, which another Tarn can have. Unfinished calls reject. */
  destroy(): void;

  addEventListener<K extends keyof EventDetails>(
    type: K,
    listener: (event: CustomEvent<EventDetails[K]>) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject | null,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<K extends keyof EventDetails>(
    type: K,
    listener: (event: CustomEvent<EventDetails[K]>) => void,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject | null,
    options?: boolean | EventListenerOptions,
  ): void;
}
