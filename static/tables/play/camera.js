// Which part of the board is in view. The server's viewBox fits it all. Where that would be specks, the camera follows
// the play instead. A player's own zoom is kept here, outside the morph.

const EASE_MS = 350;
const MOST_ZOOM = 6;
const SPECKS_PX = 32; // A tile's length. A tile is two board units long.
const READABLE_PX = 44;
const MARGIN = 1.6;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let fit = null; // Each of these is [x, y, width, height], in board units.
let chosen = null;
let shown = null;
let aimedAt = null;
let wantsAll = false;
let round = null;
let sights = "";
let frame;

const board = () => document.querySelector(".lens .board");
const screenSize = () => ["width", "height"].map((way) => board().parentElement.getBoundingClientRect()[way] || 1);
const unitsAPixel = (box) => Math.max(...screenSize().map((pixels, axis) => box[axis + 2] / pixels));
const canFollow = () => !document.querySelector("#result") && 2 / unitsAPixel(fit) < SPECKS_PX;
const isFollowing = () => !chosen && !wantsAll && canFollow();

function draw(box) {
  shown = box;
  board()?.setAttribute("viewBox", box.join(" "));
}

function moveTo(box, isEased) {
  cancelAnimationFrame(frame);
  aimedAt = box;
  document.body.classList.toggle("is-zoomed", box !== fit);
  if (!isEased || calm.matches || document.hidden || String(box) === String(shown)) return draw(box);
  const [from, began] = [shown, performance.now()];
  const step = () => {
    const left = (1 - Math.min(1, (performance.now() - began) / EASE_MS)) ** 3;
    draw(box.map((value, index) => value + (from[index] - value) * left));
    if (left > 0) frame = requestAnimationFrame(step);
  };
  step();
}

// The middles of the last tile played and of my lit places. Following the play also means any toes that are owed.
function spots() {
  return [...board().querySelectorAll(chosen ? ".last, .lit" : ".last, .lit, .toe")].map((part) => {
    const { e, f } = part.transform.baseVal.getItem(0).matrix;
    return [e, f];
  });
}

// The view at this scale, moved and widened as little as will show the spots, and never past the board's edge.
function showing(around, unit) {
  const [points, screen] = [spots(), screenSize()];
  const [lows, highs] = [Math.min, Math.max].map((end, side) =>
    [0, 1].map((axis) => end(...points.map((point) => point[axis])) + (side ? MARGIN : -MARGIN))
  );
  const needed = Math.max(unit, ...screen.map((pixels, axis) => (highs[axis] - lows[axis]) / pixels));
  if (needed >= unitsAPixel(fit)) return fit;
  const size = screen.map((pixels) => pixels * needed);
  const corner = size.map((length, axis) => {
    const spare = fit[axis + 2] - length;
    const kept = around[axis] + (around[axis + 2] - length) / 2;
    const onBoard = spare > 0 ? Math.min(Math.max(kept, fit[axis]), fit[axis] + spare) : fit[axis] + spare / 2;
    return Math.max(Math.min(onBoard, lows[axis]), highs[axis] - length);
  });
  return [...corner, ...size];
}

const holdsSpots = (box) =>
  spots().every((spot) => spot.every((at, axis) => at > box[axis] + 1 && at < box[axis] + box[axis + 2] - 1));

// Call when the lit places change. A view that the player has moved stays put until there is something new to see.
export function aim(isEased = true) {
  if (!board() || !fit) return;
  const isNew = sights !== (sights = String(spots()));
  if (isFollowing()) moveTo(showing(aimedAt ?? fit, 2 / READABLE_PX), isEased);
  else if (!chosen) moveTo(fit, isEased);
  else if (isNew) moveTo(holdsSpots(chosen) ? chosen : showing(chosen, unitsAPixel(chosen)), isEased);
  else moveTo(aimedAt, isEased);
}

// Call after each morph, which puts the server's viewBox back.
export function showBoard() {
  if (!board()) return;
  fit = board().getAttribute("viewBox").split(" ").map(Number);
  const now = board().parentElement.dataset.round + Boolean(document.querySelector("#result"));
  const isSameRound = round === now;
  round = now;
  if (!isSameRound) [chosen, aimedAt, wantsAll] = [null, null, false];
  aim(isSameRound);
}

// One tap shows it all. Where that is specks, the next goes back to following the play.
export function fitBoard() {
  wantsAll = Boolean(chosen) || !wantsAll && canFollow();
  chosen = null;
  aim();
}

// Zoom by `factor` about a point on the screen (the middle by default), and slide by some pixels.
export function steer({ factor = 1, at, by = [0, 0], isEased = false }) {
  const [x, y, width, height] = aimedAt;
  const screen = board().getBoundingClientRect();
  const [unit, widest] = [unitsAPixel(aimedAt), unitsAPixel(fit)];
  const scale = Math.min(Math.max(1 / factor, widest / MOST_ZOOM / unit), Math.max(1, widest / unit));
  if (factor < 1 && unit * scale >= widest * 0.999) {
    [chosen, wantsAll] = [null, canFollow()];
    return aim();
  }
  const offset = at ? [at[0] - screen.x - screen.width / 2, at[1] - screen.y - screen.height / 2] : [0, 0];
  const [centreX, centreY] = [x + width / 2, y + height / 2].map((centre, axis) => {
    const moved = centre + (offset[axis] * (1 - scale) - by[axis]) * unit;
    return Math.min(Math.max(moved, fit[axis]), fit[axis] + fit[axis + 2]); // The board cannot be lost off the edge.
  });
  chosen = [centreX - (width * scale) / 2, centreY - (height * scale) / 2, width * scale, height * scale];
  sights = String(spots());
  moveTo(chosen, isEased);
}

addEventListener("resize", () => aim(false));
