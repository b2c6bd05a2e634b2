// Picking a tile, then its place. What is legal is read from the server's buttons, never worked out here.

import { live } from "../../live/page.js";
import { aim } from "./camera.js";
import { toast } from "../toast.js";

let picked = null;
let hint = null;

const all = (selector) => [...live.querySelectorAll(selector)];
const plays = () => all('button[name="move"][value*="@"]');
const tileOf = (move) => move.split("@")[0];
export const playOn = (place) => plays().find((button) => button.value === `${picked}@${place.dataset.place}`);

// The lit place whose middle is nearest the pointer, within so many pixels.
export function nearestPlace({ clientX, clientY }, reach = Infinity) {
  const distance = (place) => {
    const box = place.getBoundingClientRect();
    return Math.hypot(box.x + box.width / 2 - clientX, box.y + box.height / 2 - clientY);
  };
  return all(".lit").filter((place) => distance(place) < reach).sort((a, b) => distance(a) - distance(b))[0];
}

export function pick(tile) {
  picked = tile;
  showPick();
  aim();
}

export function showPick() {
  const playable = new Set(plays().map((button) => tileOf(button.value)));
  if (!playable.has(picked)) picked = playable.size === 1 ? [...playable][0] : null;
  if (hint?.position !== Number(document.getElementById("table").dataset.position)) hint = null;
  for (const button of plays()) {
    button.hidden = tileOf(button.value) !== picked;
    button.classList.toggle("is-hinted", button.value === hint?.move);
  }
  for (const held of all("[data-pick]")) held.setAttribute("aria-pressed", held.dataset.pick === picked);
  for (const place of all("[data-place]")) {
    place.classList.toggle("lit", Boolean(playOn(place)));
    place.classList.toggle("is-near", Boolean(hint) && playOn(place)?.value === hint.move);
  }
  for (const part of all(".if-picked")) part.hidden = picked === null;
  for (const part of all(".unless-picked")) part.classList.toggle("unseen", picked !== null);
}

export function showHint(given) {
  hint = given;
  pick(tileOf(given.move));
  toast(given.reason);
}

live.addEventListener("click", (event) => {
  const held = event.target.closest("[data-pick]");
  // Neighbouring places overlap, so the one on top is not always the one meant.
  const place = event.target.closest(".lit") && nearestPlace(event);
  if (held?.dataset.why) {
    toast(held.dataset.why);
  } else if (held) {
    pick(held.dataset.pick);
    if (event.detail === 0) plays().find((button) => !button.hidden)?.focus(); // From the keyboard.
  } else if (place) {
    playOn(place)?.click();
  }
});
