// A form or a link that loads a page. With no connection, it would put the browser's error page where the table was.

import { isOffline } from "../live/page.js";
import { pressed } from "./pressed.js";
import { toast } from "./toast.js";

const PATIENCE_MS = 8000;
const { unsent } = document.getElementById("actions").dataset;
let isChecking = false;
let cleared = null;

// A dead link takes some seconds to be noticed, so the server is asked for something small.
async function canReachServer() {
  if (!navigator.onLine) return false;
  const request = new AbortController();
  setTimeout(() => request.abort(), PATIENCE_MS);
  const asking = { method: "HEAD", cache: "no-store", signal: request.signal };
  return await fetch(document.querySelector("link[rel=manifest]").href, asking).then(({ ok }) => ok, () => false);
}

// Whether this press is the page's own repeat of one that has been confirmed and checked.
export const isCleared = (button) => button === cleared;

addEventListener("submit", async (event) => {
  const button = pressed(event);
  if (event.defaultPrevented || !button || isCleared(button)) return;
  event.preventDefault();
  if (isChecking) return;
  isChecking = true;
  const { name, value } = button;
  const isReached = await canReachServer();
  await new Promise((done) => setTimeout(done)); // A form cannot be sent from within its own submit event.
  isChecking = false;
  // The page may have changed meanwhile, and made another button of this one.
  if (!(isReached && button.isConnected && button.name === name && button.value === value)) return toast(unsent);
  cleared = button;
  button.click();
  cleared = null;
});

// Pages may still load while a socket is refused.
addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]:not([target])");
  if (!(link && isOffline())) return;
  event.preventDefault();
  if (await canReachServer()) location.assign(link.href);
  else toast(unsent);
});
