// The one action that is waiting for its answer. None is ever dropped without a word.

import { isOffline } from "../../live/page.js";
import { dismiss, toast } from "../toast.js";

const form = document.getElementById("actions");
let pending = null;
let hasLeft = false; // Whether a link has taken it, so that the server may have it.
let isKept = false; // Whether the player has been told that their move is waiting.

export const pendingAction = () => pending?.action;

export function clearPending() {
  if (isKept) dismiss(form.dataset.kept);
  [pending, isKept] = [null, false];
  form.classList.remove("is-sending");
}

// A move stays good until a tile moves, so it waits, even for a restart. Anything else could come as a surprise later.
export function giveUpUnlessMove() {
  if (pending?.action === "move") {
    if (!isKept) toast(form.dataset.kept);
    isKept = true;
  } else if (pending) {
    toast(hasLeft ? form.dataset.unsure : form.dataset.unsent);
    clearPending();
  }
}

export function send(action, socket) {
  pending = action;
  form.classList.add("is-sending");
  hasLeft = socket.send(action);
  if (isOffline()) giveUpUnlessMove();
}

// `isFirst` is whether the page is the first from a new link.
export function checkPending(page, isFirst, socket) {
  if (!pending) return;
  // A hint is otherwise answered by the hint itself.
  const isAboutPosition = pending.action === "hint" || (isFirst && pending.action === "move");
  const hasMovedOn = (isAboutPosition ? page.position : page.version) > pending.version;
  if (isFirst && !(hasLeft && hasMovedOn)) {
    hasLeft = socket.send(pending); // If it is too late, the server says so.
  } else if (hasMovedOn) {
    if (isFirst && !isAboutPosition) toast(form.dataset.unsure);
    clearPending();
  }
}
