// Dragging a tile from the hand to its place.

import { live } from "./live.js";
import { pick, playOn } from "./pick.js";

const SLOP = 10; // Less than this is a tap by an unsteady finger.
const REACH = 90;
let drag = null;

function nearestPlace({ clientX, clientY }) {
  const distance = (place) => {
    const box = place.getBoundingClientRect();
    return Math.hypot(box.x + box.width / 2 - clientX, box.y + box.height / 2 - clientY);
  };
  if (!document.elementFromPoint(clientX, clientY)?.closest(".play")) return undefined;
  return [...live.querySelectorAll(".lit")].filter((place) => distance(place) < REACH).sort((a, b) => distance(a) - distance(b))[0];
}

function stop() {
  drag?.ghost?.remove();
  drag = null;
}

live.addEventListener("pointerdown", (event) => {
  stop();
  const held = event.target.closest(".held.fits");
  if (held && event.button === 0) drag = { held, x: event.clientX, y: event.clientY };
});

addEventListener("pointermove", (event) => {
  if (!drag || (!drag.ghost && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < SLOP)) return;
  if (!drag.ghost) {
    pick(drag.held.dataset.pick);
    drag.ghost = drag.held.querySelector(".tile").cloneNode(true);
    drag.ghost.classList.add("dragged");
    document.getElementById("table").append(drag.ghost);
  }
  drag.ghost.style.transform = `translate(${event.clientX}px, ${event.clientY}px)`;
  const near = nearestPlace(event);
  for (const place of live.querySelectorAll(".lit")) place.classList.toggle("is-near", place === near);
});

addEventListener("pointerup", (event) => {
  const place = drag?.ghost && nearestPlace(event);
  stop();
  if (place) playOn(place)?.click();
});
addEventListener("pointercancel", stop);
