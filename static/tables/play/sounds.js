// The table's sounds, for those who have a seat and want them.

import { audio, playTune } from "../../common/tunes.js";

const isWanted = () => document.getElementById("table").matches("[data-seat]:not(.silent)");

export function showSilence() {
  const isBlocked = audio && audio.state !== "running" && isWanted();
  document.body.classList.toggle(
    "lacks-sound",
    Boolean(isBlocked && document.querySelector('[data-status="playing"]')),
  );
}

audio?.addEventListener("statechange", showSilence);

export function sound(name) {
  if (isWanted()) playTune(name);
}
