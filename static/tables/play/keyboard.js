// Play by keyboard: arrows move along the hand or the moves, and focus follows the turn.

import { live } from "../../live/page.js";
import { shownPanel } from "../panels.js";

// In order of preference. A result comes before "Ready", so that one Enter too many does not skip it.
const NEXT_STEPS = ["#draw", "#pass", "#take-back", "#resume", ".held.fits", ".moves", "#result", "#tray", "#waiting"];
const RESTING_PLACES = ".moves, .held:not(.fits), #tray";
let byKeyboard = false;
let followedVersion = null;

addEventListener("keydown", () => (byKeyboard = true), { capture: true });
addEventListener("pointerdown", () => (byKeyboard = false));

// The button that made a move goes with it. Focus is never taken from anything still in use, such as the chat.
export function keepFocus() {
  const focused = document.activeElement;
  const { version } = document.getElementById("table").dataset;
  const hasMovedOn = version !== followedVersion; // Someone arriving, or a reconnection, is no reason to leave a tile.
  followedVersion = version;
  if (!byKeyboard || (focused.matches(".held") && !hasMovedOn)) return;
  if (!(focused === document.body || focused.hidden || focused.matches(RESTING_PLACES))) return;
  const next = (focused === document.body && shownPanel()) ||
    NEXT_STEPS.map((step) => live.querySelector(step)).find(Boolean);
  if (!(next?.matches(".moves") && focused.matches(".held"))) next?.focus();
}

live.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const row = event.target.closest(".hand, .moves");
  if (!step || !row) return;
  event.preventDefault();
  const buttons = [...row.querySelectorAll("button:not([hidden])")];
  buttons[(buttons.indexOf(event.target) + step + buttons.length) % buttons.length]?.focus();
});
