// What makes a move felt: a tile travels from its seat or the yard, a "Chickie!" pops, and there is a sound.
// A last tile, going out and winning each have their own.

import { live } from "../../live/page.js";
import { sound } from "./sounds.js";

const FLIGHT_MS = 450;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const centre = (box) => new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);

export function noteBoard() {
  const { status, myTurn } = document.getElementById("table").dataset;
  const source = live.querySelector('.held[aria-pressed="true"]') ?? live.querySelector(".seat[aria-current]");
  return {
    status,
    isMyTurn: myTurn !== undefined,
    tiles: live.querySelectorAll("[data-tile]").length,
    yard: Number(live.querySelector("#yard")?.dataset.left),
    round: live.querySelector(".lens")?.dataset.round,
    mover: live.querySelector(".seat[aria-current]"),
    source: source?.getBoundingClientRect(),
  };
}

// Over the whole page, since the felt would cut it off. It homes in, because the camera moves meanwhile.
function fly(traveller, source, target) {
  const [from, began] = [centre(source), performance.now()];
  traveller.classList.add("flying");
  document.body.append(traveller);
  const step = () => {
    const left = (1 - Math.min(1, (performance.now() - began) / FLIGHT_MS)) ** 2;
    if (!left || !target.isConnected) return traveller.remove();
    const to = centre(target.getBoundingClientRect());
    traveller.style.transform = `translate(${to.x + (from.x - to.x) * left}px, ${to.y + (from.y - to.y) * left}px)`;
    requestAnimationFrame(step);
  };
  step();
}

function glide(tile, source) {
  const copy = document.createElementNS(tile.namespaceURI, "svg");
  copy.setAttribute("viewBox", "-1 -.5 2 1");
  copy.classList.add(...document.getElementById("table").classList); // For numerals and colours.
  copy.append(...tile.cloneNode(true).children);
  fly(copy, source, tile);
  tile.animate([{ opacity: 0 }, { opacity: 0, offset: 0.8 }, { opacity: 1 }], FLIGHT_MS);
}

function showFoot() {
  const wiggle = [1, 1.25, 1.25, 1.25, 1].map((scale, step) => ({
    transform: `scale(${scale}) rotate(${[0, -4, 4, -3, 0][step]}deg)`,
  }));
  live.querySelector(".call")?.animate(wiggle, { duration: 700, delay: 250 });
  for (const [index, toe] of live.querySelectorAll(".toe").entries()) {
    const flash = [{ opacity: 0 }, { opacity: 1, fill: "#f6bb3c", offset: 0.4 }, { opacity: 1 }];
    toe.firstChild.animate(flash, { duration: 600, delay: 300 + 140 * index, fill: "backwards" });
  }
}

// For whoever has just laid a tile.
function showMover(seat) {
  if (seat?.matches(".out")) {
    sound("out");
    if (calm.matches) return;
    const hop = [0, -10, 0, -6, 0].map((up) => ({ transform: `translateY(${up}px)` }));
    seat.animate(hop, { duration: 700, delay: 200 });
  } else if (seat?.matches(".last-tile")) {
    sound("last");
    const pulse = [1, 1.45, 1, 1.45, 1].map((scale) => ({ transform: `scale(${scale})` }));
    if (!calm.matches) seat.querySelector(".count").animate(pulse, { duration: 800, delay: 300 });
  }
}

export function showChanges(before) {
  const now = noteBoard();
  if (now.tiles === before.tiles + 1 && before.source) {
    const tile = live.querySelector("[data-tile].last");
    const isDouble = new Set(tile.dataset.tile.split("-")).size === 1;
    sound(isDouble ? "chickie" : "clack");
    if (!calm.matches) glide(tile, before.source);
    if (!calm.matches && isDouble) showFoot();
    showMover(before.mover);
  }
  if (now.round === before.round && now.yard < before.yard && before.mover && !calm.matches) {
    const back = Object.assign(document.createElement("div"), { className: "face-down" });
    const drawn = before.isMyTurn && live.querySelector(".held.drawn");
    fly(back, live.querySelector("#yard").getBoundingClientRect(), drawn || before.mover);
  }
  if (now.isMyTurn && !before.isMyTurn) sound("turn");
  if (before.status === "playing" && ["between", "finished"].includes(now.status)) {
    if (!live.querySelector(".seat.out")) sound("over");
  }
  if (before.status !== "finished" && live.querySelector("#confetti")) sound("win");
}
