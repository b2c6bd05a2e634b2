// Dragging a tile from the hand to its place.

import { live } from "../../live/page.js";
import { nearestPlace, pick, playOn } from "./pick.js";

const SLOP = 10; // Less than this is a tap by an unsteady finger.
const REACH = 90;
let drag = null;

const placeUnder = (event) =>
  document.elementFromPoint(event.clientX, event.clientY)?.closest(".play") && nearestPlace(event, REACH);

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
  const near = placeUnder(event);
  for (const place of live.querySelectorAll(".lit")) place.classList.toggle("is-near", place === near);
});

addEventListener("pointerup", (event) => {
  const place = drag?.ghost && placeUnder(event);
  stop();
  if (place) playOn(place)?.click();
});
addEventListener("pointercancel", stop);
