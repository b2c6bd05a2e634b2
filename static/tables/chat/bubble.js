// A new line of chat, shown for a few seconds by its speaker's seat, where it covers neither a tile nor the log.

const SHOWN_MS = 6000;
const REACTION_MS = 4000;
const GAP = 6;
const bubble = document.getElementById("bubble");
const boxes = (selector) => [...document.querySelectorAll(selector)].map((part) => part.getBoundingClientRect());
const seats = () => [...document.querySelectorAll("#seats .seat")];
const seatOf = (name) => seats().find((seat) => seat.querySelector(".name").textContent === name);
let speakersName = "";
let timer;

// The part of the screen around the seats that holds none of the board, the log and the hand.
function freeSpace() {
  const [seats] = boxes("#seats");
  const isBeneath = (box) => box.left < seats.right - GAP && box.right > seats.left + GAP && box.top > seats.top;
  const bottom = Math.min(innerHeight, ...boxes(".lens, #log, #tray").filter(isBeneath).map((box) => box.top));
  return { left: seats.left, right: seats.right, bottom };
}

function fit(space) {
  const letters = [...bubble.lastChild.data];
  Object.assign(bubble.style, { left: "0", maxWidth: `${space.right - space.left}px` });
  while (bubble.offsetHeight > space.bottom && letters.pop()) bubble.lastChild.data = `${letters.join("")}…`;
}

// Call after each morph, which may move the seats or bring the log back. A watcher's goes by the last seat.
export function placeBubble() {
  if (bubble.hidden) return;
  const speaker = seatOf(speakersName);
  const [seat, space] = [(speaker ?? seats().pop()).getBoundingClientRect(), freeSpace()];
  bubble.firstElementChild.classList.toggle("unseen", Boolean(speaker));
  fit(space);
  const { width, height } = bubble.getBoundingClientRect();
  const isAbove = seat.bottom + GAP + height > space.bottom;
  const top = isAbove ? Math.max(0, seat.top - GAP - height) : seat.bottom + GAP;
  const left = Math.min(seat.left, space.right - width);
  Object.assign(bubble.style, { left: `${left}px`, top: `${top}px` });
  bubble.style.setProperty("--tail", `${seat.left - left + 14}px`);
  bubble.classList.toggle("is-above", isAbove);
  bubble.classList.toggle("has-tail", Boolean(speaker));
}

// False before the deal, when there are no seats.
export function showBubble(name, text) {
  if (!document.getElementById("seats")) return false;
  speakersName = name;
  bubble.replaceChildren(Object.assign(document.createElement("span"), { textContent: `${name}: ` }), text);
  bubble.hidden = false;
  placeBubble();
  clearTimeout(timer);
  timer = setTimeout(() => (bubble.hidden = true), SHOWN_MS);
  return true;
}

// False if they have no seat in sight.
export function showReaction(name, picture) {
  const face = seatOf(name)?.querySelector(".avatar").getBoundingClientRect();
  if (!face?.width) return false;
  const copy = document.body.appendChild(picture.cloneNode(true));
  Object.assign(copy.style, { left: `${face.left + face.width / 2}px`, top: `${face.top + face.height / 2}px` });
  setTimeout(() => copy.remove(), REACTION_MS);
  return true;
}

addEventListener("resize", placeBubble);
document.addEventListener("panel", () => (bubble.hidden = true));
