// Entering a round's scores one after another, by their digits or by tapping the tiles that are left.

import { emptyAfter, isDoubtful, readScores } from "./scores.js";

const part = (id) => document.getElementById(id);
const [keypad, box] = [part("keypad"), part("keypad-points")];
const tiles = [...keypad.querySelectorAll("[data-cost]")];
let cell = null; // The round and seat, the pad as it was first seen, and what to call with an entry.
let waiting = []; // The seats that Save moves on to.
let isFresh = false; // The first digit replaces a score that was already there.

function doubt(isDoubted) {
  part("doubt").hidden = !isDoubted;
  part("save").textContent = part("save").dataset[isDoubted ? "sure" : "usual"];
}

function put(text) {
  [box.value, isFresh] = [text, false];
  doubt(false);
}

function show(way) {
  for (const id of ["digits", "tiles"]) part(id).hidden = id !== way;
}

function showHalf(half) {
  for (const button of keypad.querySelectorAll("[data-half]")) {
    button.setAttribute("aria-pressed", button.dataset.half === half);
  }
  const isWanted = (tile) => tile.dataset.halves.split(" ").includes(half);
  for (const tile of tiles) tile.hidden = !isWanted(tile) && !isPicked(tile);
}

const isPicked = (tile) => tile.getAttribute("aria-pressed") === "true";

const standing = ({ place, name, total }) => `${place}.\u00a0${name}\u00a0${total}`;
const heading = () => document.querySelector(".round-head h1")?.innerText;

export function openKeypad(round, seat, onEntry) {
  part("keypad-round").textContent = heading();
  part("keypad-saved").hidden = true;
  cell = { round, seat, seen: readScores(), onEntry };
  // Fixed now. If one were skipped because its player had just filled it, their number would go to the next.
  waiting = emptyAfter(cell.seen, round, seat).filter((other) => document.querySelector(`#line-${other} a.cell`));
  moveTo(seat);
}

function moveTo(seat) {
  const pad = readScores();
  cell.seat = seat;
  part("keypad-name").textContent = pad.seats[seat].name;
  const inOrder = [...pad.seats].sort((one, other) => one.place - other.place);
  part("keypad-totals").textContent = inOrder.map(standing).join(" · ");
  for (const tile of tiles) tile.setAttribute("aria-pressed", false);
  if (keypad.querySelector("[data-half]")) showHalf("0");
  put(pad.seats[seat].points[cell.round] ?? "");
  isFresh = true;
  keypad.hidden = false;
  box.focus({ preventScroll: true });
  box.select();
}

function close() {
  keypad.hidden = true;
  document.querySelector(`#line-${cell.seat} a.cell`)?.focus({ preventScroll: true });
}

keypad.addEventListener("click", (event) => {
  const button = event.target.closest("button[type=button], #cancel");
  if (!button) return;
  const { key, half, cost } = button.dataset;
  if (button.id === "cancel") {
    event.preventDefault();
    close();
  } else if (button.dataset.show) {
    show(button.dataset.show);
  } else if (half) {
    showHalf(half);
  } else if (cost) {
    button.setAttribute("aria-pressed", !isPicked(button));
    const picked = tiles.filter(isPicked);
    put(picked.length ? picked.reduce((sum, tile) => sum + Number(tile.dataset.cost), 0) : "");
  } else {
    put(key ? `${isFresh ? "" : box.value}${key}`.slice(0, box.maxLength) : box.value.slice(0, -1));
  }
});

// Returns whether what is typed is out of the keypad's hands. A doubt is settled only by Save.
function save({ isSure }) {
  if (!keypad.reportValidity()) return false;
  const { round, seat, seen, onEntry } = cell;
  const was = seen.seats[seat].points[round];
  const value = box.value === "" ? null : Number(box.value);
  // What was there, typed again over someone else's later score, is a disagreement.
  if (value === was && (isFresh || value === readScores().seats[seat].points[round])) return true;
  if (value !== null && !isSure && isDoubtful(readScores(), round, seat, value)) {
    doubt(true);
    isFresh = true;
    box.select();
    return false;
  }
  onEntry({ kind: "score", round, seat, value, was, was_over: seen.isOver });
  return true;
}

// The score just entered, and any that are stepped over on the way to the next seat.
function passed(next) {
  const { seats } = readScores();
  const steps = (next - cell.seat + seats.length) % seats.length;
  const between = Array.from({ length: steps }, (_, step) => seats[(cell.seat + step) % seats.length]);
  return between.filter((seat) => seat.points[cell.round] !== null).map(({ name, points }, step) => {
    const isHeld = step === 0 && points[cell.round] !== Number(box.value);
    return isHeld ? `${name} ${points[cell.round]} / ${box.value} ?` : `✓ ${name} ${points[cell.round]}`;
  });
}

keypad.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!save({ isSure: !part("doubt").hidden })) return;
  const next = waiting.shift();
  // Saving nothing never moves on, or a second Enter would give the next number to the wrong player.
  if (next === undefined || box.value === "") return close();
  Object.assign(part("keypad-saved"), { textContent: passed(next).join(" · "), hidden: false });
  moveTo(next);
});

// A tap outside keeps what was typed. It presses nothing there, but may move on to another cell.
addEventListener("click", (event) => {
  if (keypad.hidden || event.target.closest("#keypad, .shield")) return;
  const isSaved = box.value === "" || save({ isSure: false });
  if (isSaved) close();
  const other = Number(event.target.closest("a.cell")?.closest("li").id.replace("line-", ""));
  // Saving the round's last score brings on the next round, and the tap was not meant for that.
  if (isSaved && other >= 0 && other !== cell.seat && heading() === part("keypad-round").textContent) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

keypad.addEventListener("keydown", (event) => event.key === "Escape" && close());
box.addEventListener("input", () => put(box.value));
box.inputMode = "none"; // The phone's own keyboard would cover this one.
keypad.hidden = true;
show("digits");
