// Which part of the board is in view. The server's viewBox fits it all;
// a player's own zoom is kept here, outside the morph.

const EASE_MS = 350;
const MOST_ZOOM = 6;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let fit = null; // Each of these is [x, y, width, height], in board units.
let chosen = null;
let shown = null;
let round = null;
let frame;

const board = () => document.querySelector(".lens .board");

function draw(box) {
  shown = box;
  board()?.setAttribute("viewBox", box.join(" "));
}

function moveTo(box, isEased) {
  cancelAnimationFrame(frame);
  document.body.classList.toggle("is-zoomed", chosen !== null);
  if (!isEased || calm.matches || document.hidden || String(box) === String(shown)) return draw(box);
  const [from, began] = [shown, performance.now()];
  const step = () => {
    const left = (1 - Math.min(1, (performance.now() - began) / EASE_MS)) ** 3;
    draw(box.map((value, index) => value + (from[index] - value) * left));
    if (left > 0) frame = requestAnimationFrame(step);
  };
  step();
}

// Call after each morph, which puts the server's viewBox back.
export function showBoard() {
  if (!board()) return;
  fit = board().getAttribute("viewBox").split(" ").map(Number);
  const isSameRound = round === board().parentElement.dataset.round;
  round = board().parentElement.dataset.round;
  if (!isSameRound) chosen = null;
  moveTo(chosen ?? fit, isSameRound);
}

export function fitBoard() {
  chosen = null;
  moveTo(fit, true);
}

// Zoom by `factor` about a point on the screen (the middle by default), and slide by some pixels.
export function steer({ factor = 1, at, by = [0, 0], isEased = false }) {
  const [x, y, width, height] = chosen ?? fit;
  const screen = board().getBoundingClientRect();
  const unit = Math.max(width / screen.width, height / screen.height);
  const scale = Math.min(Math.max(1 / factor, fit[2] / MOST_ZOOM / width), Math.max(1, fit[2] / width));
  if (factor < 1 && width * scale >= fit[2] - 0.01) return fitBoard();
  const offset = at ? [at[0] - screen.x - screen.width / 2, at[1] - screen.y - screen.height / 2] : [0, 0];
  const [centreX, centreY] = [x + width / 2, y + height / 2].map((centre, axis) => {
    const moved = centre + (offset[axis] * (1 - scale) - by[axis]) * unit;
    return Math.min(Math.max(moved, fit[axis]), fit[axis] + fit[axis + 2]); // The board cannot be lost off the edge.
  });
  chosen = [centreX - (width * scale) / 2, centreY - (height * scale) / 2, width * scale, height * scale];
  moveTo(chosen, isEased);
}
