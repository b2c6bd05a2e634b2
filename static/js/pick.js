// Picking a tile, then its place. What is legal is read from the server's buttons, never worked out here.

import { live } from "./live.js";

const DOUBLE_TAP_MS = 400;
let picked = null;
let lastTap = { time: -Infinity, x: 0, y: 0 };
let byTouch = false;

const plays = () => [...live.querySelectorAll('button[name="move"][value*="@"]')];
const tileOf = (button) => button.value.split("@")[0];
const playOn = (place) => plays().find((button) => button.value === `${picked}@${place.dataset.place}`);

export function showPick() {
  const playable = new Set(plays().map(tileOf));
  if (!playable.has(picked)) picked = playable.size === 1 ? [...playable][0] : null;
  for (const button of plays()) button.hidden = tileOf(button) !== picked;
  for (const held of live.querySelectorAll("[data-pick]")) held.setAttribute("aria-pressed", held.dataset.pick === picked);
  for (const place of live.querySelectorAll("[data-place]")) place.classList.toggle("lit", Boolean(playOn(place)));
  for (const prompt of live.querySelectorAll(".prompt")) prompt.hidden = picked !== null;
}

// On a fast link the answer arrives between the two taps of a double tap, and puts a new move under the finger.
function isSecondTap(event) {
  const isNear = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < 20;
  if (event.detail > 1 || (byTouch && isNear && event.timeStamp - lastTap.time < DOUBLE_TAP_MS)) return true;
  lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  return false;
}

live.addEventListener("pointerdown", (event) => {
  byTouch = event.pointerType === "touch";
});

live.addEventListener("click", (event) => {
  const held = event.target.closest("[data-pick]");
  const place = event.target.closest("[data-place]");
  if (held) {
    picked = held.dataset.pick;
    showPick();
  } else if (place || event.target.closest('button[name="move"]')) {
    if (event.detail && isSecondTap(event)) event.preventDefault();
    else if (place) playOn(place)?.click();
  }
});
