/** The sheets that the dock's buttons open, one at a time. The liquid stays in reach. */
import { byId } from "./dom.js";

const WIDE_PIXELS = 900;

/** @type {HTMLElement[]} */
const buttons = Array.from(document.querySelectorAll("#dock [aria-controls]"));

/** @param {HTMLElement} button */
function sheetOf(button) {
  return byId(button.getAttribute("aria-controls") ?? "");
}

/** Returns whether one was open. */
export function closeSheet() {
  const open = buttons.find((button) => !sheetOf(button).hidden);
  if (!open) return false;
  if (sheetOf(open).contains(document.activeElement)) open.focus();
  sheetOf(open).hidden = true;
  open.ariaExpanded = "false";
  return true;
}

/** @param {string} id */
export function toggleSheet(id) {
  const button = buttons.find((each) => sheetOf(each).id === id);
  const wasHidden = byId(id).hidden;
  closeSheet();
  if (!button || !wasHidden) return;
  button.ariaExpanded = "true";
  byId(id).hidden = false;
  byId(id).focus();
}

export function startSheets() {
  for (const button of buttons) {
    button.onclick = () => toggleSheet(sheetOf(button).id);
    sheetOf(button).querySelector("header button")?.addEventListener("click", closeSheet);
  }
  /* A sheet at the side stays open, so that its effect can be tried. */
  byId("liquid").addEventListener("pointerdown", () => {
    const stays = !byId("settings").hidden || (!byId("tools").hidden && innerWidth > WIDE_PIXELS);
    if (!stays) closeSheet();
  });
}
