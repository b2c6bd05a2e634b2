// Play by keyboard: arrows move along the hand or the moves, and focus follows the turn.

import { live } from "./live.js";

// In order of preference.
const NEXT_STEPS = ["#draw", "#pass", "#take-back", "#ready", ".held.fits", "#rematch", ".moves"];
let byKeyboard = false;

addEventListener("keydown", () => (byKeyboard = true));
addEventListener("pointerdown", () => (byKeyboard = false));

// The button that made a move goes with it. Focus is never taken from anything still in use, such as the chat.
export function keepFocus() {
  const focused = document.activeElement;
  if (!byKeyboard || !(focused === document.body || focused.hidden || focused.matches(".moves, .held:not(.fits)"))) return;
  const next = NEXT_STEPS.map((step) => live.querySelector(step)).find(Boolean);
  if (!(next?.matches(".moves") && focused.matches(".held"))) next?.focus();
}

live.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const row = event.target.closest(".hand, .moves");
  if (!step || !row) return;
  event.preventDefault();
  const buttons = [...row.querySelectorAll("button:not([hidden])")];
  buttons.at((buttons.indexOf(event.target) + step) % buttons.length)?.focus();
});
