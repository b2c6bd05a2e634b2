// Fits the hand into the height that the screen leaves it, which only a script can know.

const SMALLEST_TILE = 22; // Pixels wide, before the player's own tile size.
const PADDING = 4; // Beneath the last row, and no loss if it is cut.

const isCut = (hand) => hand.scrollHeight > hand.clientHeight + PADDING;

function shrink(hand) {
  const { scrollTop } = hand;
  hand.classList.remove("overflows");
  hand.style.removeProperty("--tile");
  let width = Number.parseInt(getComputedStyle(hand).getPropertyValue("--tile"));
  while (isCut(hand) && --width >= SMALLEST_TILE) hand.style.setProperty("--tile", `${width}px`);
  if (!isCut(hand)) return;
  hand.style.removeProperty("--tile");
  hand.classList.add("overflows");
  hand.scrollTop = scrollTop;
}

// Call after each morph. The hand and the seats come before the log, and half a line is worse than none.
export function fitHand() {
  const [hand, log] = [document.querySelector(".hand"), document.getElementById("log")];
  if (hand) shrink(hand);
  log?.classList.toggle("is-squeezed", log.firstElementChild.offsetHeight > log.clientHeight + PADDING);
}

addEventListener("resize", fitHand);
document.fonts.ready.then(fitHand);
