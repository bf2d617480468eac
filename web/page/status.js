/** What the page says: progress, notices, errors, and that it cannot run. */
import { byId, byIdAs, capitalised, element } from "./dom.js";

/** @import { EventDetails } from "../package/types.js" */

const NOTICE_MS = 4000;
const STAGES = { loading: "Loading", compiling: "Compiling shaders", starting: "Starting" };

let noticeTimer = 0;

/** @param {string} text */
export function showNotice(text) {
  byId("notice").textContent = capitalised(text);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => byId("notice").replaceChildren(), NOTICE_MS);
}

export function clearError() {
  byId("error").replaceChildren();
}

/**
 * It stays until it is dismissed, or the visitor does something else.
 * @param {unknown} error
 */
export function showError(error) {
  byId("error").replaceChildren(
    element("span", {}, error instanceof Error ? error.message : String(error)),
    element("button", { type: "button", onclick: clearError }, "OK"),
  );
}

/**
 * @param {string} text
 * @param {number} [share]
 */
export function showWaiting(text, share) {
  const bar = byIdAs("progress-bar", HTMLProgressElement);
  byId("progress").hidden = false;
  byId("progress-text").textContent = text;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

/** @param {EventDetails["progress"]} progress */
export function showProgress({ stage, done, total }) {
  showWaiting(STAGES[stage], stage === "compiling" ? done / total : undefined);
}

export function hideProgress() {
  byId("progress").hidden = true;
}

/** @param {unknown} error */
export function showRefusal(error) {
  const isUnsupported = error instanceof Error && "code" in error && error.code === "unsupported";
  hideProgress();
  byId("dock").hidden = byId("liquid").hidden = true;
  byId("refusal").hidden = false;
  byId("refusal-text").textContent =
    `${capitalised(error instanceof Error ? error.message : String(error))}.`;
  byId("refusal-advice").textContent = isUnsupported
    ? "Try a current Chrome, Edge, Firefox or Safari, with hardware acceleration turned on."
    : "Try loading the page again.";
}
