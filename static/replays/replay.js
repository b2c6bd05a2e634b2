// Steps through a replay without reloading the page. The address always names the move on show.

import { showAddress } from "../common/address.js";
import { showBoard } from "../tables/play/camera.js";
import "../tables/play/gestures.js";
import "./review.js";
import { live, morph } from "../live/page.js";

const KEYS = { ArrowLeft: "back", ArrowRight: "onward", Home: "start", End: "end" };
const byId = (id) => document.getElementById(id);
let queue = Promise.resolve();
let dragged = null; // Where the slider is, until that step has been asked for.

// `where` is asked only when its turn comes, so three quick presses go three steps.
function go(where) {
  queue = queue.then(async () => {
    const query = where();
    if (!query) return;
    try {
      const response = await fetch(query, { headers: { "X-Step": "1" }, signal: AbortSignal.timeout?.(10000) });
      if (!response.ok) throw new Error(response.statusText);
      morph(live, await response.text());
      showBoard();
      if (dragged !== null) byId("slider").value = dragged;
      showAddress(byId("felt").dataset.here);
      byId("offline").hidden = true;
    } catch {
      byId("offline").hidden = false;
    }
  });
}

live.addEventListener("click", (event) => {
  const link = event.target.closest("[data-step]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(() => link.getAttribute("href"));
});

live.addEventListener("input", (event) => {
  dragged = event.target.value;
  go(() => {
    const move = dragged;
    dragged = null;
    return move !== null && `?round=${byId("steps").elements.round.value}&move=${move}`;
  });
});

document.addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.altKey || event.metaKey || event.target.id === "slider") return;
  event.preventDefault();
  go(() => byId(KEYS[event.key]).getAttribute("href"));
});

showBoard();
