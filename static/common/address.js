// Keeps the address bar on what the page shows, for a reload or a copied link.

// Safari throws after 100 changes in 30 s, and Chrome ignores some. These allow 80.
const BURST = 20;
const REFILL_MS = 500;
let spare = BURST;
let wanted = null;

function write() {
  if (wanted === null || !spare) return;
  const address = wanted;
  wanted = null;
  if (spare-- === BURST) setTimeout(refill, REFILL_MS);
  try {
    history.replaceState(null, "", address);
  } catch {
    wanted = address; // The browser's count may include the page before this one.
  }
}

function refill() {
  if (++spare < BURST) setTimeout(refill, REFILL_MS);
  write();
}

export function showAddress(address) {
  wanted = new URL(address, location).href === location.href ? null : address;
  write();
}
