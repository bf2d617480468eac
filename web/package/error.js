/** @typedef {import("./types.js").TarnError["code"]} ErrorCode */

export class TarnError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "TarnError";
    this.code = code;
  }
}

/**
 * What a message can carry of an error.
 * @param {unknown} error
 * @returns {{code: ErrorCode, message: string}}
 */
export function flatten(error) {
  return {
    code: error instanceof TarnError ? error.code : "failed",
    message: error instanceof Error ? error.message : String(error),
  };
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function requireNumber(name, value, least = -1e6, most = 1e6) {
  if (typeof value !== "number")
    throw new TarnError("invalid", `${name} must be a number, and is of type ${typeof value}`);
  if (!(value >= least && value <= most))
    throw new TarnError("invalid", `${name} is ${value}; allowed is ${least} to ${most}`);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {readonly unknown[]} choices
 * @returns {number} its index
 */
export function requireChoice(name, value, choices) {
  if (!choices.includes(value)) {
    const allowed = choices.length > 0 ? `allowed is ${choices.join(", ")}` : "this scene has none";
    throw new TarnError("invalid", `there is no ${name} '${String(value)}'; ${allowed}`);
  }
  return choices.indexOf(value);
}

/**
 * @param {string} name
 * @param {unknown} object
 * @param {readonly string[]} keys
 */
export function requireKeys(name, object, keys) {
  if (typeof object !== "object" || object === null)
    throw new TarnError("invalid", `the ${name}s must be an object, and are ${String(object)}`);
  for (const key of Object.keys(object)) requireChoice(name, key, keys);
}
