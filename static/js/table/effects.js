// What makes a move felt: the tile glides in, a "Chickie!" pops, and there is a sound.

import { live } from "../live/page.js";
import { sound } from "./sounds.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const centre = (box) => new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);

export function noteBoard() {
  const { status, myTurn } = document.getElementById("table").dataset;
  const source = live.querySelector('.held[aria-pressed="true"]') ?? live.querySelector(".seat[aria-current]");
  return {
    status,
    isMyTurn: myTurn !== undefined,
    tiles: live.querySelectorAll("[data-tile]").length,
    source: source?.getBoundingClientRect(),
  };
}

function glide(tile, source) {
  const toBoard = tile.ownerSVGElement.getScreenCTM().inverse();
  const [from, to] = [source, tile.getBoundingClientRect()].map((box) => centre(box).matrixTransform(toBoard));
  const start = { translate: `${from.x - to.x}px ${from.y - to.y}px`, opacity: 0.3 };
  tile.animate([start, { translate: "0 0", opacity: 1 }], { duration: 380, easing: "cubic-bezier(.2, .8, .3, 1)" });
}

function celebrate() {
  const wiggle = [1, 1.25, 1.25, 1.25, 1].map((scale, step) => ({
    transform: `scale(${scale}) rotate(${[0, -4, 4, -3, 0][step]}deg)`,
  }));
  live.querySelector(".call")?.animate(wiggle, { duration: 700, delay: 250 });
  for (const [index, toe] of live.querySelectorAll(".toe").entries()) {
    const flash = [{ opacity: 0 }, { opacity: 1, fill: "#f6bb3c", offset: 0.4 }, { opacity: 1 }];
    toe.firstChild.animate(flash, { duration: 600, delay: 300 + 140 * index, fill: "backwards" });
  }
}

export function showChanges(before) {
  const now = noteBoard();
  if (now.tiles === before.tiles + 1 && before.source) {
    const tile = live.querySelector("[data-tile].last");
    const isDouble = new Set(tile.dataset.tile.split("-")).size === 1;
    sound(isDouble ? "chickie" : "clack");
    if (!calm.matches) glide(tile, before.source);
    if (!calm.matches && isDouble) celebrate();
  }
  if (now.isMyTurn && !before.isMyTurn) sound("turn");
  if (before.status === "playing" && ["between", "finished"].includes(now.status)) sound("over");
}
