/** One Tarn, in its worker: the scene that it shows, and the calls of types.d.ts. */
import { SHIPPED, currentSettings, publicSection, valueOf } from "./description.js";
import { Engine } from "./engine.js";
import { TarnError, requireChoice } from "./error.js";
import { FOLDER, readBytes, readFile } from "./folder.js";
import { nextTask } from "./gpu.js";
import { convertedName } from "./meshes.js";
import { asLines } from "./runtime.js";
import { postDrawing, postSplat, readDrawing } from "./events.js";

/** @import { Emit } from "./engine.js" */
/** @import { Files } from "./folder.js" */
/** @import { Gpu } from "./gpu.js" */
/** @import { PlainRecipe } from "./recipe.js" */
/** @import { SplatNumbers } from "./events.js" */
/** @import { Description } from "./types.js" */

/** @typedef {{transparent: boolean, autoplay: boolean, exact: boolean, maxFps: number}} SessionOptions */

/**
 * What opens a scene again, with the folder's files.
 * @typedef {Omit<PlainRecipe, "files"> & {tool?: number, view?: number}} Shown
 */

const SET_NEEDS_RESTART = 2;
const ADVANCE_AT_ONCE = 8; /* steps, between which the worker reads its messages */
const SAVED = `${FOLDER}.saved`;
const STATE = "/state";

/**
 * @param {[string, Blob | string][]} sources
 * @returns {Promise<Files>}
 */
async function readFiles(sources) {
  const contents = await Promise.all(sources.map(([name, source]) => readFile(name, source)));
  return new Map(sources.map(([name], i) => [convertedName(name), contents[i]]));
}

/** @param {string} path */
function baseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** @param {string} path */
function stem(path) {
  return baseName(path).replace(/\.ini$/i, "");
}

/** @param {Record<string, string>} settings */
function withoutRain(settings) {
  return Object.fromEntries(Object.entries(settings).filter(([path]) => !/^rain\./i.test(path)));
}

export class Session {
  #options;
  #emit;
  /** @type {Shown | undefined} */
  #shown;
  /** @type {Record<string, string>} */
  #brush = {};
  #isAmbient = false;

  /**
   * @param {Gpu} gpu
   * @param {SessionOptions} options
   * @param {Emit} emit
   */
  constructor(gpu, options, emit) {
    this.#options = options;
    this.#emit = emit;
    this.engine = new Engine(gpu, emit, {
      remember: () => this.#remember(),
      restore: async () => void (this.#shown && (await this.#start(this.#shown))),
    });
  }

  /** The runtime, for a call that needs a scene. */
  get #playing() {
    const { runtime } = this.engine;
    if (!runtime.hasScene) throw new TarnError("invalid", "no scene is open");
    return runtime;
  }

  /* ---- Opening ---- */

  /** Notes what has been changed since the scene opened, and returns it all. */
  #remember() {
    const core = this.#playing.describe();
    const { scene = "", rain = false, settings = {} } = this.#shown ?? {};
    const { tool, view, drawing } = core;
    return (this.#shown = {
      scene,
      rain,
      tool,
      view,
      drawing,
      settings: currentSettings(core, settings),
    });
  }

  /** @param {Shown} wanted */
  #load({ scene, settings }) {
    const { runtime } = this.engine;
    const load = (/** @type {string} */ lines) =>
      runtime.check(runtime.withTexts([scene, lines], runtime.module._web_load));
    load(asLines(settings));
    if (this.#options.transparent)
      load(`${runtime.takeText(runtime.module._web_transparent_settings())}\n${asLines(settings)}`);
  }

  async #compile() {
    let total = 0;
    for (let left, before; (left = this.engine.runtime.module._web_poll_shaders()); before = left) {
      total = Math.max(total, left + 1);
      if (left !== before)
        this.#emit("progress", { stage: "compiling", done: total - left, total });
      await nextTask();
    }
  }

  /**
   * Stops the frames while `change` runs. What was shown stays on the canvas meanwhile.
   * @param {() => Promise<void> | void} change
   */
  async #between(change) {
    const { display } = this.engine;
    display.detach();
    try {
      await change();
    } finally {
      if (this.engine.runtime.hasScene) display.attach(this.engine.runtime);
    }
  }

  /** Returns the names of the files that the scene needs. */
  async #announce() {
    await this.engine.display.drawFirst();
    const description = this.describe();
    this.#emit("open", description);
    return [...description.files, this.#shown?.scene ?? ""];
  }

  /** @param {Shown} wanted */
  async #start(wanted) {
    const strokes = readDrawing(this.engine.runtime, wanted.drawing);
    this.#load(wanted);
    await this.#between(async () => {
      await this.#compile();
      this.#emit("progress", { stage: "starting", done: 0, total: 0 });
      const { runtime, display } = this.engine;
      const { module } = runtime;
      const { exact, autoplay, maxFps } = this.#options;
      runtime.check(module._web_show(exact, autoplay, display.refreshRate, maxFps));
      runtime.hasScene = true;
      this.#shown = wanted;
      this.setBrush(this.#brush);
      this.setAmbient(this.#isAmbient);
      if (wanted.tool) module._web_choose_tool(wanted.tool);
      if (wanted.view) module._web_choose_view(wanted.view);
      runtime.check(module._web_lay_rain(wanted.rain));
      if (!postDrawing(runtime, strokes)) this.#emit("notice", "some of what was drawn is damaged");
    });
    return this.#announce();
  }

  /** @param {PlainRecipe} recipe */
  async open({ files, ...wanted }) {
    const added = await readFiles(Object.entries(files));
    await this.engine.folder.offer(added, async () => [
      ...(await this.#start(wanted)),
      ...added.keys(),
    ]);
  }

  /** @param {string} name of a picture or a mesh */
  #dropOnToy(name) {
    const runtime = this.#playing;
    const answer = runtime.takeText(runtime.withTexts([name], runtime.module._web_drop));
    if (!answer) return this.#announce();
    const [path, ...lines] = answer.split("\n");
    const settings = Object.fromEntries(lines.map((line) => line.split(/=(.*)/s, 2)));
    if (stem(path) === this.#shown?.scene) return this.#restart(settings);
    return this.#start({ scene: stem(path), settings, rain: this.#shown?.rain ?? false });
  }

  /** @param {File[]} files */
  async openFiles(files) {
    const scene = files.find((file) => /\.ini$/i.test(file.name));
    const chosen = scene ? [scene, ...files.filter((file) => file !== scene)] : [files[0]];
    const added = await readFiles(chosen.map((file) => [file.name.replace(/\n/g, " "), file]));
    const [name] = added.keys();
    const open = () => {
      if (scene) return this.#start({ scene: name, settings: {}, rain: false });
      const isLight = /\.hdr$/i.test(name) && this.#playing.has("environment");
      return isLight ? this.#restart({ "environment.file": name }) : this.#dropOnToy(name);
    };
    await this.engine.folder.offer(added, open).catch((error) => {
      /* A list of formats is the desktop's. */
      const isUnknown = /\.fbx|HEIC/.test(error.message.replaceAll(name, ""));
      if (isUnknown) error.message = `${name} is damaged, or is not what its name says`;
      else if (!error.message.includes(name)) error.message = `${name}: ${error.message}`;
      throw error;
    });
  }

  /* ---- Settings ---- */

  /** @param {Record<string, string>} changes */
  #restart(changes) {
    const now = this.#remember();
    return this.#start({ ...now, settings: { ...now.settings, ...changes } });
  }

  /** @param {Record<string, string>} settings */
  async set(settings) {
    const runtime = this.#playing;
    const result = runtime.withTexts([asLines(settings)], runtime.module._web_set);
    runtime.check(result);
    if (result === SET_NEEDS_RESTART) await this.#restart(settings);
    else Object.assign(this.#shown?.settings ?? {}, settings);
  }

  /** @param {string} path */
  get(path) {
    const parameters = this.describe().sections.flatMap((section) => section.parameters);
    const found = parameters.find((each) => each.path.toLowerCase() === path.toLowerCase());
    if (!found) throw new TarnError("invalid", `this scene has no parameter '${path}'`);
    return valueOf(found);
  }

  /** @returns {Description} */
  describe() {
    const core = this.#playing.describe();
    const { scene = "", rain = false, settings = {} } = this.#shown ?? {};
    const text = this.engine.folder.files.get(scene);
    return {
      scene: text ? `${new TextDecoder().decode(text).trimEnd()}\n` : scene,
      title: stem(core.path),
      settings: currentSettings(core, settings),
      rain,
      drawing: core.drawing,
      files: core.files.filter((path) => !path.startsWith(SHIPPED)).map(baseName),
      sections: core.sections.map(publicSection),
      scenes: core.scenes,
      tools: core.tools,
      tool: core.tools[core.tool].name,
      brush: core.brush.map((row) => ({ ...row, path: row.key, restarts: false })),
      views: core.views,
      view: core.views[core.view] ?? "",
      time: core.time,
      frames: core.frames,
      scale: core.scale,
    };
  }

  /* ---- Playing ---- */

  /**
   * @param {SplatNumbers} numbers
   * @param {string | undefined} color
   */
  splat(numbers, color) {
    this.engine.display.sendSize();
    postSplat(this.#playing, numbers, color);
    this.engine.display.owesStep = !this.#options.exact;
  }

  /** @param {Record<string, string>} keys */
  setBrush(keys) {
    const runtime = this.#playing;
    runtime.check(runtime.withTexts([asLines(keys)], runtime.module._web_set_brush));
    Object.assign(this.#brush, keys);
  }

  /** @param {string} name */
  setTool(name) {
    const names = this.describe().tools.map((tool) => tool.name);
    this.#playing.module._web_choose_tool(requireChoice("tool", name, names));
  }

  /** @param {string} name */
  setView(name) {
    this.#playing.module._web_choose_view(requireChoice("view", name, this.describe().views));
  }

  /**
   * Rain that has settings became part of the scene when that opened, and goes with a restart.
   * @param {boolean} rain
   */
  async setRain(rain) {
    const runtime = this.#playing;
    const now = this.#remember();
    const settings = rain || !now.rain ? now.settings : withoutRain(now.settings);
    runtime.check(runtime.module._web_lay_rain(rain));
    if (now.rain && !rain && runtime.has("rain")) await this.#start({ ...now, settings, rain });
    else this.#shown = { ...now, settings, rain };
  }

  /**
   * @param {number} right
   * @param {number} up
   * @param {number} zoom
   */
  orbit(right, up, zoom) {
    this.#playing.module._web_orbit(right, up, zoom);
  }

  dive() {
    this.#playing.module._web_dive();
  }

  /** @param {boolean} isAmbient */
  setAmbient(isAmbient) {
    this.#playing.module._web_set_ambient(isAmbient);
    this.#isAmbient = isAmbient;
  }

  reset() {
    this.#playing.check(this.#playing.module._web_reset());
  }

  quickSave() {
    this.#playing.check(this.#playing.module._web_quick_save());
  }

  /** The rain too is as it was. */
  quickLoad() {
    const runtime = this.#playing;
    const before = runtime.describe().overlay;
    runtime.check(runtime.module._web_quick_load());
    if (this.#shown && runtime.describe().overlay !== before) this.#shown.rain = !before;
  }

  /** @param {number} seconds */
  async advance(seconds) {
    this.engine.display.sendSize();
    this.engine.display.owesStep = false;
    let left = Math.round(seconds / this.#playing.describe().step);
    await this.#between(async () => {
      for (; left > 0; left -= ADVANCE_AT_ONCE) {
        this.#playing.check(this.#playing.module._web_advance(Math.min(left, ADVANCE_AT_ONCE)));
        await nextTask();
      }
    });
  }

  /* ---- Saving ---- */

  screenshot() {
    const runtime = this.#playing;
    const canvas = this.engine.display.resizeCanvas();
    if (!canvas) throw new TarnError("invalid", "the canvas has no size");
    runtime.check(runtime.module._web_draw());
    return canvas.convertToBlob();
  }

  /** @param {"_web_save_scene" | "_web_save_state"} write */
  #takeSaved(write) {
    const runtime = this.#playing;
    runtime.check(runtime.withTexts([SAVED], runtime.module[write]));
    const bytes = runtime.module.FS.readFile(SAVED);
    runtime.module.FS.unlink(SAVED);
    return bytes;
  }

  saveScene() {
    const { title, files } = this.describe();
    const scene = new File([this.#takeSaved("_web_save_scene")], `${title}.ini`);
    const { FS } = this.#playing.module;
    return [scene, ...files.map((name) => new File([FS.readFile(FOLDER + name)], name))];
  }

  saveState() {
    return new Blob([this.#takeSaved("_web_save_state")]);
  }

  /** @param {Blob} state */
  async restoreState(state) {
    const bytes = await readBytes("the state", state);
    const runtime = this.#playing;
    runtime.module.FS.writeFile(STATE, bytes);
    const result = runtime.withTexts([STATE], runtime.module._web_restore_state);
    runtime.module.FS.unlink(STATE);
    runtime.check(result);
  }
}
