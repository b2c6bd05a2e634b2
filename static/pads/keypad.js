// Entering one score, by its digits or by tapping the tiles that are left.

import { isDoubtful, readScores } from "./scores.js";

const part = (id) => document.getElementById(id);
const [keypad, box] = [part("keypad"), part("keypad-points")];
const tiles = [...keypad.querySelectorAll("[data-cost]")];
let cell = null; // The round and seat, and what to call with the score.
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

export function openKeypad(round, seat, onScore) {
  const pad = readScores();
  cell = { round, seat, onScore };
  part("keypad-name").textContent = pad.seats[seat].name;
  part("keypad-round").textContent = document.querySelector(".round-head h1").innerText;
  const inOrder = [...pad.seats].sort((one, other) => one.place - other.place);
  part("keypad-totals").textContent = inOrder.map((each) => `${each.place}. ${each.name} ${each.total}`).join(" · ");
  for (const tile of tiles) tile.setAttribute("aria-pressed", false);
  if (keypad.querySelector("[data-half]")) showHalf("0");
  put(pad.seats[seat].points[round] ?? "");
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

keypad.addEventListener("submit", (event) => {
  event.preventDefault();
  const points = box.value === "" ? null : Number(box.value);
  if (points !== null && part("doubt").hidden && isDoubtful(readScores(), cell.round, cell.seat, points)) {
    return doubt(true);
  }
  close();
  cell.onScore(points);
});

keypad.addEventListener("keydown", (event) => event.key === "Escape" && close());
box.addEventListener("input", () => put(box.value));
box.inputMode = "none"; // The phone's own keyboard would cover this one.
keypad.hidden = true;
show("digits");
