/** The sheet of tools: what a drag does, the brush, and other ways to show the scene. */
import { chips, parameterRow } from "./controls.js";
import { byId, capitalised, element } from "./dom.js";

/** @import { Description, Tarn } from "../package/types.js" */
/** @import { Player } from "./player.js" */

/** @typedef {{nodes: HTMLElement[], show: (description: Description) => void}} Part */

/** @type {Record<string, Tarn["action"]>} */
const ACTIONS = { "left button": "primary", "right button": "secondary", camera: "camera" };

/** @type {(description: Description, kind: string) => boolean} */
export function hasSection({ sections }, kind) {
  return sections.some((section) => section.kind === kind);
}

/** @type {(player: Player, description: Description) => Part} */
function toolPart(player, { tools }) {
  const names = tools.map((tool) => tool.name);
  const { group, press } = chips("Tool", names, (name) =>
    player.act((liquid) => liquid.setTool(name)),
  );
  const summary = element("small");
  return {
    nodes: [group, summary],
    show: (now) => {
      press(now.tool);
      summary.textContent = capitalised(now.tools[names.indexOf(now.tool)].summary);
    },
  };
}

/**
 * A finger has no buttons, so it is told which to be.
 * @type {(player: Player, description: Description) => Part}
 */
function actionPart({ liquid }, description) {
  const names = Object.keys(ACTIONS).slice(0, hasSection(description, "camera") ? 3 : 2);
  const choose = (/** @type {string} */ name) => {
    liquid.action = ACTIONS[name];
    press(name);
  };
  const { group, press } = chips("A drag acts as", names, choose);
  choose(names.find((name) => ACTIONS[name] === liquid.action) ?? names[0]);
  return { nodes: [element("h3", {}, "A drag acts as"), group], show: () => {} };
}

/** @type {(player: Player, description: Description) => Part} */
function brushPart(player, { brush }) {
  const rows = brush.map((parameter) =>
    parameterRow(parameter, (value) =>
      player.act((liquid) => liquid.setBrush({ [parameter.key]: value })),
    ),
  );
  return {
    nodes: rows.length > 0 ? [element("h3", {}, "Brush"), ...rows.map(({ row }) => row)] : [],
    show: (now) => rows.forEach(({ show }, i) => show(now.brush[i])),
  };
}

/** @type {(player: Player, description: Description) => Part} */
function viewPart(player, description) {
  const views = chips("View", description.views, (name) =>
    player.act((liquid) => liquid.setView(name)),
  );
  const canRain = description.rain || !hasSection(description, "rain");
  const canDive = hasSection(description, "water") && hasSection(description, "camera");
  const rain = chips("Weather", canRain ? ["rain"] : [], () => player.toggleRain());
  const dive = chips("Camera", canDive ? ["dive or come up"] : [], () =>
    player.act((liquid) => liquid.dive()),
  );
  rain.group.append(...dive.group.children);
  const groups = [views.group, rain.group].filter((group) => group.children.length > 0);
  return {
    nodes: groups.length > 0 ? [element("h3", {}, "Show"), ...groups] : [],
    show: (now) => {
      views.press(now.view);
      rain.press(now.rain ? "rain" : "");
    },
  };
}

/** @type {(player: Player) => Part} */
function timePart(player) {
  /** @type {Record<string, () => unknown>} */
  const actions = {
    "keep this moment": () => player.act((liquid) => liquid.quickSave()),
    "go back to it": () => player.act((liquid) => liquid.quickLoad()),
    "ambient mode": () => player.startAmbient(),
  };
  const { group } = chips("Time", Object.keys(actions), (name) => actions[name]());
  return { nodes: [element("h3", {}, "Time"), group], show: () => {} };
}

/** @param {Player} player */
export function startTools(player) {
  const list = byId("tool-list");
  let layout = "";
  /** @type {Part[]} */
  let parts = [];
  player.listen((description) => {
    const { title, tools, brush } = description;
    const wanted = String([title, tools.map((tool) => tool.name), brush.map((row) => row.key)]);
    if (wanted !== layout) {
      const focused = [...list.querySelectorAll("button")].findIndex((each) =>
        each.matches(":focus"),
      );
      layout = wanted;
      parts = [toolPart, brushPart, actionPart, viewPart, timePart].map((make) =>
        make(player, description),
      );
      list.replaceChildren(...parts.flatMap((part) => part.nodes));
      list.querySelectorAll("button")[focused]?.focus();
    }
    for (const part of parts) part.show(description);
  });
}
