// For those who ask for it, a play waits here for two seconds. Until then the server, and so the table, knows nothing.

const HOLD_MS = 2000;
const SPARE_SECONDS = 4; // With less on the clock, waiting could cost the turn.
const bar = document.getElementById("undo");
const [words, button] = bar.children;
const table = () => document.getElementById("table");
let held = null;

function release() {
  const was = held;
  held = null;
  clearTimeout(was?.timer);
  if (document.activeElement === button) document.getElementById("tray").focus({ preventScroll: true });
  bar.hidden = true;
  return was;
}

const commit = () => release()?.send();

export const isHolding = () => held !== null;

export function afterChanceToUndo(move, send) {
  const secondsLeft = Number(document.querySelector(".turn .clock")?.textContent ?? Infinity);
  if (!move.includes("@") || !table().matches(".undo") || secondsLeft <= SPARE_SECONDS) return send();
  const tile = document.querySelector(`[data-pick="${move.split("@")[0]}"]`);
  held = { send, tile, position: table().dataset.position, timer: setTimeout(commit, HOLD_MS) };
  bar.hidden = false;
  const copy = tile.querySelector(".tile").cloneNode(true);
  copy.classList.add(...table().classList); // For numerals and colours.
  words.replaceChildren(words.dataset.playing, copy);
  button.focus({ preventScroll: true });
}

// Call after each morph. The clock or a stand-in may have moved meanwhile.
export function dropIfStale() {
  if (held && held.position !== table().dataset.position) release();
}

const undo = () => release()?.tile.focus({ preventScroll: true });

button.addEventListener("click", undo);
addEventListener("keydown", (event) => event.key === "Escape" && undo());
// A tablet that is put down at once stops its timers, and the others would wait for a move that was meant.
document.addEventListener("visibilitychange", () => document.hidden && commit());
