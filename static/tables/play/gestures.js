// Drag, pinch, wheel and buttons, for the camera.

import { fitBoard, steer } from "./camera.js";
import { live } from "../../live/page.js";

const SLOP = 10;
const fingers = new Map();
let travelled = 0;

const middle = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
const spread = ([one, other]) => (other ? Math.hypot(one[0] - other[0], one[1] - other[1]) : 1) || 1;

live.addEventListener("pointerdown", (event) => {
  if (fingers.size === 0) travelled = 0;
  if (event.target.closest(".lens") && event.button === 0) fingers.set(event.pointerId, [event.clientX, event.clientY]);
});

addEventListener("pointermove", (event) => {
  if (!fingers.has(event.pointerId)) return;
  const before = [...fingers.values()];
  const [x, y] = fingers.get(event.pointerId);
  travelled += Math.hypot(event.clientX - x, event.clientY - y);
  const after = [...fingers.set(event.pointerId, [event.clientX, event.clientY]).values()];
  const [from, to] = [middle(before), middle(after)];
  if (travelled > SLOP || after.length > 1) {
    steer({ factor: spread(after) / spread(before), at: from, by: [to[0] - from[0], to[1] - from[1]] });
  }
});

for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => fingers.delete(event.pointerId));

// Not on `live`, which has no box of its own and so is never sent wheel events.
live.closest("main").addEventListener("wheel", (event) => {
  if (!event.target.closest(".lens")) return;
  event.preventDefault();
  steer({ factor: Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), at: [event.clientX, event.clientY] });
}, { passive: false });

live.addEventListener("click", (event) => {
  // A pan that ends on a place is not a play.
  if (event.target.closest(".lens") && event.detail && travelled > SLOP) event.stopPropagation();
  const zoom = event.target.closest("[data-zoom]")?.dataset.zoom;
  if (zoom === "fit") fitBoard();
  else if (zoom) steer({ factor: zoom === "in" ? 1.5 : 1 / 1.5, isEased: true });
}, { capture: true });
