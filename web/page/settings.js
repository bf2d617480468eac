/** The sheet of settings: the few that matter most, and behind them every parameter table. */
import { chips, parameterRow } from "./controls.js";
import { asWords, byId, element } from "./dom.js";

/** @import { Description, Parameter, Section, Settings } from "../package/types.js" */
/** @import { Player } from "./player.js" */

/** @type {Record<string, string[]>} */
const FEATURED = {
  fluid: ["vorticity", "dye_fade", "stir"],
  ink: ["strength", "relief"],
  water: ["rainfall", "wind_speed", "turbidity"],
  sph: ["viscosity", "surface_tension", "foam"],
  bottle: ["fill", "body_color", "fizz"],
  rain: ["intensity", "mist", "wind", "blur"],
  environment: ["time_of_day", "clouds"],
};

/** @param {Section} section */
function titleOf({ kind, name }) {
  return asWords(`${kind} ${name}`.trim());
}

/**
 * Of several bottles, the one in the middle. Only the physical sky has an hour and clouds.
 * @param {Section[]} sections
 * @param {string} kind
 */
function featuredSection(sections, kind) {
  const all = sections.filter((section) => section.kind === kind);
  const section = all[(all.length - 1) >> 1];
  const sky = section?.parameters.find((parameter) => parameter.key === "sky");
  return sky && sky.text !== "physical" ? undefined : section;
}

export class SettingsSheet {
  #player;
  #layout = "";
  /** @type {Map<string, Parameter>} */
  #latest = new Map();
  /** @type {{path: string, show: (parameter: Parameter) => void}[]} */
  #rows = [];
  /** @type {Settings} */
  #unsent = {};
  #isSending = false;
  #unfolded = new Set();

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    player.listen((description) => this.#show(description));
    /* A finger cannot bring up a tooltip. */
    const explain = (/** @type {Event} */ { target }) => {
      const help = target instanceof Element && target.closest(".row")?.getAttribute("title");
      if (help) byId("setting-help").textContent = help;
    };
    for (const type of ["pointerover", "focusin"])
      byId("setting-list").addEventListener(type, explain);
  }

  /**
   * A slider moves faster than frames are drawn, so only its latest value waits.
   * @param {Settings} settings
   */
  async #change(settings) {
    this.#unsent = { ...this.#unsent, ...settings };
    if (this.#isSending) return;
    this.#isSending = true;
    await this.#player.act(async (liquid) => {
      try {
        while (Object.keys(this.#unsent).length > 0) {
          const sent = this.#unsent;
          this.#unsent = {};
          await liquid.set(sent);
        }
      } finally {
        this.#isSending = false;
      }
    });
  }

  /** @param {Parameter} parameter */
  #row({ path }) {
    const parameter = /** @type {Parameter} */ (this.#latest.get(path));
    const { row, show } = parameterRow(parameter, (value) => this.#change({ [path]: value }));
    this.#rows.push({ path, show });
    return row;
  }

  /** @param {Section} section */
  #presets(section) {
    const names = Object.keys(section.presets);
    const label = `Presets of ${titleOf(section)}`;
    const choose = (/** @type {string} */ name) => this.#change(section.presets[name]);
    return names.length > 0 ? [chips(label, names, choose).group] : [];
  }

  /**
   * Its contents are made when it is first unfolded, since a scene has hundreds of keys.
   * @param {string} title
   * @param {() => HTMLElement[]} contents
   */
  #fold(title, contents) {
    const open = this.#unfolded.has(title);
    const fold = element("details", { open }, element("summary", {}, title));
    fold.ontoggle = () => {
      this.#unfolded[fold.open ? "add" : "delete"](title);
      if (fold.open && fold.children.length === 1) fold.append(...contents());
    };
    return fold;
  }

  /** @param {Section[]} featured */
  #featured(featured) {
    return featured.flatMap((section) => [
      element("h3", {}, titleOf(section)),
      ...this.#presets(section),
      ...FEATURED[section.kind]
        .flatMap((key) => section.parameters.filter((parameter) => parameter.key === key))
        .map((parameter) => this.#row(parameter)),
    ]);
  }

  /** @param {Section[]} sections */
  #everything(sections) {
    const folds = sections.map((section) =>
      this.#fold(titleOf(section), () => [
        element("small", {}, section.help),
        ...this.#presets(section),
        ...section.parameters.map((parameter) => this.#row(parameter)),
      ]),
    );
    const restore = () => this.#player.open({ scene: this.#player.description?.scene });
    return [...folds, chips("Defaults", ["back to the scene's own"], restore).group];
  }

  /** @param {Description} description */
  #show({ sections }) {
    const parameters = sections.flatMap((section) => section.parameters);
    const featured = Object.keys(FEATURED).flatMap((kind) => featuredSection(sections, kind) ?? []);
    const layout = String([featured.map(titleOf), parameters.map((parameter) => parameter.path)]);
    this.#latest = new Map(parameters.map((parameter) => [parameter.path, parameter]));
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#rows = [];
      byId("setting-list").replaceChildren(
        ...this.#featured(featured),
        this.#fold("All settings", () => this.#everything(sections)),
      );
    }
    if (this.#isSending) return;
    for (const { path, show } of this.#rows)
      show(/** @type {Parameter} */ (this.#latest.get(path)));
  }
}
