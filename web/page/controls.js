/** A control for each type of parameter, and buttons in a row. */
import { asWords, element } from "./dom.js";

/** @import { Parameter, Value } from "../package/types.js" */

/**
 * @typedef {object} Control
 * @property {HTMLElement[]} inputs
 * @property {(parameter: Parameter) => void} show
 *
 * @typedef {(value: Value) => void} Change
 */

const SLIDER_STEPS = 100;
const AXES = ["x", "y", "z", "w"];

let serial = 0;

/** @param {number} value */
function rounded(value) {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(4)));
}

/**
 * @param {Parameter} parameter
 * @param {() => void} onchange
 */
function numberField({ range, type }, onchange) {
  const [min, max] = range.map(String);
  return element("input", {
    type: "number",
    min,
    max,
    step: type === "integer" ? "1" : "any",
    onchange,
  });
}

/**
 * A number that is being typed is left alone.
 * @param {HTMLInputElement} field
 * @param {number} value
 */
function showNumber(field, value) {
  if (field.dataset.typing) return;
  field.value = rounded(value);
  field.oninput = () => (field.dataset.typing = "yes");
  field.onblur = () => delete field.dataset.typing;
}

/** @type {(parameter: Parameter, change: Change) => Control} */
function numberFields(parameter, change) {
  let { numbers } = parameter;
  const inputs = numbers.map((_, axis) =>
    numberField(parameter, () => {
      delete inputs[axis].dataset.typing;
      change(
        numbers.map((value, i) => (i === axis ? inputs[axis].value || value : value)).join(" "),
      );
    }),
  );
  const show = (/** @type {Parameter} */ now) => {
    numbers = now.numbers;
    inputs.forEach((input, axis) => showNumber(input, numbers[axis]));
  };
  return { inputs, show };
}

/** @type {(parameter: Parameter, change: Change) => Control} */
function slider(parameter, change) {
  const [low, high] = parameter.slider;
  const fine = 10 ** Math.floor(Math.log10((high - low) / SLIDER_STEPS) + 0.5);
  const step = String(parameter.type === "integer" ? 1 : fine);
  const range = element("input", { type: "range", min: String(low), max: String(high), step });
  const typed = numberFields(parameter, change);
  const fill = () =>
    range.style.setProperty("--share", `${(100 * (range.valueAsNumber - low)) / (high - low)}%`);
  let isHeld = false;
  range.oninput = () => {
    isHeld = true;
    fill();
    typed.show({ ...parameter, numbers: [range.valueAsNumber] });
    change(range.valueAsNumber);
  };
  range.onchange = range.onblur = () => (isHeld = false);
  const show = (/** @type {Parameter} */ now) => {
    if (isHeld) return;
    range.valueAsNumber = now.numbers[0];
    fill();
    typed.show(now);
  };
  return { inputs: [range, ...typed.inputs], show };
}

/** @type {(parameter: Parameter, change: Change) => Control} */
function checkbox(_, change) {
  const input = element("input", { type: "checkbox" });
  input.onchange = () => change(input.checked);
  return { inputs: [input], show: (now) => (input.checked = now.numbers[0] !== 0) };
}

/** @type {(parameter: Parameter, change: Change) => Control} */
function choice({ choices }, change) {
  const options = choices.map((value) => element("option", { value }, asWords(value)));
  const input = element("select", {}, ...options);
  input.onchange = () => change(input.value);
  return { inputs: [input], show: (now) => (input.selectedIndex = now.numbers[0]) };
}

/** @type {(parameter: Parameter, change: Change) => Control} */
function color(_, change) {
  const input = element("input", { type: "color" });
  const hex = (/** @type {number} */ value) =>
    Math.round(255 * Math.min(value, 1))
      .toString(16)
      .padStart(2, "0");
  input.oninput = () => change(input.value);
  return { inputs: [input], show: (now) => (input.value = `#${now.numbers.map(hex).join("")}`) };
}

/** @param {Parameter} parameter */
function chooseControl({ type, numbers, restarts, slider: [low, high] }) {
  if (type === "boolean") return checkbox;
  if (type === "choice") return choice;
  if (type === "color") return color;
  return numbers.length === 1 && !restarts && high > low ? slider : numberFields;
}

/**
 * @param {Parameter} parameter
 * @param {Change} change
 */
export function parameterRow(parameter, change) {
  const { inputs, show } = chooseControl(parameter)(parameter, change);
  const name = asWords(parameter.key.replace(/_degrees$/, ""));
  const title = parameter.help + (parameter.restarts ? " A change starts the scene again." : "");
  const id = `parameter-${serial++}`;
  const label = element("label", { htmlFor: id }, name, " ", element("span", {}, parameter.unit));
  inputs.forEach((input, i) => {
    const part = inputs.length === parameter.numbers.length ? AXES[i] : "as a number";
    Object.assign(input, i === 0 ? { id, title } : { ariaLabel: `${name} ${part}`, title });
  });
  const row = element("div", { className: "row", title }, label, ...inputs);
  row.dataset.path = parameter.path;
  show(parameter);
  return { row, show };
}

/**
 * @param {string} label
 * @param {string[]} names
 * @param {(name: string) => void} choose
 */
export function chips(label, names, choose) {
  const buttons = names.map((name) =>
    element("button", { type: "button", onclick: () => choose(name) }, asWords(name)),
  );
  const group = element("div", { className: "chips", role: "group", ariaLabel: label }, ...buttons);
  const press = (/** @type {string} */ chosen) =>
    buttons.forEach((button, i) => (button.ariaPressed = String(names[i] === chosen)));
  return { group, press };
}
