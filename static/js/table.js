// The table page: sends what the player does, and shows what the server answers.

import "./copy.js";
import "./panels.js";
import { listen, live, morph } from "./live.js";
import { showPick } from "./pick.js";
import { toast } from "./toast.js";

const form = document.getElementById("actions");
const shownVersion = () => Number(document.getElementById("table").dataset.version);
let pending = null; // The one action that has been sent and not yet answered.

function setPending(action) {
  pending = action;
  form.classList.toggle("is-sending", action !== null);
}

const socket = listen((message, isFirst) => {
  if (message.type === "refused") {
    setPending(null);
    toast(message.reason);
  } else if (message.type === "beat" && message.version > shownVersion() + 1) {
    socket.reopen();
  } else if (message.type === "page" && (isFirst || message.version >= shownVersion())) {
    morph(live, message.html);
    showPick();
    if (pending && message.version !== pending.version) setPending(null);
    // The link dropped and the table has not changed, so the action never arrived.
    else if (pending && isFirst) socket.send(pending);
  }
});

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  const isCancelled = button?.dataset.confirm && !confirm(button.dataset.confirm);
  if (button && "byForm" in button.dataset && !isCancelled) return;
  event.preventDefault();
  if (!button || isCancelled || pending) return;
  setPending({ action: button.name, value: button.value, version: shownVersion() });
  socket.send(pending);
});

// Enter in a text box would otherwise press the form's first button, whatever that is.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});

showPick();
