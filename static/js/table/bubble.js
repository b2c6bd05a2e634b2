// A new line of chat, shown for a few seconds by its speaker's seat, where it covers no tile.

const SHOWN_MS = 6000;
const GAP = 6;
const bubble = document.getElementById("bubble");
const boxOf = (selector) => document.querySelector(selector).getBoundingClientRect();
let timer;

// The part of the screen around the seats that holds neither the board nor the hand.
function freeSpace() {
  const [seats, lens, tray] = [boxOf("#seats"), boxOf(".lens"), boxOf("#tray")];
  const isBeneath = (box) => box.left < seats.right - GAP && box.right > seats.left + GAP && box.top > seats.top;
  const bottom = Math.min(innerHeight, ...[lens, tray].filter(isBeneath).map((box) => box.top));
  return { left: seats.left, right: seats.right, bottom };
}

// False before the deal, when there are no seats. Someone who only watches speaks from beneath the last seat.
export function showBubble(name, text) {
  const seats = [...document.querySelectorAll("#seats .seat")];
  if (!seats.length) return false;
  const speaker = seats.find((seat) => seat.querySelector(".name").textContent === name);
  const [seat, space] = [(speaker ?? seats.pop()).getBoundingClientRect(), freeSpace()];
  const who = Object.assign(document.createElement("span"), { textContent: `${name}: ` });
  who.classList.toggle("unseen", Boolean(speaker));
  bubble.replaceChildren(who, text);
  bubble.hidden = false;
  Object.assign(bubble.style, { left: "0", maxWidth: `${space.right - space.left}px` });
  const { width, height } = bubble.getBoundingClientRect();
  const isAbove = seat.bottom + GAP + height > space.bottom && seat.top - GAP - height >= 0;
  const top = isAbove ? seat.top - GAP - height : Math.min(seat.bottom + GAP, space.bottom - height);
  const left = Math.min(seat.left, space.right - width);
  Object.assign(bubble.style, { left: `${left}px`, top: `${top}px` });
  bubble.style.setProperty("--tail", `${seat.left - left + 14}px`);
  bubble.classList.toggle("is-above", isAbove);
  clearTimeout(timer);
  timer = setTimeout(() => (bubble.hidden = true), SHOWN_MS);
  return true;
}

document.addEventListener("panel", () => (bubble.hidden = true));
