// A page that waits for another device. `data-waiting` changes whenever what it shows does, and is gone at the end.

const EVERY_MS = 2000;
const PATIENCE_MS = 8000;
const watched = document.getElementById("watched");

async function latest() {
  const request = new AbortController();
  setTimeout(() => request.abort(), PATIENCE_MS);
  try {
    const response = await fetch(location.href, { signal: request.signal });
    if (response.redirected) location.reload();
    return new DOMParser().parseFromString(await response.text(), "text/html").getElementById("watched");
  } catch {
    return null;
  }
}

function carryOn() {
  if ("waiting" in watched.dataset) setTimeout(look, EVERY_MS);
  else watched.querySelector("[data-by-itself]")?.click();
}

async function look() {
  const next = document.hidden ? null : await latest();
  if (next && next.dataset.waiting !== watched.dataset.waiting) {
    watched.replaceChildren(...next.childNodes);
    if ("waiting" in next.dataset) watched.dataset.waiting = next.dataset.waiting;
    else delete watched.dataset.waiting;
  }
  carryOn();
}

carryOn();
